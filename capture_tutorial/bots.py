"""Opponents for any game. A bot is anything that takes a state and returns a move."""

from __future__ import annotations

import contextlib
import math
import random
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice

from .core.board import Board
from .core.contract import as_region
from .core.move import IllegalMove, Move
from .core.notation import MoveLike, placements_in
from .core.outcome import landings
from .core.players import Player, opponent
from .core.referee import advance, open_points, paths_from
from .core.region import Region
from .core.state import State, with_turn
from .threats import forks, in_time, nearest_first, stops

__all__ = ["Greedy", "Random", "TreeSearch"]

Bot = Callable[[State], MoveLike]
_ON_A_BOARD = 0.8  # seconds. With the drawing, a reply takes under one
_SEARCHING = 0.8  # of the time. The rest is for making sure that the best move does not lose
_GAMES_TO_JUDGE_DEATH = 24  # random games, in most of which a dead chain is captured


def _avoided(state: State) -> Region:
    board, points = state.board, state.board.region()
    for rule in state.game.avoid:
        points |= as_region("avoid", rule, board, rule(board, state.to_play))
    return points


def _choices(state: State) -> Sequence[Move]:
    """The legal moves that are not on a point to avoid; a pass only if there are none."""
    moves = state.legal_moves()
    if not moves:
        raise ValueError("The game is over, so there is no move to choose.")
    avoid = set(_avoided(state))
    useful = [move for move in moves if move.path and move.end not in avoid]
    return useful or [move for move in moves if move.is_pass] or moves


def _deadline(seconds: float | None, share: float = 1) -> float:
    return math.inf if seconds is None else time.monotonic() + share * seconds


def _winning_move(state: State, deadline: float, likely: Move | None = None) -> Move | None:
    listed = (
        state.legal_moves() if deadline == math.inf else nearest_first(state, state.legal_moves())
    )
    moves = in_time(sorted(listed, key=lambda move: move is not likely), deadline)
    return next((move for move in moves if advance(state, move).winner == state.to_play), None)


def _first_safe(state: State, moves: Sequence[Move], deadline: float) -> Move | None:
    """The first move that neither loses at once nor lets the opponent win with the next."""
    enemy, threat = opponent(state.to_play), None
    for move in moves:
        after = advance(state, move)
        if after.winner != enemy:
            if after.to_play != enemy or not (threat := _winning_move(after, deadline, threat)):
                return move
        if time.monotonic() > deadline:
            break
    return None


def _minding_forks(state: State, choices: Sequence[Move], seconds: float) -> Sequence[Move]:
    """Only a fork of one's own, or else the moves that stop most of the opponent's."""
    if state.game.scoring:  # such a game is won by counting, and not at a stroke
        return choices
    if own := next(forks(state, time.monotonic() + seconds / 8), None):
        return [own.move]
    if_we_passed = with_turn(state, opponent(state.to_play))
    theirs = list(islice(forks(if_we_passed, time.monotonic() + seconds / 2), 2))
    if not theirs:
        return choices
    tried = in_time(nearest_first(state, choices), time.monotonic() + seconds / 4)
    stopped = {move: sum(stops(state, move, fork) for fork in theirs) for move in tried}
    most = max(stopped.values(), default=0)
    return [move for move in choices if stopped.get(move, 0) == most]


def _lead(state: State, player: Player) -> int:
    return state.captured[player] - state.captured[opponent(player)]


def _survives(chain: Region, board: Board, end: Board) -> bool:
    return chain <= end.pieces(board.owner(min(chain)))


