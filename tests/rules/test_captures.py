import pytest

from capture_tutorial import Board, games

from ..positions import after, names, refusal


def outcome(game, diagram, move):
    state = game.start(diagram.replace("/", "\n")).play(move)
    return state.board.to_text().replace(" ", "").replace("\n", "/"), state.captured["X"]


@pytest.mark.parametrize(
    ("game", "diagram", "move", "expected"),
    [
        pytest.param(games.simple(), ".O/X.", "A1-B2", (".X/..", 1), id="simple, diagonal"),
        pytest.param(games.hop(), ".../.O./X..", "A1-C3", ("..X/.../...", 1), id="hop, diagonal"),
        pytest.param(games.hop(), ".O/X.", "A1-B1", (".O/.X", 0), id="a step hops nothing"),
        pytest.param(games.surround(), "XOO./...X", "D1-D2", ("XXXX/....", 2), id="a line"),
        pytest.param(games.surround(), "X.O./...X", "D1-D2", ("X.OX/....", 0), id="a gap"),
        pytest.param(games.surround(), "O.O/.X.", "B1-B2", ("OXO/...", 0), id="between is safe"),
        pytest.param(
            games.surround(), "..X/.O./.X.", "B1-A1", ("..X/.O./X..", 0), id="no diagonal"
        ),
        pytest.param(
            games.surround(True), "..X/.O./.X.", "B1-A1", ("..X/.X./X..", 1), id="diagonal"
        ),
        pytest.param(
            games.surround(), "XO./.OX/.X.", "C2-C3", ("XXX/.O./.X.", 1), id="no chain reaction"
        ),
        pytest.param(
            games.full_surround(), "XXX./XO.X/XXX.", "D2-C2", ("XXX./XXX./XXX.", 1), id="full ring"
        ),
        pytest.param(
            games.full_surround(), "OX./X.X", "C1-B1", ("OX./XX.", 0), id="corner is safe"
        ),
        pytest.param(
            games.full_surround(True), "OX./X.X", "C1-B1", ("XX./XX.", 1), id="edge as wall"
        ),
    ],
)
def test_worked_diagrams(game, diagram, move, expected):
    assert outcome(game, diagram, move) == expected


def test_you_cannot_hop_a_friend_or_land_on_a_piece():
    assert names(games.hop().start("OOXX.").legal_moves()) == ["D1-E1"]


def test_reversi_passes_only_when_stuck_and_ends_when_both_are():
    state = games.reversi().start("XO.\n...\nXO.").play("C3")
    assert names(state.legal_moves()) == ["pass"]
    assert after(state, "pass C1").result == ("X", "6 pieces to 0")


def test_a_jump_is_forced_and_must_be_finished():
    state = games.checkers().start(".....\n...O.\n.....\n.O...\nX...X")
    assert names(state.legal_moves()) == ["A1-C3-E5"]
    assert refusal(state, "E1-D2").reason == "must_capture"
    assert refusal(state, "A1-C3").reason == "unfinished"


def test_crowning_ends_the_turn():
    state = games.checkers().start(".....\n.O.O.\nX....").play("A1-C3")
    assert (state.board, state.to_play) == (Board.from_text("..K..\n...O.\n....."), "O")


def test_a_king_may_jump_in_a_circle():
    state = games.checkers().start(".....\n.O.O.\n.....\n.O.O.\n..K..").play("C1-A3-C5-E3-C1")
    assert state.captured["X"] == 4 and state.board["C1"] == "K"


def test_in_checkers_a_mans_move_restarts_the_count_of_quiet_moves():
    state = games.checkers(2).start(".Q....\n......\n......\n......\n......\nK...X.")
    assert state.play("A1-B2").play("B6-C5").result.winner is None
    state = state.play("E1-F2").play("B6-C5")
    assert not state.is_over and state.play("A1-B2").is_over


@pytest.mark.parametrize("text", ["A1xC3xE5", "a1 x c3 x e5", "A1×C3×E5", "A1:C3:E5"])
def test_a_capture_may_be_typed_with_an_x(text):
    state = games.checkers().start(".....\n...O.\n.....\n.O...\nX...X")
    assert state.play(text).taken == {"B2", "D4"}


def test_the_column_x_is_still_a_column():
    state = games.simple().start(Board(25).put("X1", "X").put("X2", "O"))
    assert {str(state.play(text).move) for text in ("x1x2", "X1xX2", "x1 x2")} == {"X1-X2"}
