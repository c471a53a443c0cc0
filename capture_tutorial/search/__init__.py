"""Run a user's code under guard, and find small positions on which it goes wrong."""
