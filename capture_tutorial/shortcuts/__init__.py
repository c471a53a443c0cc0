"""Faster ways to the same answers, for Go, Reversi and checkers.

They work on bitboards. A game whose rules are changed loses its shortcut, and tests show that
each agrees with the rules that it speeds up.
"""
