import json
import random

import pytest
from sgfmill import sgf as sgfmill_sgf
from sgfmill import sgf_moves

from capture_tutorial import Board, bots, games, sgf
from capture_tutorial.formats.sgf.summary import as_json

from ..positions import KO, after
from ..programs import SHARED, needs_shared


def final(record):
    return "/".join(as_json(sgf.loads(record))["final"])


@needs_shared
def test_every_real_record_replays_to_its_result():
    expected = json.loads((SHARED / "sgf/expected.json").read_text())
    assert expected
    for name, wanted in expected.items():
        record = sgf.load(SHARED / "sgf" / name)
        got = as_json(record)
        assert got == {key: wanted[key] for key in got} and len(got) == 6, name
        assert not record.warnings, name


@pytest.mark.parametrize(
    "text",
    [
        "(;SZ[3:2];B[aa];W[cb])",
        "From: a mail (with brackets; and more)\r\n\r\n( ;SZ[3:2]\r\n ;B [aa] ;W[cb]) the end",
        "(SZ[3:2];B[aa]W[cb])",
        "(;SiZe[3:2];Black[aa];White[cb])",
        "(;SZ[3:2](;B[aa](;W[cb])(;W[bb])))(;SZ[9])",
        "(;SZ[3:2];B[aa];W[tt];B[];W[cb])",
        "(;SZ[3:2]AB[cb:aa];AE[ba:cb][ab]AW[cb])",
        r"(;SZ[3:2]C[a \] ;B[bb\] and \\];B[aa];W[cb])",
    ],
)
def test_the_ways_that_programs_write_one_game(text):
    assert final(text) == "X../..O"


def test_each_variation_starts_from_its_fork():
    record = sgf.loads("(;SZ[3:2];B[aa](;W[cb])(;W[bb]C[closer];B[ca](;W[ab])(;W[ba])))")
    main, other = record.steps[1].variations
    assert main is record.steps[2] and main.variations == []
    assert other.comment == "closer"
    assert [str(step.move) for step in other.onwards()] == ["B1", "C2", "A1"]
    assert other.onwards()[-1].state.board == Board.from_text("X.X\nOO.")


@pytest.mark.parametrize(
    ("name", "encoding", "declared"),
    [
        ("Zoë 碁", "utf-8", ""),
        ("Zoë 碁", "utf-8", "CA[ISO-8859-1]"),
        ("Zoë 碁", "utf-8-sig", ""),
        ("Zoë 碁", "utf-16", "CA[UTF-8]"),
        ("Zoë 碁", "utf-16-be", ""),
        ("café", "latin-1", ""),
        ("café", "latin-1", "CA[no-such-thing]"),
        ("café", "latin-1", "CA[hex]"),
        ("囲碁の表", "shift_jis", "CA[Shift_JIS]"),  # the last byte is a backslash
        ("これは黒の番です。白の石を取ってください", "shift_jis", ""),
        ("这是一个围棋的问题，黑先白死", "gbk", ""),
        ("바둑은 두 사람이 하는 놀이입니다", "euc-kr", "CA[UTF-8]"),
    ],
)
def test_encodings(name, encoding, declared):
    record = sgf.loads(f"(;{declared}SZ[2]PB[{name}];B[aa])".encode(encoding))
    assert record.info["black"] == name and record.steps[-1].state.board["A2"] == "X"


def test_illegal_moves_are_played_and_flagged():
    ko = sgf.loads("(;SZ[4:3]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb];W[bb])").steps[-1]
    assert (ko.illegal.reason, ko.repeats, ko.state.board) == ("ko", True, Board.from_text(KO))
    suicide = sgf.loads("(;SZ[3:1]AW[ba];B[aa])").steps[-1]
    assert (suicide.illegal.reason, suicide.state.captured) == ("suicide", {"X": 0, "O": 1})
    occupied = sgf.loads("(;SZ[3:1];B[aa];W[aa])").steps[-1]
    assert (occupied.illegal.reason, occupied.state.board["A1"]) == ("occupied", "O")


