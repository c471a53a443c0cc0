"""The clickable board on which any game is played."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from .. import bots
from ..core import messages
from ..core.contract import Rule
from ..core.game import Game, start_of
from ..core.grid import Point
from ..core.move import IllegalMove, Move
from ..core.notation import MoveLike
from ..core.players import Player
from ..core.players import opponent as opponent_of
from ..core.referee import liftable
from ..core.score import Score
from ..core.state import State
from ..drawing.motion import Motion
from ..drawing.scene import Scene, closed_points, motion_into, repetition_by, scene_of
from ..execution.guard import BOT_MOVE, CLICK
from ..execution.live import budget_for, is_ready_made, rules_of
from ..formats.gtp.process import EngineError
from ..formats.sgf.header import how_it_counts
from ..rules.scoring import both_passed, komi_of
from .moment import Moment
from .overlays import OVERLAYS, hidden, overlaid
from .panel import Control, Frame, Panel, Problem, button, quiet
from .saving import Opened, Saver
from .selection import Route, choices_at, follow_click, how_to_move, is_half_made, with_hints
from .tallies import counts, move_list
from .undo import UndoStack

NOBODY = "nobody"
_MOST_TURNS = 200  # that a bot takes in a row
_SLOWLY = 5  # how many times longer Replay takes


class Group(Enum):
    """The kinds of control that a table has."""

    UNDO = auto()
    REDO = auto()
    REPLAY = auto()  # Replay and Reset
    GIVE_UP = auto()  # Pass and Resign
    TYPING = auto()
    BOT = auto()
    SAVING = auto()


class _Answers(NamedTuple):
    """All of a frame that takes the game's rules to work out."""

    scene: Scene
    status: str
    advice: str = ""
    is_over: bool = False
    can_pass: bool = True
    is_mid_move: bool = False


