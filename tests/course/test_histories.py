"""The exercises whose answer depends on a whole game."""

import random
from itertools import pairwise

import pytest

from capture_tutorial import Board, games
from capture_tutorial.checker.attempt import Trial, attempt, expected
from capture_tutorial.checker.exercise import Mistake
from capture_tutorial.checker.verdict import Check
from capture_tutorial.core.move import IllegalMove
from capture_tutorial.course import COURSE
from capture_tutorial.course.asked.go_games import whole_games
from capture_tutorial.sampling.ko_fights import ban_questions

from .referees import RIGHT, SCANNING
from .test_exercises import mutants

KO, SUPERKO, PLAY_GO = ALL = [COURSE.exercises[name] for name in ("ko", "superko", "play_go")]
each_exercise = pytest.mark.parametrize("exercise", ALL, ids=lambda exercise: exercise.name)


def edited(exercise, *edits, source=None):
    return exercise.compiled(Mistake("", *edits).applied_to(source or exercise.solution))


def first_failure(exercise, function, calls=None):
    """Unguarded, for speed: none of these functions loops."""
    for call in calls or exercise.calls:
        if not attempt(exercise, function, call).same_as(expected(exercise, call)):
            return call
    return None


def shrunk(exercise, function):
    return exercise.calls.shrunk(first_failure(exercise, function), Trial(exercise, function).fails)


def by_our_engine(size, moves):
    """The last state, and what became of each move."""
    state, fates = games.go(size).start(), []
    for move in moves:
        try:
            state = state.play(move)
            fates.append("pass" if move == "pass" else "stone")
        except IllegalMove as refusal:
            fates.append(refusal.reason)
    return state, fates


def has_two_passes(size, moves):
    played = [fate for fate in by_our_engine(size, moves)[1] if fate in ("pass", "stone")]
    return ("pass", "pass") in pairwise(played)


def cycle_length(after):
    boards = [state.board for state in after.history()][::-1]
    return boards.index(after.board, 1) if after.board in boards[1:] else 0


@each_exercise
def test_the_starter_is_not_attempted(exercise):
    assert exercise.starter.startswith(f"def {exercise.name}(")
    assert Check(exercise, exercise.compiled(exercise.starter)).verdict().status == "not attempted"


@pytest.mark.slow
@each_exercise
def test_the_solution_and_other_right_answers_pass(exercise):
    for source in [exercise.solution, *RIGHT[exercise.name]]:
        verdict = Check(exercise, exercise.compiled(source)).verdict()
        assert verdict.status == "passed", (source, verdict)


@pytest.mark.parametrize(("ban", "rule"), [(KO, "simple"), (SUPERKO, "positional")])
def test_a_ban_refuses_what_our_engine_refuses_and_nothing_before_it(ban, rule):
    for call in ban.calls:
        start, *middle, after = ban.calls.given(call)[0].history()
        state = games.go(ko=rule).start(start.board, start.to_play)
        for earlier in middle:
            state = state.play(earlier.move)
        assert not after.move.is_pass
        assert ban.calls.right_answer(call) == (after.move not in state.legal_moves())


@pytest.mark.parametrize("ban", [KO, SUPERKO], ids=["ko", "superko"])
def test_a_ban_is_asked_about_every_kind_of_history(ban):
    states = [ban.calls.given(call)[0] for call in ban.calls]
    lengths = set(map(cycle_length, states))
    assert {0, 2, 3, 5, 6, 10, 14, 22} <= lengths and max(lengths) > 300
    assert {2, 3, 6, 22} <= {s.number for s in states if s.board == s.history()[0].board}
    assert any(s.number == 1 for s in states)
    assert any(s.number > 1 and s.previous.move.is_pass for s in states)
    assert any(cycle_length(s) == 2 and s.board.rows == 19 for s in states)
    retakes = {
        (len(s.previous.taken), len(s.taken)) for s in states if s.move.end in s.previous.taken
    }
    assert {(1, 1), (1, 3), (2, 1)} <= retakes


def test_play_go_agrees_with_our_engine_and_no_game_has_two_passes_in_a_row():
    fates = set()
    for size, moves in map(PLAY_GO.calls.given, PLAY_GO.calls):
        state, found = by_our_engine(size, moves)
        assert PLAY_GO.reference(size, moves) == state.board.lines()
        assert not has_two_passes(size, moves)
        fates |= set(pairwise(found))
    assert {("occupied", "ko"), ("suicide", "ko"), ("ko", "ko"), ("ko", "pass")} <= fates
    assert {board.rows for board, _ in PLAY_GO.calls} == set(range(1, 26))


