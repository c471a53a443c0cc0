import html
import json
import re
from pathlib import Path

import pytest

from capture_tutorial.course import COURSE
from capture_tutorial.teacher import worksheet

ANSWERS = json.loads((Path(__file__).parent.parent / "puzzles/puzzle_answers.json").read_bytes())
LESSONS = list(COURSE.lessons)
MATERIAL = '''
from capture_tutorial.checker.exercise import Exercise
from capture_tutorial.puzzles.goals import Take
from capture_tutorial.puzzles.puzzle import Puzzle

def count_mine(board, player):
    """Count the pieces of `player`. <script>alert(1)</script>"""
    return sum(board[point] == player for point in board)

mine = [Exercise(count_mine), Puzzle("<i>one", ".X./XO./.X.", Take(), "Take <b>it.", "Secret.")]
'''


def pages(number, folder):
    worksheet.write(number, folder, more_practice=True)
    return [(folder / f"worksheet-{number:02}{k}.html").read_text("utf-8") for k in ("", "-key")]


def words(page):
    return html.unescape(re.sub(r"(?s)<style>.*?</style>|<svg.*?</svg>|<[^>]+>", "", page))


def section(page, name):
    return next(part for part in page.split("<h2")[1:] if part.startswith(f' id="{name}"'))


@pytest.mark.parametrize("number", LESSONS)
def test_the_worksheet_asks_and_only_the_key_answers(number, tmp_path):
    lesson, (sheet, key) = COURSE.lessons[number], pages(number, tmp_path)
    assert "Name" in words(sheet)
    assert not re.search(r"<details|<script|href=|src=|url\(", sheet + key)
    screen = (
        r"(?i)\b(clicks?|press|run (it|the|its)|same cell|green(?! dot)|violet|yellow|the check)\b"
    )
    assert not re.findall(screen, words(sheet))
    for puzzle in lesson.puzzles:
        asked, answered = section(sheet, puzzle.name), section(key, puzzle.name)
        assert "<svg" in asked and not re.search("forbidden:|cause:", asked)
        assert not puzzle.why or puzzle.why not in words(sheet)
        given = re.search("<b>(.*?)</b>", answered)[1]
        assert set(re.split(", | or ", given)) == set(ANSWERS[puzzle.name].split())
        drawn = re.search(r"cause: ([\w ]+)", answered)[1]
        assert set(drawn.split()) == {each.split("-")[-1] for each in ANSWERS[puzzle.name].split()}
    for exercise in lesson.exercises:
        asked = section(sheet, exercise.name)
        assert "Example" in asked and "<svg" in asked and 'class="line"' in asked
        assert exercise.solution in words(key) and exercise.solution not in words(sheet)
        if exercise.bug_hunt:
            assert exercise.starter in words(asked)
            assert "Where it goes wrong" in section(key, exercise.name)
    if number == 12:
        assert "the same player goes again" in words(sheet)
    if number == 9:
        assert "Black B1, White A1, Black B1." in section(key, "snapback")


def test_a_teachers_material_is_lesson_99_and_stays_text(tmp_path):
    (tmp_path / "material.py").write_text(MATERIAL)
    sheet, key = pages(99, tmp_path)
    assert "Count the pieces of <code>player</code>." in sheet
    assert not re.search("<script|<i>|<b>it", sheet + key)
    for answer in ("return sum(", "Secret.", "<b>C2</b>"):
        assert answer in key and answer not in sheet


def test_broken_material_stops_only_its_own_lesson(tmp_path):
    (tmp_path / "material.py").write_text("1 / 0")
    assert "first-hop" in pages(0, tmp_path)[0]
    with pytest.raises(ValueError, match="material.py cannot be used"):
        worksheet.write(99, tmp_path)


@pytest.mark.parametrize(("number", "said"), [(16, "no lesson 16"), (99, "material.py")])
def test_a_wrong_number_names_the_real_ones(number, said, tmp_path):
    with pytest.raises(ValueError, match=f"(?s){said}.*09 Ko\n  10 Records and engines\n  11 "):
        worksheet.write(number, tmp_path / "new")
    assert not list(tmp_path.iterdir())


def test_an_earlier_output_is_replaced(tmp_path):
    (tmp_path / "material.py").write_text(MATERIAL)
    pages(99, tmp_path)
    (tmp_path / "material.py").write_text(MATERIAL.replace("Secret", "Another"))
    assert "Another." in pages(99, tmp_path)[1]


@pytest.mark.parametrize("change", [lambda ours: b"mine", lambda ours: ours + b"<p>A note"])
def test_any_other_file_is_kept_and_nothing_is_written(change, tmp_path):
    pages(0, tmp_path)
    (tmp_path / "worksheet-00.html").unlink()
    key = tmp_path / "worksheet-00-key.html"
    key.write_bytes(theirs := change(key.read_bytes()))
    with pytest.raises(ValueError, match="00-key.html was changed"):
        worksheet.write(0, tmp_path)
    assert list(tmp_path.iterdir()) == [key] and key.read_bytes() == theirs


def test_the_puzzles_come_alone_with_their_terms_and_without_their_names(tmp_path):
    worksheet.write(9, tmp_path, only_puzzles=True)
    sheet = words((tmp_path / "worksheet-09-puzzles.html").read_text("utf-8"))
    assert "def " not in sheet and "snapback" not in sheet
    assert all(f"is {term}" in sheet for term in ("suicide", "in atari", "a ko"))


def test_sheet_09_explains_previous_and_tells_superko_from_ko(tmp_path):
    sheet, _ = pages(9, tmp_path)
    assert "after.previous is the state before it" in words(sheet)
    assert "Move 3" in section(sheet, "superko") and "Move 3" not in section(sheet, "ko")


def test_more_practice_is_left_off_unless_it_is_asked_for(tmp_path):
    worksheet.write(9, tmp_path)
    for page in tmp_path.iterdir():
        names = re.findall('<h2 id="(.*?)"', page.read_text("utf-8"))
        assert set(names) == {"ko-take", "ko-closed", "ko-threat", "snapback", "ko", "superko"}
    sheet = words((tmp_path / "worksheet-09.html").read_text("utf-8"))
    assert "like that" not in sheet
    assert sheet.index("closed") == sheet.index("closed while it may not be taken back")


def test_a_sheet_with_two_looks_names_the_sides_of_both(tmp_path):
    assert "is Black or Red" in pages(14, tmp_path)[0]
