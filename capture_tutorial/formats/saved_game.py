"""Save any game as JSON: the start, each move and what it changed. It holds no code."""

import contextlib
import json
import os
import warnings
from functools import partial
from itertools import pairwise
from typing import Any

from .. import games
from ..core.board import Board
from ..core.game import Game
from ..core.grid import Points
from ..core.messages import status
from ..core.move import IllegalMove
from ..core.players import LOOKS, PLAYERS, Player
from ..core.referee import has_taken_all, judge
from ..core.state import State, dead_in, edited, resigned_in
from ..rules.endings import no_progress, quiet_limit
from . import atomic
from .sgf.files import MAX_BYTES, read_bytes

FORMAT, VERSION, SUFFIX = "capture-tutorial game", 3, ".game"


def _step(before: State, after: State) -> dict[str, Any]:
    old, new = before.board, after.board
    changed = {new.name(point): new[point] or "." for point in new if new[point] != old[point]}
    return {"move": after.move and str(after.move), "changes": changed, "to_play": after.to_play}


def _ending(state: State) -> str | None:
    return (state.winner or "draw") if state.is_over else None


def _plain_number(number: Any) -> float:
    """JSON cannot write numpy's numbers."""
    return int(number) if number == int(number) else float(number)


def dumps(state: State, dead: Points, resigned: Player | None) -> str:
    states, recipe = state.history(), state.game.recipe
    head: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "game": state.game.name,
        "ready_made": recipe and recipe._asdict(),
        "look": state.board.look,
        "board": states[0].board.to_text().splitlines(),
        "to_play": states[0].to_play,
        "ending": _ending(state),
        "resigned": resigned,
        "dead": [state.board.name(point) for point in state.board.region(dead)],
    }
    text = json.dumps(head, indent=1, ensure_ascii=False, default=_plain_number)
    steps = ",".join(f"\n  {json.dumps(_step(*pair))}" for pair in pairwise(states))
    return f'{text[:-2]},\n "steps": [{steps}\n ]\n}}\n'


def save_game(state: State, path: str | os.PathLike[str], overwrite: bool = False) -> None:
    """Write any game up to this state. An existing file raises FileExistsError."""
    if not isinstance(state, State):
        raise TypeError("save_game takes a state, such as the `state` of a board on show.")
    atomic.save(path, dumps(state, dead_in(state), resigned_in(state)).encode(), overwrite)


def load_game(path: str | os.PathLike[str], game: Game | None = None) -> State:
    """The state that was saved, with its history. A game of your own has to be given."""
    return loads(read_bytes(path), game)


def is_saved_game(data: bytes) -> bool:
    return FORMAT.encode() in data[:400].replace(b"\0", b"")


def name_in(path: str | os.PathLike[str]) -> str | None:
    """The name of the game in a file, or None if the file is damaged."""
    try:
        return str(json.loads(read_bytes(path))["game"])
    except (OSError, ValueError, TypeError, KeyError, RecursionError):
        return None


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
        case {"format": "capture-tutorial game", "version": 1 | 2 | 3, "game": str(name)}:
            pass
        case _:
            raise ValueError("This is no saved game: it does not say its format and its game.")
    if game:
        return _replayed(content, game)
    if content["version"] == 1:
        return _under_guessed_rules(content)
    if content.get("ready_made"):
        return _replayed(content, _ready_made(content))
    raise ValueError(
        f"This is a game of {name!r:.60}. Give its rules as `game`: they are not ready-made."
    )


def _ready_made(content: dict[str, Any]) -> Game:
    match content:
        case {"ready_made": {"maker": maker, "options": dict(options)}, "look": str(look)}:
            if maker in games.__all__ and look in LOOKS:
                with contextlib.suppress(TypeError):
                    game: Game = getattr(games, maker)(**options)
                    return game.variant(look=look)
    raise ValueError("The saved game is damaged: it names no ready-made game with such options.")


def _under_guessed_rules(content: dict[str, Any]) -> State:
    """Version 1 names the game and not its options. Take the plainest under which it replays."""
    faults = []
    for game in _games_called(content["game"], content.get("komi")):
        try:
            state = _replayed(content, game)
        except ValueError as fault:
            faults.append(f" The ready-made one will not do. {fault}")
            continue
        warnings.warn(
            f"This older file does not say its game's options. It was opened as {game.recipe}. "
            "If it was played under other rules, give them as `game`.",
            stacklevel=4,
        )
        return state
    name = content["game"]
    raise ValueError(
        f"This is a game of {name!r:.60}. Give its rules as `game`.{''.join(faults[:1])}"
    )


def _games_called(name: str, komi: Any) -> list[Game]:
    every = [getattr(games, maker)() for maker in games.__all__ if maker != "go"]
    every += [games.surround(diagonals=True), games.full_surround(edges=True)]
    if isinstance(komi, int | float):
        for suicide in (False, True):
            every += [games.go(9, "simple", suicide, komi), games.go(9, "none", suicide, komi)]
    return [game for game in every if game.name == name]


def _replayed(content: dict[str, Any], game: Game) -> State:
    dead, resigned = content.get("dead") or [], content.get("resigned")
    if dead or resigned:
        game = game.variant()  # so that the details are not written into the caller's game
    match content:
        case {"board": [*rows], "to_play": "X" | "O" as first, "steps": [*steps], "ending": ending}:
            state = game.start(Board.from_text("\n".join(map(str, rows))), first)
        case _:
            raise ValueError(
                "The saved game is damaged: it lacks its board, turn, steps or ending."
            )
    for step in steps:
        state = _after(state, step)
    if ending == "draw" and not state.is_over:
        state = _with_the_earlier_quiet_limit(state)
    # Before 2.0, a side that had taken every piece lost if it had no move for its extra turn.
    was_misjudged = state.is_over and has_taken_all(state) and ending in PLAYERS
    if _ending(state) != ending and not was_misjudged:
        saved = {None: "goes on", "draw": "is drawn"}.get(str(ending) if ending else None)
        raise ValueError(
            f"{_differs(state.number, state.move)} In the file the game then "
            f"{saved or f'is won by {ending}'}. Here: {status(state)}"
        )
    if not isinstance(dead, list) or not all(str(name) in state.board for name in dead):
        raise ValueError("The saved game is damaged: its dead stones are not on the board.")
    if resigned not in (None, *PLAYERS):
        raise ValueError("The saved game is damaged: the player who resigned is not X or O.")
    if dead:
        game.details.dead[state.board] = frozenset(state.board.region(map(str, dead)))
    if resigned:
        game.details.resigned, game.details.end = resigned, (state.number, state.board)
    return state


def _with_the_earlier_quiet_limit(state: State) -> State:
    """Before 2.0, checkers was drawn by moves without a capture, even if men had moved."""
    game = state.game
    limits = [
        rule.args for rule in game.endings if isinstance(rule, partial) and rule.func is no_progress
    ]
    earlier = game.variant(endings=[*game.endings, *(quiet_limit(*each) for each in limits)])
    vars(earlier).update(recipe=game.recipe)
    return edited(state, game=earlier)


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