class Random:
    """Any move at all."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def __call__(self, state: State) -> Move:
        return self._random.choice(_choices(state))


class Greedy:
    """A move that wins at once, or else the one that captures most.

    Given `seconds`, it takes the best of the moves that it has had time to try.
    """

    def __init__(self, seed: int | None = None, seconds: float | None = None) -> None:
        self._random, self._seconds = random.Random(seed), seconds

    def __call__(self, state: State) -> Move:
        deadline = _deadline(self._seconds)
        luck = {move: self._random.random() for move in _choices(state)}

        def worth(move: Move) -> tuple[int, int, float]:
            after = advance(state, move)
            won = 0 if after.winner is None else 1 if after.winner == state.to_play else -1
            return won, _lead(after, state.to_play), luck[move]

        if deadline == math.inf:
            return max(luck, key=worth)
        moves = nearest_first(state, luck)
        return max(in_time(moves, deadline), key=worth, default=moves[0])


class _Node:
    """A state in the search tree, and how it has gone for the player who moved into it."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.mover = state.previous.to_play if state.previous else None
        self.untried: list[Move] | None = None  # listed on the second visit: most get only one
        self.children: dict[Move, _Node] = {}
        self.visits, self.wins = 0, 0.0

    def most_promising(self) -> _Node:
        """The best win rate, with a bonus for children that have been tried little (UCB1)."""
        effort = math.log(self.visits)
        return max(
            self.children.values(),
            key=lambda child: child.wins / child.visits + math.sqrt(effort / child.visits),
        )


class TreeSearch:
    """Monte Carlo tree search: play many random games, and look harder where they go well.

    It takes a win in one, and avoids a loss in one, if it can find how in time.
    Before it searches, it looks for forks, its opponent's and its own.
    It stops after `playouts` games, or after `seconds` if that comes first.
    Without `seconds`, a seed fixes its moves on any machine.
    """

    def __init__(
        self, seed: int | None = None, playouts: int = 300, seconds: float | None = None
    ) -> None:
        if playouts < 1:
            raise ValueError(f"Tree search needs at least one playout, not {playouts}.")
        self._random = random.Random(seed)
        self._playouts, self._seconds = playouts, seconds

    def __call__(self, state: State) -> Move:
        seconds, started = math.inf if self._seconds is None else self._seconds, time.monotonic()
        deadline = _deadline(self._seconds, _SEARCHING)
        choices = _choices(state)
        if move := _winning_move(state, _deadline(self._seconds, 1 / 4)):
            return move
        if len(choices) == 1:
            return choices[0]
        if move := self._finishing_move(state, deadline):
            return move
        preferred = _minding_forks(state, choices, deadline - time.monotonic())
        root = _Node(state)
        root.untried = list(preferred)
        for _ in range(self._playouts):
            line = self._descend(root)
            winner = self._play_out(line[-1].state, deadline)
            for node in line:
                node.visits += 1
                node.wins += 0.5 if winner is None else winner == node.mover
            if time.monotonic() > deadline:
                break

        def rank(move: Move) -> tuple[float, int]:
            child = root.children.get(move)
            return (child.wins, len(child.state.taken)) if child else (-1, 0)

        ranked = sorted(self._random.sample(preferred, len(preferred)), key=rank, reverse=True)
        others = [move for move in choices if move not in preferred]
        return _first_safe(state, ranked + others, started + seconds) or ranked[0]

    def _finishing_move(self, state: State, deadline: float) -> Move | None:
        """If the opponent has passed in a decided game: a pass, or a move to lift dead stones."""
        scoring, board, player = state.game.scoring, state.board, state.to_play
        a_pass = state.legal_moves()[-1]
        if not (scoring and state.move and state.move.is_pass and a_pass.is_pass):
            return None
        if advance(state, a_pass).winner == player:
            return a_pass
        if not board.pieces(player):
            return None
        ends = [self._last_state(state, deadline).board for _ in range(_GAMES_TO_JUDGE_DEATH)]
        dead = [
            chain
            for chain in board.chains()
            if 3 * sum(_survives(chain, board, end) for end in ends) < _GAMES_TO_JUDGE_DEATH
        ]
        score = scoring(board, dead)
        unclaimed = board.put(dead, None).empty - score.territory["X"] - score.territory["O"]
        lead = score.points[player] - score.points[opponent(player)]
        if lead + len(unclaimed) <= 0:
            return a_pass
        if lead <= len(unclaimed):
            return None
        air = board.liberties(board.pieces(opponent(player)) & board.region(dead))
        return next((move for move in _choices(state) if move.path and move.end in air), None)

    def _descend(self, root: _Node) -> list[_Node]:
        """Follow the most promising moves, then add one new node to the tree."""
        line = [node := root]
        while node.children and not node.untried:
            line.append(node := node.most_promising())
        if node.untried is None:
            node.untried = [] if node.state.is_over else list(_choices(node.state))
        if node.untried:
            move = node.untried.pop(self._random.randrange(len(node.untried)))
            node.children[move] = _Node(advance(node.state, move))
            line.append(node.children[move])
        return line

    def _last_state(self, state: State, deadline: float) -> State:
        """Play at random until the game is over, or for twice as many moves as there are points."""
        for _ in range(2 * len(state.board.points)):
            if state.is_over or time.monotonic() > deadline:
                break
            state = self._after_any_move(state)
        return state

    def _after_any_move(self, state: State) -> State:
        """Draw a move and ask about that one. Listing them all would take far longer."""
        game, rng = state.game, self._random

        def with_any_choice(move: Move) -> Move:
            return rng.choice(landings(state, move)).move if game.has_choices else move

        if not (state.may_move or game.lifts):
            options = list(placements_in(open_points(state) - _avoided(state)))
            while options:
                move = with_any_choice(options.pop(rng.randrange(len(options))))
                with contextlib.suppress(IllegalMove):
                    return game.referee.judge(state, move)
        elif not (game.bans or state.may_place or game.lifts or game.avoid):
            starts = list(state.board.pieces(state.to_play))
            while starts:
                if options := paths_from(state, starts.pop(rng.randrange(len(starts)))):
                    return advance(state, with_any_choice(rng.choice(options)))
        return advance(state, rng.choice(_choices(state)))

    def _play_out(self, state: State, deadline: float) -> Player | None:
        """Who wins a random game from here? If it is cut short, whoever has captured more."""
        state = self._last_state(state, deadline)
        if state.is_over:
            return state.winner
        lead = _lead(state, "X")
        return "X" if lead > 0 else "O" if lead < 0 else None


