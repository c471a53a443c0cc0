"""The exercises, and the checker that draws where a function goes wrong."""
