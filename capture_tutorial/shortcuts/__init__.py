"""Faster ways to the same answers, for Go, Reversi and checkers.

None of this is a rule, and you can skip it: it works on the boards' raw bits. A game whose
rules are changed loses its shortcut, and tests show that each agrees with the rules it speeds up.
"""
