import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image

from capture_tutorial import Board, games, show
from capture_tutorial.drawing.chart import Histogram
from capture_tutorial.drawing.note import Note
from capture_tutorial.drawing.page import Page
from capture_tutorial.drawing.painters import fonts
from capture_tutorial.drawing.painters.png import paint
from capture_tutorial.drawing.sheet import Box, Sheet, Text, width_of, wrapped

SVG = "{http://www.w3.org/2000/svg}"
NAMES = "柯洁 いやま 이세돌"


@pytest.mark.parametrize(
    "name, start",
    [
        ("a.png", b"\x89PNG"),
        ("a", b"\x89PNG"),
        ("a.SVG", b"<svg"),
        ("a.gif", b"GIF8"),
        ("a.jpg", b"\xff\xd8"),
        ("a.pdf", b"%PDF"),
    ],
)
def test_the_name_chooses_the_format_and_a_file_is_not_overwritten_unasked(tmp_path, name, start):
    path = tmp_path / name
    path.write_text("mine")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        show("XO").save(path)
    assert path.read_text() == "mine"
    show("XO").save(path, overwrite=True)
    assert path.read_bytes().startswith(start) and list(tmp_path.iterdir()) == [path]


def test_an_unknown_suffix_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"'\.docx'.*\.svg"):
        show("XO").save(tmp_path / "a.docx")
    assert not list(tmp_path.iterdir())


def test_text_in_an_svg_stays_text(tmp_path):
    text = '<a href="x">&\x00\ud800' + NAMES
    scenes = show(Board(9), text, {"A1": "<b>\x07"}).scenes
    Page([Note(text, "")], scenes, [Note("", "", "  x < 1")]).save(tmp_path / "a.svg")
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    texts = [element.text for element in root.iter(f"{SVG}text")]
    assert texts.count(r'<a href="x">&\x00\ud800' + NAMES) == 2
    assert r"<b>\x07" in texts and "  x < 1" in texts
    assert "9 rows and 9 columns" in root.find(f"{SVG}title").text


def test_a_piece_has_the_same_place_and_colour_in_svg_and_png(tmp_path):
    for name in ("a.svg", "a.png"):
        show("X.\n.O").save(tmp_path / name)
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    image = Image.open(tmp_path / "a.png").convert("RGB")
    assert root.get("viewBox") == f"0 0 {image.width} {image.height}"
    bodies = [(g, g.findall(f"{SVG}circle")) for g in root.iter(f"{SVG}g")]
    bodies = [(g, circles[1]) for g, circles in bodies if circles]
    assert len(bodies) == 2
    for group, body in bodies:
        x, y = map(int, group.get("transform")[len("translate(") : -1].split())
        pixel = image.getpixel((x + round(float(body.get("r"))) - 4, y))
        assert f"#{bytes(pixel).hex()}" == body.get("fill")


def test_letters_with_no_font_reach_a_notebook_as_text_and_saving_warns(monkeypatch, tmp_path):
    monkeypatch.setattr(fonts, "SYSTEM_FONTS", ())
    assert set(show("X", "9×9 Łódź é Ж α")._repr_mimebundle_()[0]) == {"text/plain", "image/png"}
    assert NAMES in show(Board(9), NAMES)._repr_mimebundle_()[0]["image/svg+xml"]
    with pytest.warns(UserWarning, match="No font was found for 柯洁"):
        show("X", NAMES).save(tmp_path / "a.png")


@pytest.mark.skipif(bool(fonts.missing(NAMES)), reason="needs a Chinese, Japanese and Korean font")
def test_each_letter_of_a_name_has_a_glyph_of_its_own():
    pictures = {paint(Sheet(40, 40, [Text(0, 20, letter)])).tobytes() for letter in NAMES}
    assert len(pictures) == len(set(NAMES))


def test_a_line_with_no_spaces_is_wrapped():
    assert wrapped("囲碁" * 5, 40, size=10) == ["囲碁囲碁", "囲碁囲碁", "囲碁"]


@pytest.mark.parametrize("style", ["plain", "bold", "code"])
def test_the_estimated_width_is_enough_for_the_real_font(style):
    for text in ("Black wins: White has no move.", "WWW MMM 000", "for point in board:", "Жизнь"):
        width = width_of(text, style=style)
        beyond = paint(Sheet(width + 99, 40, [Text(0, 20, text, style=style)]))
        assert beyond.crop((width + 4, 0, width + 99, 40)).getcolors() == [(3800, (255, 255, 255))]


def test_a_histogram_has_a_bar_for_each_value_as_tall_as_its_count():
    items = Histogram([3, 5, 5, 5, 5, 6, 6], "", "", "")._sheet().items
    bars = sorted(item for item in items if isinstance(item, Box) and item.colour == "#3b86dd")
    assert [bar.height / bars[0].height for bar in bars] == [1, 4, 2]
    assert bars[1].x - bars[0].x == 2 * (bars[2].x - bars[1].x)


def test_a_state_is_drawn_as_a_png_with_its_words_beside_it():
    data, about = show(games.hop().start())._repr_mimebundle_()
    assert set(data) == {"text/plain", "image/png"} and "Red to play" in about["image/png"]["alt"]


@pytest.mark.parametrize("placeholder", [True, False])
def test_without_pillow_pictures_are_svg(tmp_path, placeholder):
    if placeholder:
        (tmp_path / "PIL").mkdir()
        for name in ("__init__.py", "Image.py"):
            (tmp_path / "PIL" / name).touch()
    script = f"""
import sys
sys.path.insert(0, {str(tmp_path)!r})
sys.modules["matplotlib"] = None
if not {placeholder}:
    sys.modules["PIL"] = None
from capture_tutorial import animate, games, playtest, show
state = games.hop().start()
for thing in (show(state), animate(state), playtest(games.hop(), 1)._plot()):
    print(*thing._repr_mimebundle_()[0])
    try:
        thing.save("a.gif")
    except ImportError as error:
        print(error)
show(state).save("a.svg")
"""
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.stdout.count("text/plain image/svg+xml\n") == 3, run.stderr
    assert run.stdout.count("needs Pillow") == 3
    assert [path.name for path in tmp_path.glob("a.*")] == ["a.svg"]
