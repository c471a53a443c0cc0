"""Records as people have them."""

import json
import subprocess
import sys

import pytest

from capture_tutorial import sgf
from capture_tutorial.formats.sgf import syntax

from ..programs import SHARED, needs_shared


def stones(record, player):
    board = record.steps[-1].state.board
    return " ".join(sorted(map(board.name, board.pieces(player))))


@needs_shared
def test_the_reported_records():
    cases = json.loads((SHARED / "cases/files.json").read_text("utf-8"))["records"]
    assert cases
    for case in cases:
        record = sgf.loads(case["sgf"].encode(case.get("encoding", "utf-8")))
        last = record.steps[-1].state
        got = {
            "komi": last.game.scoring.komi,
            "black": stones(record, "X"),
            "white": stones(record, "O"),
            "warns": bool(record.warnings),
            "to_play": last.to_play,
            "name": record.info.get("black"),
        }
        assert {key: got[key] for key in case["expect"]} == case["expect"], case["id"]


@pytest.mark.parametrize(
    ("root", "komi", "warns"),
    [
        ("KM[375]AP[GNU Go:3.8]AP[foxwq]", 7.5, False),
        ("KM[325]AP[foxwq]", 6.5, False),
        ("KM[-375]AP[foxwq]", -7.5, False),
        ("KM[550]AP[foxwq]", 5.5, False),
        ("KM[50]AP[foxwq]", 0.5, False),
        ("KM[6.5]AP[foxwq]", 6.5, False),
        ("KM[375]", 7.5, True),
        ("KM[50]", 50, False),
        ("KM[200]", 200, True),
        ("KM[375]AP[capture-tutorial]", 375, False),
        ("KM[3.75]RU[Chinese]", 7.5, False),
        ("KM[3又3/4子]", 7.5, False),
        ("KM[3¾子]", 7.5, False),
        ("KM[6.25]", 6.25, False),
        ("KM[7½]", 7.5, False),
        ("KM[5 1/2]", 5.5, False),
        ("KM[½]", 0.5, False),
        ("KM[６目半]", 6.5, False),
        ("KM[半目]", 0.5, False),
        ("KM[6집반]", 6.5, False),
        ("KM[6,5 points]", 6.5, False),
        ("KM[]", 0, False),
        ("KM[lots]", 0, True),
    ],
)
def test_komi(root, komi, warns):
    record = sgf.loads(f"(;SZ[9]{root})")
    assert (record.steps[0].state.game.scoring.komi, bool(record.warnings)) == (komi, warns)


@pytest.mark.parametrize(
    ("rest", "black", "to_play", "warns"),
    [
        ("HA[4];W[aa]", "D16 D4 Q16 Q4", "X", True),
        ("HA[2]", "D4 Q16", "O", True),
        ("HA[2];B[aa];B[ba]", "A19 B19", "O", False),
        ("HA[2];AB[aa][ba]", "A19 B19", "O", False),
        ("HA[2]AB[aa][ba]PL[B]", "A19 B19", "X", False),
        ("HA[1];W[aa]", "", "X", False),
        ("HA[12];W[aa]", "", "X", True),
    ],
)
def test_handicaps(rest, black, to_play, warns):
    record = sgf.loads(f"(;{rest})")
    assert stones(record, "X") == black and record.steps[-1].state.to_play == to_play
    assert bool(record.warnings) == warns


@pytest.mark.parametrize(
    ("middle", "comment", "where"),
    [
        ("\n ?? ", "", "line 2, column 2"),
        ("]", "", "line 1, column 14"),
        (";[zz] --- ", "", "line 1, column 15"),
        ("C[ann [5k]: hi :)\nbo [2d]: (gl]", "ann [5k]: hi :)\nbo [2d]: (gl", "line 1, column 23"),
        ("C[a[b[c]]]", "a[b[c]]", "line 1, column 21"),
        ("C[hi :] :)]", "hi :] :)", "line 1, column 20"),
        ("C[see [1] and [2] (here)]", "see [1] and [2] (here)", "line 1, column 22"),
        ("C[a [b] ?? ", "a [b", "line 1, column 22"),
    ],
)
def test_stray_text_costs_no_move_and_no_later_game(middle, comment, where):
    text = f"(;SZ[9];B[aa]{middle};W[bb])(;SZ[5];B[cc])"
    record, other = sgf.loads(text), sgf.loads(text, 2)
    assert (stones(record, "X"), stones(record, "O")) == ("A9", "B8")
    assert record.steps[1].comment == comment and where in record.warnings[0]
    assert stones(other, "X") == "C3" and not other.warnings


