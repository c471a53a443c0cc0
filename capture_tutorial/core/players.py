"""The two players, their pieces, and what each look of a board calls them."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal

Player = Literal["X", "O"]  # X moves first
Piece = Literal["X", "O", "K", "Q"]  # K is a king of X's, and Q a king of O's
Sides = tuple[str, str]  # the names of X and O
Look = Literal["cells", "checkered", "discs", "go"]

PLAYERS: tuple[Player, ...] = ("X", "O")
PIECES: tuple[Piece, ...] = ("X", "O", "K", "Q")
LOOKS: Mapping[Look, Sides] = MappingProxyType(
    {
        "cells": ("Red", "Blue"),
        "checkered": ("Red", "Blue"),
        "discs": ("Black", "White"),
        "go": ("Black", "White"),
    }
)


def opponent(player: Piece | None) -> Player:
    """The other player: "O" for "X", and "X" for "O"."""
    if player == "X":
        return "O"
    if player == "O":
        return "X"
    if player is None:
        raise ValueError("An empty point has no opponent. Is there a piece on the point you gave?")
    raise ValueError(f'A player is "X" or "O", not {player!r}.')
