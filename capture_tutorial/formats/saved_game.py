"""Save any game as JSON: the start, each move and what it changed. It holds no code."""

import contextlib
import json
import os
import warnings
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from .. import games
from ..core.board import Board
from ..core.game import Game
from ..core.messages import side, status
from ..core.players import LOOKS, PLAYERS
from ..core.position import NO_HANDS, Position, hands_from
from ..core.state import State
from ..rules.scoring import komi_of, with_komi
from . import atomic, legacy
from .replay import Replayed, Step, differs_at, replayed
from .sgf.files import MAX_BYTES, read_bytes

FORMAT, VERSION, SUFFIX = "capture-tutorial game", 4, ".game"

Content = dict[str, Any]


def _turn_and_hands(state: State) -> Content:
    hands = {} if state.game.in_hand is None else {"in_hand": state.position.hands}
    return {"to_play": state.to_play, **hands}


def _step(before: State, after: State) -> Content:
    old, new = before.board, after.board
    changed = {new.name(point): new[point] or "." for point in new if new[point] != old[point]}
    return {"move": after.move and str(after.move), "changes": changed, **_turn_and_hands(after)}


def _ending(state: State) -> str | None:
    """By the rules alone."""
    result = state.resigned_by(None).with_dead(()).result
    return (result.winner or "draw") if result else None


def _plain_number(number: Any) -> float:
    """JSON cannot write numpy's numbers."""
    return int(number) if number == int(number) else float(number)


def dumps(state: State) -> str:
    states, recipe = state.history(), state.game.recipe
    head: Content = {
        "format": FORMAT,
        "version": VERSION,
        "game": state.game.name,
        "ready_made": recipe and recipe._asdict(),
        "komi": komi_of(state.game) if state.game.scoring else None,
        "look": state.board.look,
        "board": states[0].board.to_text().splitlines(),
        **_turn_and_hands(states[0]),
        "ending": _ending(state),
        "resigned": state.resigned,
        "dead": [state.board.name(point) for point in state.dead],
    }
    text = json.dumps(head, indent=1, ensure_ascii=False, default=_plain_number)
    steps = ",".join(f"\n  {json.dumps(_step(*pair))}" for pair in pairwise(states))
    return f'{text[:-2]},\n "steps": [{steps}\n ]\n}}\n'


def save_game(state: State, path: str | os.PathLike[str], overwrite: bool = False) -> None:
    """Write any game up to this state. An existing file raises FileExistsError."""
    if not isinstance(state, State):
        raise TypeError("save_game takes a state, such as the `state` of a board on show.")
    atomic.save(path, dumps(state).encode(), overwrite)


def load_game(path: str | os.PathLike[str], game: Game | None = None) -> State:
    """The state that was saved, with its history. A game of your own has to be given."""
    if not isinstance(game, Game | None):
        raise TypeError(
            'load_game takes a path and a game, as in load_game("a.game", games.hop()).'
        )
    return loads(read_bytes(path), game)


def is_saved_game(data: bytes) -> bool:
    return FORMAT.encode() in data[:400].replace(b"\0", b"")


def name_in(path: str | os.PathLike[str]) -> str | None:
    """The name of the game in a file, or None if the file is damaged."""
    try:
        return str(parsed(read_bytes(path))["game"])
    except (OSError, ValueError):
        return None


def parsed(data: bytes) -> Content:
    if len(data) > MAX_BYTES:
        raise ValueError("The file is over 16 MB, which is the limit.")
    try:
        content = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"This is no saved game, or it is damaged: {error}.") from None
    match content:
        case {"format": "capture-tutorial game", "version": int(version)} if version > VERSION:
            raise ValueError("This game was saved by a newer capture-tutorial. Update yours.")
        case {"format": "capture-tutorial game", "version": 1 | 2 | 3 | 4, "game": str()}:
            return dict(content)
    raise ValueError("This is no saved game: it does not say its format and its game.")