@pytest.mark.slow
def test_play_go_agrees_with_gnu_go(gnugo):
    ask, compared = gnugo(), 0
    for board, (moves,) in PLAY_GO.calls:
        if not 2 <= board.rows <= 19:
            continue
        ask(f"boardsize {board.rows}")
        ask("clear_board")
        mover, other = "black", "white"
        for move in moves:
            name = move if move == "pass" else board.name(move)
            if move == "pass" or ask(f"is_legal {mover} {name}") == "1":
                ask(f"play {mover} {name}")
                mover, other = other, mover
        theirs = board.put(ask("list_stones black").split(), "X")
        theirs = theirs.put(ask("list_stones white").split(), "O")
        assert PLAY_GO.reference(board.rows, list(moves)) == theirs.lines()
        compared += 1
    assert compared > 150


NO_KO = "if after == earlier:", "if False:"
NO_SUICIDE = "if not can_breathe(after, whole_chain(after, move)):", "if False:"
NO_CAPTURES = "if not can_breathe(after, chain):", "if False:"
OWN_CHAIN_LIFTED = (
    f"{NO_SUICIDE[0]}\n                continue",
    f"{NO_SUICIDE[0]}\n                after.update(dict.fromkeys(whole_chain(after, move), '.'))",
)


@pytest.mark.parametrize(
    ("edits", "passed"),
    [
        ((*NO_KO, *NO_SUICIDE, *NO_CAPTURES), ["turns"]),
        ((*NO_KO, *NO_SUICIDE), ["turns", "captures"]),
        ((*NO_KO, *OWN_CHAIN_LIFTED), ["turns", "captures"]),
        (NO_KO, ["turns", "captures", "suicide"]),
    ],
)
def test_a_referee_with_only_the_earlier_ideas_passes_just_the_earlier_stages(edits, passed):
    function, stages = edited(PLAY_GO, *edits), PLAY_GO.calls.stages
    assert list(stages) == ["turns", "captures", "suicide", "ko"]
    assert [name for name in stages if not first_failure(PLAY_GO, function, stages[name])] == passed


@pytest.mark.parametrize(
    ("words", "stage"),
    [
        ("after a pass", "turns"),
        ("played on an occupied point", "turns"),
        ("turn on after a move on an occupied point", "turns"),
        ("only the first chain", "captures"),
        ("each enemy stone alone", "captures"),
        ("before the captured stones are lifted", "suicide"),
        ("turn on after a suicide", "suicide"),
        ("snapback", "ko"),
        ("superko", "ko"),
    ],
)
def test_a_mistake_first_shows_in_the_stage_that_it_belongs_to(words, stage):
    (mistake,) = [each for each in PLAY_GO.mistakes if words in each.message]
    assert first_failure(PLAY_GO, mistaken(PLAY_GO, mistake)) in PLAY_GO.calls.stages[stage]


def mistaken(exercise, mistake):
    return exercise.compiled(mistake.applied_to(exercise.solution))


@pytest.mark.sweep
@each_exercise
def test_each_known_mistake_shows_in_a_short_game_and_is_like_no_other(exercise):
    functions = [mistaken(exercise, mistake) for mistake in exercise.mistakes]
    for function in functions:
        board, arguments = shrunk(exercise, function)
        moves = arguments[0] if exercise is PLAY_GO else arguments[1]
        assert 3 <= board.rows <= 5 and 3 <= board.cols <= 5
        assert len(moves) <= (14 if exercise is PLAY_GO else 3)
        assert exercise is not PLAY_GO or not has_two_passes(board.rows, moves)
    answers = [tuple(attempt(exercise, f, c)[:2] for c in exercise.calls) for f in functions]
    assert len(set(answers)) == len(functions)


@pytest.mark.slow
@each_exercise
def test_a_known_mistake_fails_under_its_own_name(exercise):
    """A whole check of a referee takes a second, so only every fifth of its mistakes is tried."""
    for mistake in exercise.mistakes[:: 5 if exercise is PLAY_GO else 1]:
        verdict = Check(exercise, mistaken(exercise, mistake)).verdict()
        assert (verdict.status, verdict.finding.cause) == ("failed", mistake.message)


@pytest.mark.parametrize("back", [3, 6, 10, 20, 50, 100])
def test_a_superko_that_looks_only_so_far_back_fails(back):
    loop = f"while earlier and after.number - earlier.number <= {back}:"
    assert first_failure(SUPERKO, edited(SUPERKO, "while earlier:", loop))