def test_a_file_cut_anywhere_gives_the_moves_before_the_cut():
    text = "(;SZ[5]C[a\\]b];B[aa]C[é];W[bb](;B[cc])(;B[dd]))".encode()
    for cut in range(2, len(text)):
        record = sgf.loads(text[:cut])
        assert "cut off at line 1" in record.warnings[0]
        whole = sum(move in text[:cut] for move in (b"B[aa]", b"W[bb]", b"B[cc]"))
        assert record.steps[-1].state.number == whole


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("hello", "not an SGF record"),
        ("(;SZ[9]\n\n;B[zz])", r"line 3, column 2, B\[zz\]"),
        ("(;SZ[9];B[aa][bb])", "more than one point"),
        ("(;SZ[9];b[aa])", "must be written B"),
        ("(;SZ[26])", "25×25"),
        ("(;SZ[26]" + ";B[aa]" * 30_000 + "?", "25×25"),
        ("(;SZ[big])", "not a board size"),
        ("(;GM[2])", "another game"),
        (" " * (16 * 2**20 + 1), "16 MB"),
    ],
    ids=range(9),
)
def test_anything_else_gets_a_message_with_the_place(text, words):
    with pytest.raises(sgf.SgfError, match=words):
        sgf.loads(text)


def test_moves_after_a_stray_bracket_are_not_lost_in_silence():
    assert "outside any game" in sgf.loads("(;SZ[9];B[aa]);W[bb])").warnings[0]


@pytest.mark.slow
def test_damaged_records_raise_nothing_but_sgf_error():
    rng, read = random.Random(0), 0
    for _ in range(3000):
        data = bytearray(b"(;CA[UTF-8]SZ[5]KM[6.5]AB[aa:bb]PL[W]C[x\\]];W[cc](;B[cd];W[])(;B[dd]))")
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(len(data))] = rng.choice(b"()[];:\\ABWaz09 \xe9\x00")
        try:
            read += bool(as_json(sgf.loads(bytes(data))))
        except sgf.SgfError:
            pass
    assert read > 300


@pytest.mark.slow
def test_a_new_nesting_level_for_each_of_ten_thousand_moves():
    moves = "(;B[cb](;W[bb]" * 5000
    record = sgf.loads(
        f"(;SZ[4:3]AB[ba][ab][bc]AW[ca][bb][db][cc]{moves}{')' * 10_001}", ko="positional"
    )
    assert record.steps[-1].state.captured == {"X": 5000, "O": 5000}


def random_game(seed):
    state, bot = games.go(7).start(Board(7).put("C3", "X"), "O"), bots.Random(seed)
    while not state.is_over:
        state = state.play(bot(state))
    return state


@pytest.mark.parametrize("seed", range(3))
def test_sgfmill_and_gnu_go_read_what_we_write(seed, tmp_path, gnugo):
    state, path, name = random_game(seed), tmp_path / "game.sgf", "a]\\;W[aa] é"
    sgf.save(state, path, black=name)
    ours, theirs = sgf.load(path), sgfmill_sgf.Sgf_game.from_bytes(path.read_bytes())
    assert ours.steps[-1].state.board == state.board
    assert ours.info["black"] == theirs.get_player_name("b") == name
    board, moves = sgf_moves.get_setup_and_moves(theirs)
    for colour, point in moves:
        if point:
            board.play(*point, colour)
    stones = {(6 - r, c): "XO"[colour == "w"] for colour, (r, c) in board.list_occupied_points()}
    assert stones == {point: state.board[point] for point in state.board.pieces()}
    assert board.area_score() - 7.5 == float(
        ours.info["result"].replace("B", "").replace("W+", "-")
    )
    ask = gnugo()
    ask(f"loadsgf {path}")
    assert state.board.pieces("O") == set(ask("list_stones white").split())


def test_a_rectangle_with_set_up_stones_in_mid_game_is_written_back():
    state = sgf.loads("(;SZ[3:2];B[aa];AE[aa]AW[bb];B[ca];B[ab])").steps[-1].state
    assert final(sgf.dumps(state)) == "..X/XO."


def test_saving_never_overwrites_unasked(tmp_path):
    (path := tmp_path / "mine.sgf").write_text("precious")
    state = after(games.go().start(), "D4")
    with pytest.raises(FileExistsError):
        sgf.save(state, path)
    assert path.read_text() == "precious"
    sgf.save(state, path, overwrite=True)
    assert ";B[df]" in path.read_text()
