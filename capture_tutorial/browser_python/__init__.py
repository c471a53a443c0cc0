"""Python for a browser: how it is fetched and compiled, for the site and for a shared game."""
