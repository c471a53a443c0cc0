"""Before a game is shared, see that the packed copy plays just as the notebook's own does."""

import pickle
import random
from collections.abc import Callable
from typing import Any

from ..bots import Bot
from ..core.state import State
from ..execution.errors import describe, line_at_fault
from ..execution.guard import BOT_MOVE, CLICK, run
from .packing import CannotShare

_GAMES, _MOVES = 4, 40  # moves in each game
_BOTS_MOVES = 2


def require_the_same(start: State, data: bytes) -> None:
    """`data` is the page's cargo: see `view.opened`."""
    _, (copy, opponent) = pickle.loads(data)
    rng, seen = random.Random(0), []
    for _ in range(_GAMES):
        own, other = start.resigned_by(None), copy.resigned_by(None)
        for _ in range(_MOVES):
            facts = _guarded("Your game", own, _facts, own)
            if facts != _guarded("The page's copy of your game", own, _facts, other):
                raise CannotShare(
                    f"The page's copy of your game plays differently {_where(own)}. Look for "
                    "chance in a rule, or a value that is kept from one call to the next."
                )
            if own.is_over or not own.legal_moves():
                break
            seen.append(other)
            move = str(rng.choice(own.legal_moves()))
            own, other = (_guarded("Your game", own, each.play, move) for each in (own, other))
    if callable(opponent):
        for state in rng.sample(seen, min(len(seen), _BOTS_MOVES)):
            _guarded("Your bot", state, _bots_move, opponent, state, max_steps=BOT_MOVE)


def _facts(state: State) -> object:
    return state.position, state.captured, state.result, sorted(map(str, state.legal_moves()))


def _bots_move(bot: Bot, state: State) -> State:
    return state.play(bot(state))


def _where(state: State) -> str:
    moves = [str(each.move) for each in state.history() if each.move]
    return f"after {', '.join(moves)}" if moves else "at the start"


def _guarded(
    who: str, state: State, function: Callable[..., Any], *given: Any, max_steps: int = CLICK
) -> Any:
    outcome = run(function, *given, max_steps=max_steps, each_call=True)
    if error := outcome.error:
        trouble = f"{describe(error)}\n{line_at_fault(error)}".strip()
        raise CannotShare(f"{who} fails {_where(state)}.\n{trouble}")
    return outcome.value
