"""An exercise, the cases that it is checked on, and the card that a check shows."""
