"""The calls that an exercise makes: which they are, and how their answers are read and shown."""
