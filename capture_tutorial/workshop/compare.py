"""Search positions and whole games for a move at which two games differ."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain

from ..core.board import Board
from ..core.game import Game
from ..core.internals.cache import open_moves
from ..core.move import IllegalMove, Move
from ..core.players import PLAYERS
from ..core.position import Hands
from ..core.referee import judge
from ..core.state import State
from ..execution.live import rules_of
from ..rules.go import unlike_go
from ..rules.scoring import both_passed
from ..sampling.boards import breathes, random_board, refilled
from ..sampling.games import Script, move_of, path_of, random_game, script_of, shrink_game
from ..sampling.reshaping import reshaped
from ..sampling.shrinking import crops, shrink, with_fewer_pieces
from .runner import Runner, StoppedError

StateOrRefusal = State | IllegalMove
GAME_LENGTH = 80
_CANDIDATES = 8  # shrinking can get stuck, so several finds are shrunk and the least is kept
_REPLIED = 2  # captures on one position whose replies are compared too; games reach the rest


def outcome_of(state: State, move: Move) -> StateOrRefusal:
    try:
        return judge(state, move)
    except IllegalMove as refusal:
        return refusal


def _end_alike(one: StateOrRefusal, other: StateOrRefusal) -> bool:
    """Once a game is over, it makes no difference whose turn it would have been."""
    if isinstance(one, IllegalMove) or isinstance(other, IllegalMove) or both_passed(one):
        return False
    ends = [(state.board, state.in_hand, state.captured, state.result) for state in (one, other)]
    return one.is_over and ends[0] == ends[1]


class Search:
    def __init__(self, first: Game, second: Game, seed: int) -> None:
        self.pair, self._random = (first, second), random.Random(seed)
        self.guarded = Runner([*rules_of(first), *rules_of(second)])
        self.positions = self.games = 0  # how many were compared
        self.errors: list[Exception] = []  # on boards that the games were not made for
        self._finds: list[Script] = []
        self._own, self._go = first.start().board, not unlike_go(first)
        self._has_kings = any(game.effects or game.start().board.kings for game in self.pair)
        settings = ("endings", "scoring", "repetitions")
        self.ends_may_differ = any(getattr(first, s) != getattr(second, s) for s in settings)

    def run(self, tries: int) -> Script | None:
        """Games come early, since what only they can show is not worth every position first."""
        self._among_positions(tries // 10)
        if not self._finds and (game := self._among_games(max(6, tries // 20))):
            return game
        self._among_positions(tries - tries // 10)
        return min(self._finds, key=_size, default=None)

    def _among_positions(self, tries: int) -> None:
        for _ in range(tries):
            if len(self._finds) == _CANDIDATES:
                return
            board, errors = self._random_board(), len(self.errors)
            differ_on = partial(self._differ_on, self._random_hands())
            if found := differ_on(board):
                smallest = shrink(board, self._smaller_boards, differ_on)
                self._finds.append(differ_on(smallest) or found)
            self.positions += len(self.errors) == errors

    def _among_games(self, count: int) -> Script | None:
        shrunk: list[Script] = []
        for number in range(count):
            game, errors = self.pair[number % 2], len(self.errors)
            board = self._own if number % 6 < 2 else self._random_board()
            hands = None if board is self._own else self._random_hands()
            if found := self._tried(partial(self._in_a_game, game, Script(board, "X", (), hands))):
                shrunk.append(self._differ_in(shrink_game(found, self._differ_in, game)) or found)
                if len(shrunk) == 4 or len(shrunk[-1].paths) <= 6:
                    break
            self.games += len(self.errors) == errors
        return min(shrunk, key=lambda script: len(script.paths), default=None)

    def _smaller_boards(self, board: Board) -> Iterator[Board]:
        """A board with holes, wrap or marks is the game's own, and keeps its shape."""
        cropped = (reshaped(board, *plans) for plans in crops(board, least=1))
        smaller = chain(cropped if board.is_plain else (), with_fewer_pieces(board))
        return filter(breathes, smaller) if self._go else smaller

    def _random_board(self) -> Board:
        rng, own = self._random, self._own
        chance = rng.random()
        if not own.is_plain or chance > 1 - 1.5 / max(20, len(own.points)):
            board = refilled(own, rng, self._go)
        else:
            board = random_board(rng, 6, own.look, own if chance < 0.05 else None, self._go)
        if self._has_kings:
            for point in board.pieces():
                if rng.random() < 0.3:
                    board = board.put(point, "K" if board.owner(point) == "X" else "Q")
        return board

    def _random_hands(self) -> Hands | None:
        """Mostly few or none, since many rules apply only once the hands are empty."""
        if all(game.in_hand is None for game in self.pair):
            return None
        most = self.pair[0].hands
        few = self._random.randint(0, min(2, most[0])), self._random.randint(0, min(2, most[1]))
        return self._random.choice([None, few, (0, 0), (0, 0)])

    def _tried(self, compare: Callable[[], Script | None]) -> Script | None:
        """A rule may be written for its own board alone, and fail on another."""
        try:
            return self.guarded(compare)
        except StoppedError:
            raise
        except Exception as error:
            self.errors.append(error)
            return None

    def _effect(self, state: StateOrRefusal) -> object:
        if isinstance(state, IllegalMove):
            return None
        ending: object = None
        if self.ends_may_differ:
            scoring = state.game.scoring if both_passed(state) else None
            ending = state.is_over, state.winner, scoring and scoring(state.board).points
        return state.position, state.captured, ending

    def _moves(self, state: State) -> Sequence[Move]:
        return self.guarded(open_moves, state)

    def _outcomes(
        self, a: State, b: State, move: Move
    ) -> tuple[StateOrRefusal, StateOrRefusal, bool]:
        """What the move leads to in each game, and whether they differ."""
        one, other = outcome_of(a, move), outcome_of(b, move)
        differ = self._effect(one) != self._effect(other) and not _end_alike(one, other)
        return one, other, differ

    def _differ_on(self, hands: Hands | None, board: Board) -> Script | None:
        def compare() -> Script | None:
            for player in PLAYERS:
                script = Script(board, player, (), hands)
                a, b = map(script.start, self.pair)
                if not (a.is_over and b.is_over):
                    for moves in self._differing_moves(a, b, a.game.bans != b.game.bans):
                        return script._replace(paths=tuple(map(path_of, moves)))
            return None

        return self._tried(compare)

    def _differing_moves(self, a: State, b: State, replies: bool) -> Iterator[tuple[Move, ...]]:
        captures = []
        for move in dict.fromkeys([*self._moves(a), *self._moves(b)]):
            one, other, differ = self.guarded(self._outcomes, a, b, move)
            if differ:
                yield (move,)
            elif isinstance(one, State) and isinstance(other, State) and one.taken:
                captures.append((move, one, other))
        captures.sort(key=lambda capture: len(capture[1].taken))
        for move, one, other in captures[:_REPLIED]:
            if replies and not one.is_over:  # a ban such as ko shows only in the reply to a capture
                yield from ((move, *rest) for rest in self._differing_moves(one, other, False))

    def _in_a_game(self, game: Game, opening: Script) -> Script | None:
        played = script_of(
            random_game(opening.start(game), self._random, GAME_LENGTH, self.guarded)
        )
        return self._replay(opening._replace(paths=(*played.paths, (), ())))  # passes may end it

    def _differ_in(self, script: Script) -> Script | None:
        return self._tried(partial(self._replay, script))

    def _replay(self, script: Script) -> Script | None:
        """The script as far as the games agree, with the move that shows it."""
        a, b = map(script.start, self.pair)
        for count, path in enumerate(script.paths):
            if self.guarded(_both_are_over, a, b):
                break
            disputed = set(self._moves(a)) ^ set(self._moves(b))
            move = min(disputed, key=str) if disputed else move_of(a.board, path)
            one, other, differ = self.guarded(self._outcomes, a, b, move)
            if differ:
                return script._replace(paths=(*script.paths[:count], path_of(move)))
            if isinstance(one, IllegalMove) or isinstance(other, IllegalMove):
                break
            a, b = one, other
        return None


def _both_are_over(a: State, b: State) -> bool:
    return a.is_over and b.is_over


def _size(script: Script) -> tuple[int, ...]:
    return len(script.board.points), len(script.board.pieces()), script.board.rows