def test_stray_text_before_the_first_property():
    record = sgf.loads("(;\n---\nSZ[3];B[aa])")
    assert stones(record, "X") == "A3" and "line 2, column 1" in record.warnings[0]


def test_information_is_found_after_the_root_and_names_are_one_line():
    record = sgf.loads("(;PB[];SZ[5]PB[Ann\r\nLee]GN[a\\\nb];B[aa]C[x\ny];W[bb]RE[W+R]PB[Bo])")
    assert record.info == {"black": "Ann Lee", "name": "ab", "result": "W+R"}
    assert record.steps[2].comment == "x\ny" and record.steps[0].state.board.rows == 5


@pytest.mark.parametrize(
    ("name", "encoding", "declared"),
    [
        *(
            (name, "cp1252", "")
            for name in ("Hämäläinen", "Jääskeläinen", "João Conceição", "Größe", "jääKarhu")
        ),
        ("l’été, à côté « créée »", "cp1252", ""),
        ("Šimon’s", "cp1252", "CA[ISO-8859-1]"),
        ("Александр Иванов играет чёрными", "cp1251", ""),
        ("Иван Пётр", "cp1251", ""),
        ("黑先，如何做活？", "gbk", ""),
        ("聂卫平 马晓春", "gbk", ""),
        ("이창호 조훈현", "euc-kr", ""),
        ("井山裕太", "shift_jis", ""),
        ("周俊勳 王立誠", "big5", ""),
        ("黒の番です", "euc-jp", ""),
        ("裏碁", "cp950", "CA[Big5]"),
        ("黒石", "iso-2022-jp", ""),
        ("黒石の対局", "iso-2022-jp", "CA[ISO-2022-JP]"),
        ("바둑", "iso-2022-kr", "CA[ISO-2022-KR]"),
        ("髙尾", "cp932", "CA[Windows-31J]"),
        ("髙尾①", "cp932", "CA[Shift_JIS]"),
        ("똠방각하", "cp949", "CA[EUC-KR]"),
        ("圍棋", "big5", "CA[big-5]"),
        ("José", "cp1252", "CA[ascii]"),
        ("柯洁", "utf-8", "CA[gb2312]"),
        ("這是一個圍棋的問題，黑先白死", "big5", ""),
    ],
)
def test_encodings(name, encoding, declared):
    late = "C[" + "x" * 150_000 + "]"
    record = sgf.loads(f"(;{declared}SZ[2]{late}PB[{name}];B[aa])".encode(encoding))
    assert record.info["black"] == name and stones(record, "X") == "A2"


@pytest.mark.parametrize(
    ("text", "turns"), [("AB[aa];C[x];W[bb]", "OOX"), (";B[aa]PL[B]", "XX"), ("HA[2];B[aa]", "XO")]
)
def test_whose_turn_it_is_and_that_saving_keeps_it(text, turns):
    states = [step.state for step in sgf.loads(f"(;SZ[9]{text})").steps]
    assert "".join(state.to_play for state in states) == turns
    again = sgf.loads(sgf.dumps(states[0])).steps[-1].state
    assert (again.board, again.to_play) == (states[0].board, turns[0])


def test_a_result_that_we_did_not_count_gets_no_territory_of_ours():
    saved = sgf.dumps(sgf.loads("(;SZ[3]RE[W+3];B[bb];W[];B[])").steps[-1].state)
    assert "RE[W+3]" in saved and "TB" not in saved


def test_only_the_game_that_is_asked_for_is_parsed(monkeypatch):
    nodes, add_child = [], syntax.Node.add_child
    monkeypatch.setattr(syntax.Node, "add_child", lambda n: nodes.append(n) or add_child(n))
    game = "(;SZ[5]C[(\\] :-) \\(](;B[aa]C[)))])(;B[bb]))"
    record = sgf.loads(game * 999 + "(;SZ[3];W[cc])" + game, 1000)
    assert (record.games_in_file, stones(record, "O"), len(nodes)) == (1001, "C1", 2)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it caps the memory as Linux does")
@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("'(' + ';' * 16_000_000", "100,000 nodes in one line"),
        ("'(;' + '(;)' * 5_000_000", "500,000 nodes"),
        ("'(;' + 'A[]' * 5_000_000", "1,000,000 properties"),
        ("'(;)' * 5_000_000", "200,000 games"),
        ("('(;' + ';B[aa];W[bb]' * 120 + ')') * 11_000", "240 moves"),
    ],
)
def test_a_huge_file_opens_or_is_refused_within_a_gigabyte(text, said):
    code = (
        "import resource; resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))\n"
        f"from capture_tutorial import sgf; print(sgf.loads({text}))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert said in done.stdout + done.stderr
