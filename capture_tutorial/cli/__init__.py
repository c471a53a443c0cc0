"""The command, and the servers that it starts."""
