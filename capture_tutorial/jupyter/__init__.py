"""A lesson in Jupyter: starting it, updating it, waking it, and what a learner calls in it."""
