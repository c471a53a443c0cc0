"""A game, or a stretch of one, as a moving picture."""

from __future__ import annotations

import base64
import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ..core.messages import move_played, status_and_hands
from ..core.state import State
from ..formats import atomic
from ..formats.sgf.record import Record
from .files import suffix_of, warn_of_missing_letters
from .painters.gif import Shot, gif
from .painters.png import has_pillow
from .picture import Picture
from .scene import motion_into, scene_of

_PAUSE, _AFTER_CAPTURE, _AT_THE_END = 0.6, 1.2, 2.5  # seconds


class Animation:
    """Boards that follow one another, again and again."""

    def __init__(self, shots: Sequence[Shot]) -> None:
        self._shots = shots

    @cached_property
    def _gif(self) -> tuple[bytes, int]:
        return gif(self._shots)

    def save(self, path: str | os.PathLike[str], overwrite: bool = False) -> None:
        """Write a GIF file. An existing file raises FileExistsError, unless `overwrite`."""
        suffix_of(Path(path), [".gif"])
        atomic.save(path, self._gif[0], overwrite)
        warn_of_missing_letters("".join(shot.scene.caption for shot in self._shots))

    def __repr__(self) -> str:
        first, last = self._shots[0].scene, self._shots[-1].scene
        return f"An animation from\n{first.text()}\n\nto\n{last.text()}"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        last = self._shots[-1].scene
        if not has_pillow():
            caption = f"{last.caption}\nThis is the last board. An animation needs Pillow."
            return Picture(replace(last, caption=caption))._repr_mimebundle_()
        content, width = self._gif
        about = {"width": width // 2, "alt": f"An animation that ends with this. {last.alt()}"}
        data = {"text/plain": repr(self), "image/gif": base64.b64encode(content).decode()}
        return data, {"image/gif": about}


def _states(what: object) -> list[State]:
    if isinstance(what, State):
        return what.history()
    if isinstance(what, Record):  # one state for each move, with any stones set up after it
        return list({step.state.number: step.state for step in what.steps}.values())
    if isinstance(what, list | tuple) and what and all(isinstance(s, State) for s in what):
        return list(what)
    raise TypeError(
        "animate takes a state, a record or a list of one or more states, "
        "as in animate(table.state)."
    )


def _shot(state: State, before: State | None) -> Shot:
    played = f"Move {state.number}. {move_played(state)}" if move_played(state) else ""
    caption = "\n".join(filter(None, [played, status_and_hands(state)]))
    follows = before and state.previous and state.previous.board == before.board
    scene = replace(
        scene_of(state), caption=caption, motion=motion_into(state) if follows else None
    )
    return Shot(scene, _AFTER_CAPTURE if state.taken or not follows else _PAUSE)


def animate(
    what: State | Record | Sequence[State], start: int = 0, stop: int | None = None
) -> Animation:
    """The game that led to a state, a record's main line, or a list of states, in motion.

    It runs from the board after `start` moves to the board after `stop` moves. In a list they
    count places. A negative number counts from the end.
    """
    states = _states(what)
    end = len(states) - 1
    stop = end if stop is None else stop
    for name, number in (("start", start), ("stop", stop)):
        if not isinstance(number, int):
            raise TypeError(f"{name} must be a whole number of moves, not {number!r}.")
        if not -len(states) <= number <= end:
            raise ValueError(f"{name} is {number}, but the moves here run from 0 to {end}.")
    chosen = states[start % len(states) : stop % len(states) + 1]
    if not chosen:
        raise ValueError(f"start ({start}) comes after stop ({stop}).")
    *shots, last = map(_shot, chosen, [None, *chosen])
    return Animation([*shots, last._replace(seconds=_AT_THE_END)])