def play(
    game: Game | State, opponent: bots.Bot | str | None = None, overlays: Iterable[str] = ()
) -> Table:
    """A clickable board for a game, or from a state.

    `opponent` answers each of your moves: "random", "greedy", "search", or any bot.
    """
    return Table(start_of(game, "play(games.go())"), opponent, overlays)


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
        self._route: Route = ()
        self._motion: Motion | None = None
        self.title = ""  # stays above every message
        self.saver = Saver(self.say, self._open, to_disk)
        self._bots = bots.by_name()
        if callable(opponent):
            name = _bot_name(opponent)
            self._bots[name] = bots.chosen(opponent, self._bots)
            opponent = name
        standing = start.resigned_by(None)
        self._moments = UndoStack(Moment(standing, standing, opponent or NOBODY))
        self._add_resignation(start)
        self.overlays = [overlays] if isinstance(overlays, str) else list(overlays)
        for name, known in [(self.opponent, [NOBODY, *self._bots])] + [
            (overlay, list(OVERLAYS)) for overlay in self.overlays
        ]:
            if name not in known:
                raise ValueError(f"There is no {name!r}. Choose from {', '.join(known)}.")

    @property
    def state(self) -> State:
        return self._moments.now.state

    @property
    def start(self) -> State:
        """Where Reset leads."""
        return self._moments.now.start

    @property
    def opponent(self) -> str:
        """Each game on the table has its own, so Undo back to an earlier game restores it."""
        return self._moments.now.opponent

    @opponent.setter
    def opponent(self, name: str) -> None:
        self._change_this_game(lambda moment: moment._replace(opponent=name))

    def _change_this_game(self, change: Callable[[Moment], Moment]) -> None:
        game = self.state.game
        self._moments.change_all(lambda each: change(each) if each.state.game is game else each)

    @property
    def score(self) -> Score | None:
        """After two passes in Go: the count, with the chains marked dead lifted."""
        state, scoring = self.state, self.state.game.scoring
        if scoring and both_passed(state) and not state.resigned and state.is_over:
            return scoring(state.board, state.dead)
        return None

    @property
    def is_mid_move(self) -> bool:
        """Whether a move has been begun on the board, and waits for another hop or a choice."""
        return is_half_made(self.state, self._route)

    def enter(self, move: MoveLike) -> None:
        """Type a move: "D4", "A1-B2" or "pass". A lone point is a click on it, or a lift."""
        self.act(self._enter, move)

    def _enter(self, move: MoveLike) -> None:
        if isinstance(move, str | tuple) and move in self.state.board.points:
            point = self._point(move)
            if self._route or point not in liftable(self.state):
                self.clicked(point)
                return
        self._move(move)

    def undo(self) -> None:
        """Take back your last move, with the opponent's answer; or the move that you have begun."""
        self.act(self._undo)

    def _undo(self) -> None:
        if not self.is_mid_move:
            self._moments.undo()
        self._route, self._motion = (), None

    def redo(self) -> None:
        self.act(self._jump, self._moments.redo)

    def reset(self) -> None:
        """Go back to the start. Undo brings the game back."""
        self.switch_to(self.start)

    def switch_to(self, state: State) -> None:
        """Start from a state of any game. Undo brings back what was on the board."""
        self.act(self._show, state, state)

    def _open(self, opened: Opened) -> None:
        self._show(opened.state, opened.start or self.start)

    def _show(self, state: State, start: State) -> None:
        moment = Moment(state.resigned_by(None), start.resigned_by(None), self.opponent)
        self._jump(self._moments.add_if_changed, moment)
        self._add_resignation(state)

    def _add_resignation(self, state: State) -> None:
        """If the state has one. It is a step of its own, so that Undo takes it back."""
        if state.resigned:
            self._moments.add(self._moments.now._replace(state=state))

    def change_rules(self, game: Game) -> None:
        """The position and its history stay, so that the same move can be tried again."""
        self.act(self._jump, self._change_this_game, lambda moment: moment.under(game))

    def _jump(self, change: Callable[..., None], *values: object) -> None:
        change(*values)
        self._route, self._motion = (), None

    def max_steps(self) -> int | None:
        return budget_for(rules_of(self.state.game), CLICK)

    def functions(self) -> list[Rule]:
        return [*rules_of(self.state.game), *self._bots.values()]

    def functions_changed(self) -> None:
        self.change_rules(self.state.game.variant())  # new states, which remember no old answer

    def clicked(self, point: Point) -> None:
        state, board = self.state, self.state.board
        if self.score:
            if not board[point]:
                raise Problem("The game is over. Click a chain to mark it dead, or alive again.")
            marked = state.with_dead(state.dead ^ board.chain(point))
            self._moments.add(Moment(marked, self.start, self.opponent))
            return
        self._require_persons_turn()
        choice = follow_click(self.state, self._route, point)
        if isinstance(choice, Move):
            self._move(choice)
        else:
            self._route, self._motion = choice, None

    def _is_waiting(self) -> bool:
        return self._moments.now.waiting and self.opponent != NOBODY

    def _require_persons_turn(self) -> None:
        if self.state.resigned:
            raise Problem("The game is over. Press Undo to play on.")
        if self._is_waiting():
            raise Problem(
                "It is the opponent's turn. Press Bot moves to ask again, or Undo. "
                "To play both sides, choose nobody as the opponent."
            )

    def _after(self, move: MoveLike) -> Moment:
        try:
            after = self.state.play(move)
        except IllegalMove:
            self._motion = repetition_by(self.state, move)
            raise
        messages.status(after)  # a rule that fails on the new position undoes the move
        self._route, self._motion = (), motion_into(after)
        return Moment(after, self.start, self.opponent)

    def _move(self, move: MoveLike) -> None:
        self._require_persons_turn()
        person = self.state.to_play
        try:
            self._moments.add(self._after(move))
        except IllegalMove as refusal:
            if refusal.reason == "undecided":  # a click can now make the choice
                path = self.state.game.referee.read(self.state, move).path
                self._route = path if choices_at(self.state, path) else ()
            raise
        self._let_the_bot_play(until=person)

    def _let_the_bot_play(self, until: Player, after_a_move: bool = True) -> None:
        """A rule may give either side several turns running."""
        for _ in range(_MOST_TURNS):
            if self.opponent == NOBODY or self.state.is_over or self.state.to_play == until:
                return
            self._moments.now = self._moments.now._replace(waiting=True)
            self._moments.now = self._bots_move()._replace(answered=after_a_move)
            self._motion = self._motion and replace(self._motion, waits=after_a_move)
            after_a_move = True

    def _bot_moves(self) -> None:
        self._moments.add_if_changed(self._moments.now._replace(waiting=True))
        self._let_the_bot_play(until=opponent_of(self.state.to_play), after_a_move=False)

    def _bots_move(self) -> Moment:
        bot, state = self._bots[self.opponent], self.state
        thinker = messages.side(state.board, state.to_play)
        verb = "are" if messages.is_plural(state.board, state.to_play) else "is"
        self.say(f"{messages.move_played(state)} {thinker} {verb} thinking.".strip())
        self.publish()
        self.say("")
        self.thought = True
        try:
            budget = self.max_steps() if is_ready_made(bot) else BOT_MOVE
            return self._after(self.guarded(bot, state, max_steps=budget).unwrap())
        except EngineError as error:
            raise Problem(f"{error} The game is kept. Press Bot moves to ask again.") from None
        except IllegalMove as refusal:
            raise Problem(f"The opponent's move was refused. {refusal}", refusal.points) from None

    def _replay(self) -> None:
        motion = motion_into(self.state)
        self._route, self._motion = (), motion and replace(motion, pace=_SLOWLY)

    def _resign(self) -> None:
        person = opponent_of(self.state.to_play) if self._is_waiting() else self.state.to_play
        self._route, self._motion = (), None
        self._add_resignation(self.state.resigned_by(person))

    def _news(self) -> list[State]:
        """The state on show. After a reply, also all since the person's own move, with that."""
        states = [self.state]
        while self._moments.now.answered and (before := states[0].previous):
            states.insert(0, before)
            if not before.is_mid_turn:
                break
        return states

    def _ask_the_rules(self) -> _Answers:
        state, closed = self.state, closed_points(self.state)
        scene = scene_of(state, closed)
        *earlier, _ = self._news()
        if earlier and state.move:
            scene = scene.marked(captured=[each.taken - state.move.path for each in earlier])
        scene = with_hints(overlaid(scene, state, self.overlays), state, self._route)
        can_pass = not state.is_over and (
            state.may_stop or state.passing in ("always", "when stuck")
        )
        status, advice = messages.status(state), self._advice(self.score, closed)
        return _Answers(scene, status, advice, state.is_over, can_pass, self.is_mid_move)

    def frame(self) -> Frame:
        state, score = self.state, self.score
        board = state.board
        asked = self.guarded(self._ask_the_rules)
        self.explain(asked.error)  # a rule that fails leaves the bare position, and Undo
        bare = _Answers(Scene(board), f"{messages.side(board, state.to_play)} to play.")
        scene, status, advice, is_over, can_pass, is_mid_move = asked.value or bare
        if self._route:
            scene = scene.marked(selected=self._route[-1])
        if score:
            status = messages.verdict(board, score.result)
            black, white = score.territory["X"], score.territory["O"]
            scene = replace(scene, marks={}).marked(
                dead=state.dead, black_territory=black, white_territory=white
            )
        places = state.may_place and not is_over and not self._route
        return Frame(
            [replace(scene, motion=self._motion, ghost=state.to_play if places else None)],
            status,
            f"{self.title} {counts(state)}".strip(),
            self._controls(can_pass, is_over, is_mid_move),
            advice,
            move_list(state),
            download=self.saver.download(state),
        )

    def _advice(self, score: Score | None, closed: dict[Point, str]) -> str:
        state, board = self.state, self.state.board
        if score:
            recorded = state.game.details.properties
            result = f"The record's result is {recorded['RE'][:30]}. " if recorded.get("RE") else ""
            return (
                "Both sides passed. Click chains to mark them dead. "
                f"White's points include {komi_of(state.game):g} komi. "
                f"{result}{how_it_counts(recorded.get('RU', ''))}"
            ).strip()
        if state.resigned:
            return ""
        if choices_at(state, self._route):
            return "Choose what to capture: click a piece with a ring, or your own piece to let go."
        if self._route:
            more = (
                "The move goes on. "
                if len(self._route) > 1
                else f"{board.name(self._route[0])} is selected. "
            )
            may_lift = len(self._route) == 1 and self._route[0] in liftable(state)
            again = "lift it" if may_lift else "let go"
            return f"{more}Click a green dot, or the piece again to {again}."
        parts = [messages.move_played(each) for each in self._news()]
        parts += [f"{board.name(p)} is closed by {rule}." for p, rule in closed.items()]
        if state.passing == "when stuck" and any(m.is_pass for m in state.legal_moves()):
            parts.append(f"{messages.has(board, state.to_play)} no move. Press Pass.")
        if state.may_stop:
            parts.append("The turn may go on. Move again, or press Pass to stop.")
        advice = " ".join(filter(None, parts)) or ("" if state.is_over else how_to_move(state))
        if covered := hidden(self.overlays):
            advice += f" Hidden under another overlay: {', '.join(covered)}."
        return advice

    def _controls(self, can_pass: bool, is_over: bool, is_mid_move: bool) -> list[list[Control]]:
        moments, state = self._moments, self.state
        buttons = [button("Undo", self.undo, moments.past or is_mid_move, group=Group.UNDO)]
        if state.game.passing != "never":
            buttons.append(
                button("Pass", lambda: self.enter("pass"), can_pass, group=Group.GIVE_UP)
            )
        rare = [
            button("Redo", self.redo, moments.future, group=Group.REDO),
            button("Replay", self._replay, state.move and state.move.path, group=Group.REPLAY),
            button("Reset", self.reset, group=Group.REPLAY),
        ]
        if state.game.scoring or self.opponent != NOBODY:
            rare.append(button("Resign", self._resign, not is_over, group=Group.GIVE_UP))
        example = "such as B1-B2, then Enter" if state.may_move else "such as B2, then Enter"
        typing = [Control("entry", "Move", self.enter, None, [example], group=Group.TYPING)]

        def choose(name: str) -> None:
            self.opponent = name

        names, can_move = [NOBODY, *self._bots], self.opponent != NOBODY and not is_over
        bot_row = [
            Control("menu", "Opponent", choose, self.opponent, names, group=Group.BOT),
            button("Bot moves", self._bot_moves, can_move, group=Group.BOT),
        ]
        saving = [
            replace(each, group=Group.SAVING)
            for each in self.saver.controls(state, self.start.game)
        ]
        return [buttons + quiet(rare), quiet(bot_row), quiet(typing + saving)]


def _bot_name(bot: object) -> str:
    ours = type(bot).__module__ == bots.__name__
    return f"your {type(bot).__name__}" if ours else getattr(bot, "__name__", None) or repr(bot)
