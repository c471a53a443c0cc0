"""The clickable board on which any game is played."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from .. import bots
from ..core import messages
from ..core.contract import SHAPES, Capture, Rule, name_of
from ..core.game import Game
from ..core.grid import Point
from ..core.move import IllegalMove, Move
from ..core.notation import MoveLike
from ..core.score import Score
from ..core.state import State, edited
from ..drawing.scene import Scene, closed_points, scene_of
from ..formats.gtp.client import EngineError
from ..rules.scoring import both_passed, komi_of
from ..search.guard import is_theirs
from ..search.live import Live
from .overlays import OVERLAYS, overlaid
from .panel import PATIENCE, Control, Frame, Panel, Problem, button
from .saving import Saver
from .selection import Route, follow_click, how_to_move, with_hints

NOBODY = "nobody"
_BOT_PATIENCE = 20.0  # seconds


def play(
    game: Game | State, opponent: bots.Bot | str | None = None, overlays: Iterable[str] = ()
) -> Table:
    """A clickable board for a game, or from a state.

    `opponent` answers each of your moves: "random", "greedy", "search", or any bot.
    """
    if not isinstance(game, Game | State):
        hint = f" Call it first: {name_of(game)}()." if callable(game) else ""
        raise TypeError(f"play takes a game or a state, as in play(games.go()).{hint}")
    return Table(game.start() if isinstance(game, Game) else game, opponent, overlays)


class Table(Panel):
    """A game in progress. Its methods do what the board's own controls do."""

    def __init__(
        self,
        start: State,
        opponent: bots.Bot | str | None = None,
        overlays: Iterable[str] = (),
        to_disk: bool = True,
    ) -> None:
        super().__init__()
        self._start = self._state = start
        self._past: list[State] = []  # where each of the person's turns began
        self._future: list[State] = []
        self._route: Route = ()
        self._dead = start.board.region()
        self.title = ""  # stays above every message
        self._saver = Saver(self.say, to_disk)
        self._bots = bots.by_name()
        if callable(opponent):
            name = _bot_name(opponent)
            self._bots[name], opponent = opponent, name
        self.opponent = opponent or NOBODY
        self.overlays = [overlays] if isinstance(overlays, str) else list(overlays)
        for name, known in [(self.opponent, [NOBODY, *self._bots])] + [
            (overlay, list(OVERLAYS)) for overlay in self.overlays
        ]:
            if name not in known:
                raise ValueError(f"There is no {name!r}. Choose from {', '.join(known)}.")

    @property
    def state(self) -> State:
        return self._state

    @property
    def score(self) -> Score | None:
        """After two passes in Go: the count, with the chains marked dead lifted."""
        scoring = self._state.game.scoring
        return (
            scoring(self._state.board, self._dead) if scoring and both_passed(self._state) else None
        )

    def enter(self, move: MoveLike) -> None:
        """Type a move: "D4", "A1-B2" or "pass". A lone point is a click on it."""
        lone = isinstance(move, str | tuple) and move in self._state.board.points
        self.act(self.click if lone else self._move, move)

    def undo(self) -> None:
        """Take back your last move, with the opponent's answer."""
        self.act(self._travel, self._past, self._future)

    def redo(self) -> None:
        self.act(self._travel, self._future, self._past)

    def reset(self) -> None:
        """Go back to the start. Undo brings the game back."""
        self.act(self._advance, self._start)

    def change_rules(self, game: Game) -> None:
        """The position and its history stay, so that the same move can be tried again."""
        self._start = edited(self._start, game=game)
        for states in (self._past, self._future):
            states[:] = [edited(state, game=game) for state in states]
        self.act(self._go_to, edited(self._state, game=game))

    def _travel(self, source: list[State], other: list[State]) -> None:
        if source:
            other.append(self._state)
            self._go_to(source.pop())

    def _advance(self, state: State) -> None:
        if state is not self._state:
            self._past.append(self._state)
            self._future.clear()
        self._go_to(state)

    def _go_to(self, state: State) -> None:
        self._state, self._route, self._dead = state, (), state.board.region()

    def _patience(self, seconds: float = PATIENCE, *more: object) -> float | None:
        """Watching for endless loops slows a search, so our own code runs unwatched."""
        return seconds if any(map(_may_be_theirs, [*self.functions(), *more])) else None

    def functions(self) -> list[Rule]:
        rules = [rule for kind in SHAPES for rule in getattr(self._state.game, kind)]
        return [_unwrapped(rule) for rule in rules]

    def functions_changed(self) -> None:
        self.change_rules(self._state.game.variant())  # new states, which remember no old answer

    def clicked(self, point: Point) -> None:
        if self.score:
            if not self._state.board[point]:
                raise Problem("The game is over. Click a chain to mark it dead, or alive again.")
            self._dead ^= self._state.board.chain(point)
            return
        with self.their_code(self._patience()):
            choice = follow_click(self._state, self._route, point)
        if isinstance(choice, Move):
            self._move(choice)
        else:
            self._route = choice

    def _after(self, move: MoveLike) -> State:
        with self.their_code(self._patience()):
            after = self._state.play(move)
            messages.status(after)  # a rule that fails on the new position undoes the move
        return after

    def _move(self, move: MoveLike) -> None:
        self._advance(self._after(move))
        self._answer()

    def _answer(self) -> None:
        if self.opponent == NOBODY or self._state.is_over:
            return
        bot, mine, printed = (
            self._bots[self.opponent],
            messages.move_played(self._state),
            self._code,
        )
        self.say(
            f"{mine} {messages.side(self._state.board, self._state.to_play)} is thinking.".strip()
        )
        self.publish()
        self.say("", code=printed)
        self.thought = True
        try:
            with self.their_code(self._patience(_BOT_PATIENCE, bot)):
                move = bot(self._state)
            self._go_to(self._after(move))
        except EngineError as error:
            raise Problem(f"{error} The game is kept. Press Bot moves to ask again.") from None
        except IllegalMove as refusal:
            raise Problem(f"The opponent's move was refused. {refusal}", refusal.points) from None

    def _bot_moves(self) -> None:
        before = self._state
        self._answer()
        if self._state is not before:
            self._past.append(before)
            self._future.clear()

    def frame(self) -> Frame:
        state, score = self._state, self.score
        scene, status = Scene(state.board), f"{messages.side(state.board, state.to_play)} to play."
        advice = ""
        with self.explained(), self.their_code(self._patience()):
            status, closed = messages.status(state), closed_points(state)
            scene = scene_of(state, closed)
            scene = overlaid(scene, state, self.overlays)
            advice = self._advice(score, closed)
            scene = with_hints(scene, state, self._route)
        if self._route:
            scene = scene.marked(selected=self._route[-1])
        if score:
            status = messages.verdict(state.board, score.result)
            black, white = score.territory["X"], score.territory["O"]
            scene = replace(scene, marks={}).marked(
                dead=self._dead, black_territory=black, white_territory=white
            )
        return Frame(
            [scene],
            status,
            f"{self.title}\n{prisoners(state)}".strip(),
            self._controls(score),
            advice,
            move_list(state),
            download=self._saver.download(state),
        )

    def _advice(self, score: Score | None, closed: dict[Point, str]) -> str:
        state, board = self._state, self._state.board
        if score:
            return (
                "Both sides passed. Click chains to mark them dead. "
                f"White's points include {komi_of(state.game):g} komi."
            )
        if self._route:
            more = (
                "The move goes on. "
                if len(self._route) > 1
                else f"{board.name(self._route[0])} is selected. "
            )
            return more + "Click a green dot, or the piece again to let go."
        answered = state.previous and self._past and state.previous.previous is self._past[-1]
        parts = [messages.move_played(s) for s in (answered and state.previous, state) if s]
        parts += [f"{board.name(p)} is closed by {rule}." for p, rule in closed.items()]
        if state.game.passing == "when stuck" and [str(m) for m in state.legal_moves()] == ["pass"]:
            parts.append(f"{messages.side(board, state.to_play)} has no move. Press Pass.")
        return " ".join(filter(None, parts)) or ("" if state.is_over else how_to_move(state))

    def _controls(self, score: Score | None) -> list[list[Control]]:
        game = self._state.game
        buttons = [
            button("Undo", self.undo, self._past),
            button("Redo", self.redo, self._future),
            button("Reset", self.reset),
            button("Pass", lambda: self.enter("pass"), game.passing != "never"),
        ]
        example = "such as B1-B2, then Enter" if game.moves else "such as B2, then Enter"
        typing = [Control("entry", "Move", self.enter, None, [example])]

        def choose(name: str) -> None:
            self.opponent = name

        menu = Control("menu", "Opponent", choose, self.opponent, [NOBODY, *self._bots])
        bot_row = [menu, button("Bot moves", self._bot_moves, self.opponent != NOBODY)]
        saving = self._saver.controls(self._state, {"result": score.margin} if score else {})
        if len(saving) == 1:
            return [buttons + saving, typing, bot_row]
        return [buttons, typing, bot_row, saving]


def _bot_name(bot: object) -> str:
    ours = type(bot).__module__ == bots.__name__
    return f"your {type(bot).__name__}" if ours else getattr(bot, "__name__", None) or repr(bot)


def _unwrapped(rule: Any) -> Any:
    function = rule.find if isinstance(rule, Capture) else rule
    return function.func if isinstance(function, partial) else function


def _may_be_theirs(rule: object) -> bool:
    function = _unwrapped(rule)
    code = getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
    return isinstance(function, Live) or code is None or is_theirs(code.co_filename)


def prisoners(state: State) -> str:
    x, o = (f"{messages.side(state.board, p)} {count}" for p, count in state.captured.items())
    return f"Captured so far: {x}, {o}"


def move_list(state: State, most: int = 60) -> str:
    """The latest moves. Laying out hundreds would slow every click; a saved record has them all."""
    played: list[str] = []
    while state.previous and len(played) < most:
        if state.move:
            takes = f" (takes {len(state.taken)})" if state.taken else ""
            played.append(f"{state.number}. {state.move}{takes}".replace(" ", "\u00a0"))
        state = state.previous
    if state.number > 0:
        played.append("…")
    return "  ".join(reversed(played))
