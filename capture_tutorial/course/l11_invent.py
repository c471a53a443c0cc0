"""Lesson 11: invent a game."""

from ..practice.course import Lesson, Position

LESSON = Lesson(
    11,
    "Invent a game",
    positions=[
        Position(
            "Reversi",
            "Reversi",
            "....../....../..OX../..XO../....../......",
            "Where can the first disc go, and what does it turn over?",
        )
    ],
    notebook="11_invent_a_game.ipynb",
)
