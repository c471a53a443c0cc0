"""All that reads what an earlier release stored: saved games before version 4, and its pickles."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from .. import games
from ..core.contract import Result
from ..core.game import Game
from ..core.position import Position, hands_from, less_one
from ..core.state import Agreed, State
from ..rules.endings import no_progress, quiet_limit


def unpickled(rows: list[tuple[Any, ...]]) -> State | None:
    """Hands and turns were worked out from the history, and the game held what was agreed."""
    state = None
    for game, board, to_play, move, taken, tally in rows:
        position = Position(board, to_play, state.position.hands if state else game.hands)
        if state and move:
            if len(move.path) == 1:
                position = position._replace(hands=less_one(position.hands, state.to_play))
            if game.extra_turns and to_play == state.to_play:
                position = position._replace(turn=(*state.turn, move))
        number = state.number + bool(move) if state else 0
        details = vars(game.details)
        agreed = Agreed(dead=details.get("dead", {}).get(board, frozenset()))
        if details.get("end") == (number, board):
            result = game.details.properties.get("RE", "")
            agreed = agreed._replace(resigned=details.get("resigned"), result=result)
        state = State(game, position, state, move, taken, tally, agreed)
    return state


def upgraded(content: dict[str, Any], game: Game) -> dict[str, Any]:
    """A saved game as version 4 has it: with the hands and the komi."""
    match content:
        case {"ready_made": {"options": dict(options)}}:
            pass
        case _:
            options = content  # version 1 has the komi there
    hands, mover = hands_from(options.get("in_hand", game.hands)), content["to_play"]
    new: dict[str, Any] = content | {"in_hand": hands, "komi": options.get("komi"), "steps": []}
    for step in content["steps"]:
        path = str(step["move"]).partition("x")[0]
        if step["move"] not in (None, "pass") and "-" not in path:
            hands = less_one(hands, mover)
        new["steps"].append(step | {"in_hand": hands})
        mover = step["to_play"]
    return new


def earlier_rules(game: Game) -> Iterator[Game]:
    """The game as earlier releases judged it, for a file that today's rules end differently.

    Such a file may have been opened and saved again since, so its version does not matter.
    """
    # Before 2.0, checkers was drawn by moves without a capture, even if men had moved.
    for rule in game.endings:
        if isinstance(rule, partial) and rule.func is no_progress:
            yield _under_its_name(game, endings=[*game.endings, quiet_limit(*rule.args)])
    if game.in_hand and game.repetitions:
        endings = [*game.endings, partial(_same_board, game.repetitions)]
        yield _under_its_name(game, endings=endings, repetitions=None)


def _under_its_name(game: Game, **changes: Any) -> Game:
    earlier = game.variant(**changes)
    vars(earlier).update(recipe=game.recipe)
    return earlier


def _same_board(times: int, state: State) -> Result | None:
    """Before 3.0, a repetition took no account of the hands, once the mover's own was empty."""
    if state.may_place or state.times_seen(state.board, state.to_play) < times:
        return None
    return Result(None, f"the same position came up {times} times")


def was_misjudged(state: State, ending: object) -> bool:
    """Before 2.0, a side that had taken every piece lost if it had no move for its extra turn."""
    has_won = state.is_mid_turn and state.winner == state.to_play
    return has_won and state.board.pieces() == state.board.pieces(state.to_play) and bool(ending)


def games_called(content: dict[str, Any]) -> list[Game]:
    """Version 1 names the game and not its options. These may be meant, the plainest first."""
    every = [getattr(games, maker)() for maker in games.__all__ if maker != "go"]
    every += [games.surround(diagonals=True), games.full_surround(edges=True)]
    if isinstance(komi := content.get("komi"), int | float):
        for suicide in (False, True):
            every += [games.go(9, "simple", suicide, komi), games.go(9, "none", suicide, komi)]
    return [game for game in every if game.name == content["game"]]