def _little_is_left(state: State) -> bool:
    """Whether the points that are still to play for are at most a fifth of the board."""
    board, scoring = state.board, state.game.scoring
    open_ground = board.empty
    if scoring and board.pieces("X") and board.pieces("O"):  # one side alone would seem to own all
        territory = scoring(board, ()).territory
        open_ground -= territory["X"] | territory["O"]
    return 5 * len(open_ground) <= len(board.points)


def _passing_back(bot: Bot, state: State) -> MoveLike:
    """A bot that cannot judge a game of Go agrees that it is finished, if that is believable."""
    if state.game.scoring and state.move and state.move.is_pass and _little_is_left(state):
        return next((move for move in state.legal_moves() if move.is_pass), None) or bot(state)
    return bot(state)


def by_name(seed: int | None = None) -> dict[str, Bot]:
    """The bots that the board's menu and the command line offer."""
    return {
        "random": partial(_passing_back, Random(seed)),
        "greedy": partial(_passing_back, Greedy(seed, _ON_A_BOARD)),
        "search": TreeSearch(seed, playouts=3000, seconds=_ON_A_BOARD),
    }


def chosen(bot: Bot | str, named: Mapping[str, Bot]) -> Bot:
    """The bot that a user has given, or has called by one of these names."""
    if isinstance(bot, type):
        raise TypeError(f"{bot.__name__} makes a bot. Call it first: {bot.__name__}().")
    if callable(bot):
        return bot
    if bot not in named:
        raise ValueError(f"There is no bot {bot!r}. Choose from {', '.join(named)}.")
    return named[bot]
