"""Lesson 15: teach a bot to capture."""

from .. import games
from ..checker.exercise import Mistake
from ..checker.task import Function
from ..core.move import Move
from ..core.players import PLAYERS, Player, opponent
from ..core.state import State
from ..puzzles.goals import Take
from ..puzzles.puzzle import Puzzle
from ..syllabus.course import Lesson, Position
from .asked.thinking import MoveCalls, ThinkingCalls
from .ours import our_exercise

_TRAP = ".O..../....../.O..../..X.../.O...X/..X..."
_OFFER = "....../....../.O..../....../.X..../..X..."
_GOES_AGAIN = "XO.O..O"  # for the game of hops
_CHECKERS = games.checkers()


def score(state: State, player: Player) -> int:
    if state.winner:
        return 100 if state.winner == player else -100
    return len(state.board.pieces(player)) - len(state.board.pieces(opponent(player)))


def _first_listed(function: Function, state: State) -> Move:
    move: Move = next(iter(function(state)), state.legal_moves()[0])
    return move


def _best_by(function: Function, state: State, *depth: int) -> Move:
    moves = state.legal_moves()
    return max(moves, key=lambda move: function(state.play(move), state.to_play, *depth))


_ALWAYS_BEST = Mistake(
    "You always take the highest score, as if the opponent were on the player's side.",
    "min(",
    "max(",
)
_ALWAYS_WORST = Mistake(
    "You always take the lowest score, even when it is the player who chooses.", "max(", "min("
)
_BACKWARDS = Mistake(
    "You let each side choose what is worst for itself.", "to_play == player", "to_play != player"
)

EXERCISES = [
    our_exercise(
        """
            def best_grabs(state):
                me = state.to_play
                best = -100
                for move in state.legal_moves():
                    best = max(best, score(state.play(move), me))
                moves = []
                for move in state.legal_moves():
                    if score(state.play(move), me) == best:
                        moves.append(move)
                return moves
        """,
        why="One loop finds the highest score, and another keeps the moves that reach it.",
        hints=[
            "score(state.play(move), state.to_play) says how good one move is.",
            "Use two loops over state.legal_moves(). The first finds the highest score after a "
            "move, and the second keeps every move that has that score.",
            "The highest score may be below 0, so begin with -100.",
        ],
        mistakes=[
            Mistake("You find no move when the mover is still behind after it.", "-100", "0"),
            Mistake("You return only one of the best moves.", "return moves", "return moves[:1]"),
            Mistake(
                "You choose the moves that are best for the other side.",
                "me = state.to_play",
                "me = opponent(state.to_play)",
            ),
            Mistake(
                "You score each move for the side that plays next, and not for its mover.",
                "score(state.play(move), me)",
                "score(state.play(move), state.play(move).to_play)",
            ),
            Mistake("You return every legal move.", "== best", "<= best"),
        ],
        calls=MoveCalls(answer="value", bot=_first_listed),
        positions=[_TRAP],
        rule=True,
    ),
    our_exercise(
        """
            def one_ahead(state, player):
                if state.is_over:
                    return score(state, player)
                scores = []
                for move in state.legal_moves():
                    scores.append(score(state.play(move), player))
                if state.to_play == player:
                    return max(scores)
                return min(scores)
        """,
        why="Every score is the player's. They pick the highest, and the opponent the lowest.",
        hints=[
            "Make a list of score(state.play(move), player), for every legal move.",
            "Of the scores after each move, return the highest if state.to_play is player, and "
            "the lowest if not.",
            "A game that is over has no moves, and max and min cannot take an empty list.",
        ],
        mistakes=[
            _ALWAYS_BEST,
            _ALWAYS_WORST,
            _BACKWARDS,
            Mistake("You look for a move in a game that is over.", "state.is_over", "False"),
            Mistake("You look for a move in a game that is drawn.", "is_over", "winner"),
        ],
        calls=ThinkingCalls(
            answer="number", others=lambda: [(player,) for player in PLAYERS], bot=_best_by
        ),
        positions=[_TRAP],
        rule=True,
    ),
    our_exercise(
        """
            def look_ahead(state, player, depth):
                if depth == 0 or state.is_over:
                    return score(state, player)
                scores = []
                for move in state.legal_moves():
                    scores.append(look_ahead(state.play(move), player, depth - 1))
                if state.to_play == player:
                    return max(scores)
                return min(scores)
        """,
        why="It is one_ahead, but it asks itself about each new state, with one move fewer to go.",
        hints=[
            "Begin with a copy of your one_ahead. Only two lines have to change.",
            "Return the plain score if depth is 0 or the game is over. Otherwise judge each move "
            "by look_ahead(state.play(move), player, depth - 1).",
            "The calls end only if each passes on depth - 1, and one with a depth of 0 makes no "
            "call. player stays the same in all of them.",
        ],
        mistakes=[
            _ALWAYS_BEST,
            _BACKWARDS,
            Mistake("You never look more than one move ahead.", "depth - 1", "0"),
            Mistake("You look one move too far.", "depth == 0", "depth < 0"),
            Mistake("You look for a move in a game that is over.", " or state.is_over", ""),
        ],
        calls=ThinkingCalls(
            answer="number",
            others=lambda: [(player, depth) for depth in range(4) for player in PLAYERS],
            bot=lambda function, state: _best_by(function, state, 2),
        ),
        positions=[_TRAP, _GOES_AGAIN, _OFFER],
        rule=True,
    ),
    our_exercise(
        """
            def safe_moves(state):
                safe = []
                for move in state.legal_moves():
                    after = state.play(move)
                    in_danger = False
                    for reply in after.legal_moves():
                        if after.to_play != state.to_play and after.play(reply).taken:
                            in_danger = True
                    if not in_danger:
                        safe.append(move)
                return safe
        """,
        why="The next move is a reply only if it is the other side's.",
        hints=[
            "In some games a capture earns another move. Whose move is `reply` then?",
            "A capture is a danger only if after.to_play is not state.to_play.",
        ],
        mistakes=[
            Mistake(
                "You count a capture as a danger even when it is the mover's own.",
                "after.to_play != state.to_play and ",
                "",
            ),
            Mistake("You return the moves that are not safe.", "not in_danger", "in_danger"),
            Mistake("You call every move safe.", "in_danger = True", "pass"),
        ],
        calls=MoveCalls(answer="value", bot=_first_listed),
        positions=[_TRAP],
        bug_hunt=True,
    ),
]

PUZZLES = [
    Puzzle(
        "grab-the-most",
        _TRAP,
        Take(count=2),
        "Capture two pieces with one move.",
        "A piece that has hopped goes on hopping while it can.",
        game=_CHECKERS,
    ),
    Puzzle(
        "grab-and-keep",
        _TRAP,
        Take(safely=True),
        "The same board. Capture so that Blue cannot capture back.",
        "Taking two would have lost two. Taking one loses none.",
        game=_CHECKERS,
    ),
    Puzzle(
        "give-one-away",
        _OFFER,
        Take(within=2),
        "Blue must capture if it can. Use that to take its piece. You have two moves.",
        "The first move lost a piece, and the second won the game.",
        game=_CHECKERS,
    ),
]

LESSON = Lesson(
    15,
    "Teach a bot to capture",
    exercises=EXERCISES,
    puzzles=PUZZLES,
    positions=[
        Position(
            "One or two?", "Checkers", _TRAP, "Red can take one piece, or two. Which is better?"
        )
    ],
    helpers=[score],
    extra=["safe_moves"],
    notebook="15_teach_a_bot.ipynb",
)