@pytest.mark.parametrize(
    "test",
    [
        "len(after.board.pieces()) == len(earlier.board.pieces())",
        "after.board.pieces('X') == earlier.board.pieces('X')",
        "after.board.pieces(after.to_play) == earlier.board.pieces(after.to_play)",
        "len(after.taken) == len(after.previous.taken) == 1",
        "after.taken and after.move.end in after.previous.taken",
        "len(after.taken) == 1 and after.move.end in after.previous.taken",
        "len(after.taken) == 1 and after.previous.move.end in after.taken",
        "after.board == earlier.board and earlier.previous",
        "after.board == earlier.board and after.to_play == 'X'",
        "after.board is earlier.board",
    ],
)
@pytest.mark.parametrize("ban", [KO, SUPERKO], ids=["ko", "superko"])
def test_a_ban_that_does_not_compare_whole_boards_fails(ban, test):
    assert first_failure(ban, edited(ban, "after.board == earlier.board", test))


@pytest.mark.parametrize(
    "edits",
    [
        ("me, you, closed = you, me, None", "me, you = you, me"),
        ("lonely and len(taken) == 1", "len(taken) == 1"),
        ("lonely and len(taken) == 1", "lonely and taken"),
        ("len(taken) == 1 else None", "len(taken) == 1 else closed"),
        ("if move == closed:\n", "if move == closed:\n            closed = None\n"),
        ('!= ".":\n', '!= ".":\n            closed = None\n'),
        ("if dead(grid, me):\n", "if dead(grid, me):\n            closed = None\n"),
        ('grid[r][c] != ".":', "grid[r][c] == you:"),
        ('grid[r][c] != ".":', "grid[r][c] == me:"),
        ("0 <= r <", "-1 <= r <"),
        ("c < len(grid))", "c < min(len(grid), 13))"),
        ("in taken:", "in taken[:3]:"),
        ("in taken:", "in taken[:30]:"),
        ("if dead(grid, me):", "if lonely and not taken:"),
        ("if dead(grid, me):", "if dead(grid, me) or lonely:"),
    ],
    ids=lambda edits: edits[1],
)
def test_a_slip_in_a_referee_of_another_design_fails(edits):
    short_first = sorted(PLAY_GO.calls, key=lambda call: call[0].rows * len(call[1][0]))
    assert first_failure(PLAY_GO, edited(PLAY_GO, *edits, source=SCANNING), short_first)


@pytest.mark.sweep
@each_exercise
def test_a_mutant_that_passes_is_right_on_games_of_another_seed(exercise):
    if exercise is PLAY_GO:
        others = [
            (record.board, (tuple(path[0] if path else "pass" for path in record.paths),))
            for records in whole_games("others").values()
            for record in records
        ]
    else:
        others = [(each.board, each[1:]) for each in ban_questions(exercise.calls.right, "others")]
    sources, survivors = list(mutants(exercise.solution)), 0
    calls = random.Random(0).sample(exercise.calls.all, len(exercise.calls.all))
    for source in sources:
        function = exercise.compiled(source)
        if all(
            attempt(exercise, function, call).same_as(expected(exercise, call)) for call in calls
        ):
            survivors += 1
            assert not first_failure(exercise, function, others), source
    assert survivors < len(sources) / 4


@pytest.mark.parametrize(
    "value",
    [None, "X..\n...\n...", [list("X..")] * 3, ["X . ."] * 3, ["X.."] * 2, ["B.."] * 3, Board(3)],
    ids=str,
)
def test_rows_of_another_shape_get_a_plain_message(value):
    outcome = attempt(PLAY_GO, lambda size, moves: value, (Board(3), (((0, 0),),)))
    assert outcome.accident and "one string for each row" in outcome.message


def test_a_ban_that_returns_a_board_gets_a_plain_message():
    outcome = attempt(KO, lambda after: after.board, KO.calls.all[0])
    assert "It should return a message to refuse the move, or None" in outcome.message


@each_exercise
def test_the_call_can_be_pasted(exercise):
    call = exercise.calls.all[-1] if exercise is PLAY_GO else exercise.calls.all[100]
    given = []
    exec(
        exercise.calls.call_text(call), {"games": games, exercise.name: lambda *a: given.append(a)}
    )
    assert repr(given) == repr([exercise.calls.given(call)])


