"""What the referee says: whose turn it is, what happened, and why a move is refused."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from .board import Board
from .contract import Result, Rule, RuleError, name_of
from .grid import Point
from .move import IllegalMove, Move
from .players import PLAYERS, Player, opponent
from .region import Region

if TYPE_CHECKING:
    from .state import State


def side(board: Board, player: Player) -> str:
    """What this board calls a player: Red or Blue, Black or White, or the game's own name."""
    return board.sides[PLAYERS.index(player)]


def is_plural(board: Board, player: Player) -> bool:
    """Only for grammar: Red wins, but Attackers win."""
    return side(board, player).endswith("s")


def has(board: Board, player: Player) -> str:
    return f"{side(board, player)} {'have' if is_plural(board, player) else 'has'}"


def whose(board: Board, player: Player) -> str:
    return side(board, player) + ("'" if is_plural(board, player) else "'s")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def joined(words: Sequence[str]) -> str:
    """As in "A1, B2 and C3"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def status(state: State) -> str:
    if not state.result:
        return f"{side(state.board, state.to_play)} to play."
    return verdict(state.board, state.result)


def verdict(board: Board, result: Result) -> str:
    winner, why = result
    if not winner:
        return f"A draw: {why}."
    return f"{side(board, winner)} {'win' if is_plural(board, winner) else 'wins'}: {why}."


def for_each_side(board: Board, counts: Mapping[Player, int]) -> str:
    return ", ".join(f"{side(board, player)} {count}" for player, count in counts.items())


def hands(state: State) -> str:
    """Nothing, once they are empty."""
    if not any(state.in_hand.values()):
        return ""
    return f"In hand: {for_each_side(state.board, state.in_hand)}"


def status_and_hands(state: State) -> str:
    return f"{status(state)}\n{hands(state)}".strip()


def move_played(after: State) -> str:
    if after.move is None or after.previous is None:
        return ""
    player = side(after.board, after.previous.to_play)
    if after.move.is_pass:
        return f"{player} {'stopped' if after.previous.may_stop else 'passed'}."
    if after.game.lifts and not after.taken and not after.board[after.move.end]:
        return f"{player} lifted {after.move}."
    names = [after.board.name(point) for point in after.taken]
    what = ", ".join(names) if len(names) <= 6 else f"{len(names)} pieces"
    verb = "lost" if after.move.end in after.taken & after.board.empty else "captured"
    return f"{player} played {after.move}" + (f" and {verb} {what}." if names else ".")


def no_pass(state: State) -> IllegalMove:
    if state.passing == "never":
        when = "in this game" if state.game.passing == "never" else "now"
        return IllegalMove(f"There is no passing {when}. Make a move.", "no_pass")
    if state.passing == "to stop":
        return IllegalMove("You may pass only to stop a turn that could go on.", "no_pass")
    return IllegalMove("You may pass only when you have no move, and you have one.", "no_pass")


def cannot_place(state: State, move: Move, liftable: Region) -> IllegalMove:
    if liftable and (state.board.owner(move.end) == state.to_play or not state.may_place):
        names = ", ".join(map(state.board.name, list(liftable)[:8]))
        return IllegalMove(f"{move} may not be lifted. These may: {names}.", "no_lift", move.path)
    if not state.may_place:
        why = "No piece is left in hand" if state.game.placements else "Pieces move in this game"
        message = f"{why}. Say where from and where to, as in A1-B2."
        return IllegalMove(message, "no_placing", move.path)
    if state.board[move.end]:
        return IllegalMove(f"{move} is occupied. Choose an empty point.", "occupied", move.path)
    return IllegalMove(f"The rules allow no new piece on {move}.", "unreachable", move.path)


def cannot_start(state: State, start: Point) -> IllegalMove:
    board, name = state.board, state.board.name(start)
    movers = whose(board, state.to_play)
    if not state.may_move:
        when = "while you have any in hand" if state.game.moves else "in this game"
        message = f"Pieces do not move {when}. Choose one empty point."
        return IllegalMove(message, "no_moving", [start])
    if board[start] is None:
        return IllegalMove(f"{name} is empty. Choose one of {movers} pieces.", "empty", [start])
    owners = whose(board, opponent(state.to_play))
    message = f"The piece on {name} is {owners}, and it is {movers} turn."
    return IllegalMove(message, "not_yours", [start])


def cannot_move(state: State, start: Point) -> IllegalMove:
    message = f"The piece on {state.board.name(start)} has no move. Choose another."
    return IllegalMove(message, "unreachable", [start])


def cannot_reach(state: State, move: Move, others: list[Move]) -> IllegalMove:
    """`others` are the piece's legal moves."""
    start, end = state.board.name(move.path[0]), state.board.name(move.end)
    for other in others:
        if other.path[: len(move.path)] == move.path:
            message = f"{move} stops half way. The move must go on, as in {other}."
            return IllegalMove(message, "unfinished", other.path[len(move.path) :])
    if state.board[move.end] and move.end != move.start:
        message = f"{end} is occupied, and the piece on {start} cannot land on it."
        return IllegalMove(message, "occupied", [move.end])
    ways = ", ".join(map(str, others[:8])) + (" and more" if len(others) > 8 else "")
    advice = f"It can play {ways}." if others else "It has no legal move now."
    message = f"The piece on {start} cannot go to {end} that way. {advice}"
    return IllegalMove(message, "unreachable", [move.end])


def undecided(move: Move, choices: Mapping[Move, Region]) -> IllegalMove:
    ways = " or ".join(map(str, list(choices)[:2]))
    message = f"{move} leaves a choice. Say what it takes, as in {ways}."
    return IllegalMove(message, "undecided", list(choices.values()))


def cannot_take(state: State, move: Move, others: list[Move]) -> IllegalMove:
    name = state.board.name(move.choice or move.end)
    advice = f"It can be played as {', '.join(map(str, others[:8]))}."
    return IllegalMove(f"{move.plain} cannot capture {name}. {advice}", "no_such_choice", [name])


def banned(ban: Rule, answer: Any, after: State) -> IllegalMove:
    """Turn what a ban returned into a refusal. The ban's name is the reason."""
    if isinstance(answer, IllegalMove):
        return answer
    reason = name_of(ban)
    if answer is True or getattr(answer, "dtype", None) == "bool":  # Python's or numpy's
        answer = f"{after.move} is forbidden by the rule {reason}."
    if not isinstance(answer, str):
        raise RuleError("bans", ban, f"returned {answer!r:.60}")
    return IllegalMove(answer, reason, after.move.path[-1:] if after.move else ())
