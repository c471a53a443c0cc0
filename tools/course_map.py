"""Write what the package knows of the notebooks: the course's map, and the names in each lesson."""

import ast
import json
import re
from pathlib import Path

from capture_tutorial import Board, show
from capture_tutorial.course import COURSE
from capture_tutorial.drawing.art import Geometry
from capture_tutorial.drawing.painters.svg import svg
from capture_tutorial.drawing.picture import Picture
from capture_tutorial.drawing.sheet import Cell, Sheet, board_sheet
from capture_tutorial.jupyter import editions, lesson_names, notebook
from capture_tutorial.jupyter.variables import defined, statements

EXTENSION = Path(__file__).parent.parent / "capture_tutorial/jupyter/labextension"
LAST_OF_THE_COURSE = 9  # the later lessons are projects


def _go(diagram: str) -> Board:
    return Board.from_text(diagram.replace("/", "\n"), look="go")


_LINED = Board(4, look="go", lines=["A1 D1 D4 A4 A1 B2 C3 D4", "A4 B3 C2 D1"])
PICTURES = {
    0: show("..O\n.X.\n...", selected="B2", capture="C3", move=["A1", "B1", "A2", "A3", "B3"]),
    1: show("...\n.X.\n...", found=["B1", "A2", "C2", "B3"]),
    2: show("O..\n...\n.X.", selected="B1", move=["A1", "C1", "A2", "B2", "C2"]),
    3: show(".O.\n.XO\nX..", selected="B2", capture=["B3", "C2"]),
    4: show("...\n.O.\nX..", selected="A1", capture="B2", move="C3"),
    5: show("....\nXOOX\n....\n....", capture=["B3", "C3"], last="D3"),
    6: show("XXX\nXOX\nXXX", capture="B2"),
    7: show(_go("..../.XX./.X../...."), liberty=["A2", "A3", "B4", "C4", "D3", "C2", "B1"]),
    8: show(_go(".XX./XOOX/.XX./...."), capture=["B3", "C3"], last="C2"),
    9: show(_go(".XO./X.XO/.XO./...."), forbidden="B3", last="C3"),
    10: show(_go("..O./.XO./.X../...."), labels={"B3": 1, "C3": 2, "B2": 3, "C4": 4}),
    11: show("O..O\n.X..\n..O.\nX..X", labels={"C3": "?"}),
    12: show(_go(".XO./XXOO/.XO./XXO."), black_territory=["A4", "A2"], white_territory="D4"),
    13: show(Board(3, tiling="hex").put(["B2", "B3", "B1"], "X").put(["A2", "C2"], "O")),
    14: show(_LINED.put("A1", "X").put(["C3", "D4"], "O"), move="B2", capture=["C3", "D4"]),
    15: show(".O..\n..O.\n.X..\nX...", labels={"A3": 1, "D4": 2}, selected="B2", capture="C3"),
}


def _thumbnail(picture: Picture) -> str:
    """The cells alone, without the frame and its coordinates."""
    (scene,) = picture.scenes
    sheet, margin = board_sheet(scene), Geometry.of(scene).margin
    cells = [each for each in sheet.items if isinstance(each, Cell)]
    moved = [cell._replace(x=cell.x - margin, y=cell.y - margin) for cell in cells]
    return svg(Sheet(sheet.width - 2 * margin, sheet.height - 2 * margin, moved), "")


def _summaries() -> dict[str, str]:
    """Read the tables in lesson 00's cell tagged `course-map`: a link, and then a summary."""
    lesson = notebook.parse((editions.lesson_source() / COURSE.lessons[0].notebook).read_bytes())
    (cell,) = (cell for cell in lesson["cells"] if "course-map" in notebook.tags(cell))
    found = dict(re.findall(r"\]\((\w+\.ipynb)\) \| (.+) \|", notebook.source(cell)))
    return {COURSE.lessons[0].notebook: "Make your first capture"} | found


def _names_above_each_exercise() -> str:
    found = {}
    for lesson in COURSE.lessons.values():
        names: set[str] = set()
        path = editions.lesson_source() / lesson.notebook
        for cell in notebook.parse(path.read_bytes())["cells"]:
            if "exercise" in notebook.tags(cell):
                found[notebook.slot(cell)] = " ".join(sorted(names))
            for statement in statements(notebook.code(cell)):
                if isinstance(statement, ast.FunctionDef | ast.Import | ast.ImportFrom):
                    names |= defined(statement)
    return f"{json.dumps(found, indent=0)}\n"


def files() -> dict[Path, str]:
    summaries = _summaries()
    lessons = [
        {
            "number": f"{lesson.number:02}",
            "title": lesson.title,
            "notebook": lesson.notebook,
            "part": "The course" if lesson.number <= LAST_OF_THE_COURSE else "Six projects",
            "summary": summaries[lesson.notebook],
            "core": lesson.core,
        }
        for lesson in COURSE.lessons.values()
    ]
    rows = ",\n".join(json.dumps(lesson) for lesson in lessons)
    pictures = {EXTENSION / f"pictures/{n:02}.svg": _thumbnail(p) for n, p in PICTURES.items()}
    return pictures | {
        EXTENSION / "course.json": f'{{"lessons": [\n{rows}\n]}}\n',
        lesson_names.FILE: _names_above_each_exercise(),
    }


def write() -> None:
    for path, text in files().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8", newline="\n")