def loads(data: bytes, game: Game | None = None) -> State:
    """Raises ValueError at the first move that the given rules refuse, or play differently."""
    content = parsed(data)
    if not (rules := game or own_game(content)):
        name = content["game"]
        raise ValueError(
            f"This is a game of {name!r:.60}. Give its rules as `game`: they are not ready-made."
        )
    state, difference = as_played(content, rules)
    if difference and content["game"] != rules.name:
        difference = f"This is a game of {content['game']:.60}, and not {rules.name}. {difference}"
    if difference and game:
        raise ValueError(difference)
    if difference:  # under its own rules, as when it came from a record with an illegal move
        warnings.warn(f"The game is opened as it was played. {difference}", stacklevel=3)
    if not game and content["version"] == 1:
        warnings.warn(
            f"This older file does not say its game's options. It was opened as {rules.recipe}. "
            "If it was played under other rules, give them as `game`.",
            stacklevel=3,
        )
    return state


def own_game(content: Content) -> Game | None:
    """The ready-made game that the file was played under, if it was."""
    if content["version"] == 1:
        fitting = (g for g in legacy.games_called(content) if not as_played(content, g).difference)
        return next(fitting, None)
    match content:
        case {"ready_made": {"maker": maker, "options": dict(options)}, "look": str(look)}:
            if maker in games.__all__ and look in LOOKS:
                with contextlib.suppress(TypeError):
                    game: Game = getattr(games, maker)(**options)
                    return game.variant(look=look)
    if content.get("ready_made"):
        raise ValueError(
            "The saved game is damaged: it names no ready-made game with such options."
        )
    return None


def as_played(content: Content, game: Game) -> Replayed:
    """The game as the file has it, to be played on under these rules, with the file's komi."""
    _refuse_if_damaged(content)
    if content["version"] < VERSION:
        content = legacy.upgraded(content, game)
    today = _followed(content, game)
    earlier = (_followed(content, each) for each in legacy.earlier_rules(game) if today.difference)
    return next((each for each in earlier if not each.difference), today)


def _refuse_if_damaged(content: Content) -> None:
    match content:
        case {"board": [*_], "to_play": "X" | "O", "steps": [*steps], "ending": _}:
            pass
        case _:
            raise ValueError(
                "The saved game is damaged: it lacks its board, turn, steps or ending."
            )
    for number, step in enumerate(steps):
        match step:
            case {"move": str() | None, "changes": dict(), "to_play": "X" | "O"}:
                continue
        raise ValueError(f"The saved game is damaged after move {number}.")
    if content.get("resigned") not in (None, *PLAYERS):
        raise ValueError("The saved game is damaged: the player who resigned is not X or O.")


def _followed(content: Content, game: Game) -> Replayed:
    game = with_komi(game, content.get("komi"))
    board = Board.from_text("\n".join(map(str, content["board"])))
    hands = None if game.in_hand is None else content.get("in_hand")
    start = game.start(board, content["to_play"], hands)
    state, difference = replayed(start, _steps(content, start))
    if game.in_hand is None and hands_from(content.get("in_hand", 0)) != NO_HANDS:
        difference = f"{differs_at(start)} In the file there are pieces in hand."
    ending = content["ending"]
    is_excused = content["version"] < 3 and legacy.was_misjudged(state, ending)
    if not difference and _ending(state) != ending and not is_excused:
        saved = "is drawn" if ending else "goes on"
        if ending in PLAYERS:
            saved = f"is won by {side(state.board, ending)}"
        difference = f"{differs_at(state)} In the file the game then {saved}. Here: {status(state)}"
    dead = content.get("dead") or []
    if not isinstance(dead, list) or not all(str(name) in state.board for name in dead):
        raise ValueError("The saved game is damaged: its dead stones are not on the board.")
    return Replayed(state.with_dead(dead).resigned_by(content.get("resigned")), difference)


def _steps(content: Content, start: State) -> Iterator[Step]:
    board, _, hands, _ = start.position
    for step in content["steps"]:
        for name, piece in step["changes"].items():
            board = board.put(name, None if piece == "." else piece)
        if start.game.in_hand is not None:
            hands = hands_from(step.get("in_hand", hands))
        yield Step(step["move"], Position(board, step["to_play"], hands))
