"""Caches, raw bits and other programs' diagrams. No rule of any game is decided here."""