def test_the_story_of_a_missed_ko_shows_the_take_and_the_retake():
    call = shrunk(KO, edited(KO, "earlier and", "False and"))
    start, take, refused = KO.calls.story(call)
    difference = KO.calls.difference(call, False)
    assert start.board == difference.scene.board != refused.board == take.board
    assert refused.marks["forbidden"] == difference.scene.marks["last"] == take.marks["captured"]
    assert difference.sentence.endswith("brings back the board as it was at the start.")


def test_a_referees_board_is_marked_where_it_differs():
    call = Board(3, look="go"), (((0, 1), (0, 0), (0, 0), (1, 0)),)
    assert "skipped, because the point is occupied" in PLAY_GO.calls.story(call)[3].caption
    difference = PLAY_GO.calls.difference(call, ("OX.", "X..", "..."))
    assert difference.scene.marks["extra"] == {(0, 0)} and difference.stage == "captures"
    assert difference.sentence == "Move 4, Black's A2, captures A3, which you left on the board."


@pytest.mark.parametrize(
    "edit",
    [
        ("                to_do.append(near)\n", ""),
        ("to_do.append(near)", "to_do = [near]"),
        ("near not in chain:", "near not in chain and len(chain) < 4:"),
        ("near not in chain:", "near not in chain and near > point:"),
        ("near not in chain:", "near not in chain and near[0] == point[0]:"),
    ],
)
def test_captures_are_not_done_with_a_broken_flood_fill(edit):
    function = edited(PLAY_GO, *edit, *NO_KO, *NO_SUICIDE)
    assert first_failure(PLAY_GO, function, PLAY_GO.calls.stages["captures"])


@pytest.mark.parametrize(("ban", "point"), [(KO, "B3"), (SUPERKO, "D2")])
def test_a_bans_board_opens_on_the_move_to_refuse(ban, point):
    table, lax = ban.calls.own_board(ban.reference, ""), ban.calls.own_board(lambda after: None, "")
    table.click(point)
    lax.click(point)
    assert not table.state.board[point] and lax.state.board[point]


def press(panel, label, *values):
    (control,) = [c for row in panel.current().controls for c in row if c.label == label]
    panel.act(control.action, *values)


def test_the_board_obeys_the_referee_alone():
    right, lax = (
        PLAY_GO.calls.own_board(PLAY_GO.reference, ""),
        PLAY_GO.calls.own_board(edited(PLAY_GO, *NO_CAPTURES), ""),
    )
    for point in ["A2", "A1", "B1"]:
        right.click(point)
        lax.click(point)
    assert (right.board["A1"], lax.board["A1"]) == (None, "O")
    right.click("A1")
    assert right.message == "A1 changed nothing on the board."
    press(right, "Undo")
    press(right, "Undo")
    assert right.board["A1"] == "O"
    press(right, "Reset")
    assert not right.moves and not right.board.pieces()
    press(right, "Size", 5)
    assert right.board == Board(5)


def test_the_board_sends_no_second_pass_even_after_a_skipped_move():
    panel = PLAY_GO.calls.own_board(PLAY_GO.reference, "")
    panel.click("A1")
    press(panel, "Pass")
    panel.click("A1")
    press(panel, "Pass")
    assert "Two passes" in panel.message and panel.moves.count("pass") == 1
    panel.click("B1")
    press(panel, "Pass")
    assert panel.board["B1"] == "X" and panel.moves.count("pass") == 2


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("if moves: 1 / 0", "ZeroDivisionError"),
        ("if moves: return 7", "returned 7"),
        pytest.param("while moves: size += 0", "stopped", marks=pytest.mark.slow),
    ],
)
def test_the_board_shows_an_accident_and_keeps_its_position(line, words):
    panel = PLAY_GO.calls.own_board(
        edited(PLAY_GO, "    earlier = None", f"    {line}\n    earlier = None"), ""
    )
    panel.click("A1")
    assert words in panel.message and not panel.moves


def test_the_board_is_redrawn_when_a_helper_is_changed():
    function = PLAY_GO.compiled(PLAY_GO.solution)
    panel = PLAY_GO.calls.own_board(function, "")
    for point in ["A2", "A1", "B1"]:
        panel.click(point)
    exec("def can_breathe(board, chain): return True", function.__globals__)
    panel.after_a_cell()
    assert panel.current().scenes[0].board["A1"] == "O"


def test_the_referees_board_asks_the_referee_whose_turn_it_is():
    board = PLAY_GO.calls.own_board(PLAY_GO.reference, "")
    assert board.current().status == "Black to play."
    board.click("E5")
    board.click("E5")
    assert board.current().status == "White to play."
