"""Keep any game in a text file: the start, each move and what it changed. It holds no code."""

import json
import os
from collections.abc import Iterator
from itertools import pairwise, product
from pathlib import Path
from typing import Any

from .. import games
from ..core.board import Board
from ..core.game import Game
from ..core.grid import Points
from ..core.messages import status
from ..core.move import IllegalMove
from ..core.referee import judge
from ..core.state import State, edited
from . import atomic
from .origin import dead_in, origin_of

FORMAT, VERSION, SUFFIX = "capture-tutorial game", 1, ".game"
MAX_BYTES = 16 * 1024 * 1024


def _step(before: State, after: State) -> dict[str, Any]:
    old, new = before.board, after.board
    changed = {new.name(point): new[point] or "." for point in new if new[point] != old[point]}
    return {"move": after.move and str(after.move), "changes": changed, "to_play": after.to_play}


def _ending(state: State) -> str | None:
    return (state.winner or "draw") if state.is_over else None


def dumps(state: State, dead: Points | None = None) -> str:
    states, scoring = state.history(), state.game.scoring
    head: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "game": state.game.name,
        "komi": scoring and scoring.komi,
        "board": states[0].board.to_text().splitlines(),
        "to_play": states[0].to_play,
        "ending": _ending(state),
    }
    if lifted := state.board.region(dead_in(state) if dead is None else dead):
        head["dead"] = [state.board.name(point) for point in lifted]
    steps = ",".join(f"\n  {json.dumps(_step(*pair))}" for pair in pairwise(states))
    return f'{json.dumps(head, indent=1, ensure_ascii=False)[:-2]},\n "steps": [{steps}\n ]\n}}\n'


def save_game(state: State, path: str | os.PathLike[str], overwrite: bool = False) -> None:
    """Write any game up to this state. An existing file raises FileExistsError."""
    if not isinstance(state, State):
        raise TypeError("save_game takes a state, such as the `state` of a board on show.")
    atomic.save(path, dumps(state).encode(), overwrite)


def load_game(path: str | os.PathLike[str], game: Game | None = None) -> State:
    """The state that was saved, with its history. A game of your own has to be given."""
    with Path(path).expanduser().open("rb") as file:
        return loads(file.read(MAX_BYTES + 1), game)


def is_kept(data: bytes) -> bool:
    return FORMAT.encode() in data[:400].replace(b"\0", b"")


def loads(data: bytes, game: Game | None = None) -> State:
    if len(data) > MAX_BYTES:
        raise ValueError("The file is over 16 MB, which is the limit.")
    try:
        content = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"This is no saved game, or it is damaged: {error}.") from None
    match content:
        case {"format": "capture-tutorial game", "version": int(version)} if version > VERSION:
            raise ValueError("This game was saved by a newer capture-tutorial. Update yours.")
        case {"format": "capture-tutorial game", "version": 1, "game": str(name)}:
            pass
        case _:
            raise ValueError("This is no saved game: it does not say its format and its game.")
    faults = []
    for rules in [game] if game else _ready_made(name, content.get("komi")):
        try:
            return _replayed(content, rules)
        except ValueError as fault:
            faults.append(fault)
    if game:
        raise faults[0]
    differs = f" The ready-made one will not do. {faults[0]}" if faults else ""
    raise ValueError(f"This is a game of {name!r:.60}. Give its rules as `game`.{differs}")


def _ready_made(name: str, komi: Any) -> Iterator[Game]:
    every = [getattr(games, maker)() for maker in games.__all__ if maker != "go"]
    every += [games.surround(diagonals=True), games.full_surround(edges=True)]
    if isinstance(komi, int | float):
        for suicide, ko in product([False, True], ("simple", "none")):
            every.append(games.go(ko=ko, suicide=suicide, komi=komi))  # type: ignore[arg-type]
    return (game for game in every if game.name == name)


def _replayed(content: dict[str, Any], game: Game) -> State:
    match content:
        case {"board": [*rows], "to_play": "X" | "O" as first, "steps": [*steps], "ending": ending}:
            state = game.start(Board.from_text("\n".join(map(str, rows))), first)
        case _:
            raise ValueError(
                "The saved game is damaged: it lacks its board, turn, steps or ending."
            )
    for step in steps:
        state = _after(state, step)
    if _ending(state) != ending:
        saved = {None: "goes on", "draw": "is drawn"}.get(str(ending) if ending else None)
        raise ValueError(
            f"{_differs(state.number, state.move)} In the file the game then "
            f"{saved or f'is won by {ending}'}. Here: {status(state)}"
        )
    if dead := content.get("dead"):
        if not isinstance(dead, list) or not all(str(name) in state.board for name in dead):
            raise ValueError("The saved game is damaged: its dead stones are not on the board.")
        origin_of(game).dead[state.board] = frozenset(state.board.region(map(str, dead)))
    return state


def _differs(number: int, move: object) -> str:
    where = f"Move {number}, {move!s:.40}," if number else "The start"
    return f"{where} differs under these rules."


def _after(state: State, step: Any) -> State:
    match step:
        case {
            "move": str() | None as move,
            "changes": dict(changes),
            "to_play": "X" | "O" as to_play,
        }:
            pass
        case _:
            raise ValueError(f"The saved game is damaged after move {state.number}.")
    board = state.board
    for name, piece in changes.items():
        board = board.put(name, None if piece == "." else piece)
    if move is None:  # the position was arranged by hand
        return edited(state, board, to_play)
    if state.is_over:
        raise ValueError(f"{_differs(state.number, state.move)} It ends the game. {status(state)}")
    differs = _differs(state.number + 1, move)
    try:
        after = judge(state, move)
    except IllegalMove as refusal:
        raise ValueError(f"{differs} {refusal}") from None
    if points := [board.name(point) for point in board if board[point] != after.board[point]]:
        raise ValueError(f"{differs} It leaves something else on {', '.join(points[:8])}.")
    if after.to_play != to_play:
        raise ValueError(f"{differs} Another player is to move after it.")
    return after
