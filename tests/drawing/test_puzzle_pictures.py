from capture_tutorial.course import COURSE
from capture_tutorial.drawing.sheet import Box
from capture_tutorial.puzzles.goals import Take
from capture_tutorial.puzzles.panel import PuzzleSet

PUZZLES = list(COURSE.puzzles.values())


def test_the_picture_of_a_set_has_every_puzzle_with_its_whole_question():
    picture = PuzzleSet(PUZZLES, print).picture()
    assert [scene.board for scene in picture.scenes] == [p.start().board for p in PUZZLES]
    words = picture._sheet().words().replace(" ", "")
    assert all("".join(puzzle.text.split()) in words for puzzle in PUZZLES)


def test_a_handout_is_cut_into_pages_between_the_boards(tmp_path):
    picture = PuzzleSet(PUZZLES[:12], print).picture()
    sheet = picture._sheet()
    pages = sheet.pages()
    assert len(pages) > 1 and all(end - top < 1.42 * sheet.width for top, end in pages)
    for board in (item for item in sheet.items if isinstance(item, Box)):
        assert any(top <= board.y and board.y + board.height <= end for top, end in pages)
    picture.save(tmp_path / "a.pdf")
    assert (tmp_path / "a.pdf").read_bytes().count(b"/MediaBox") == len(pages)


def test_the_reply_waits_for_the_move_and_each_motion_is_made_once():
    puzzle = next(p for p in PUZZLES if isinstance(p.goal, Take) and p.goal.forcing)
    panel, scenes = PuzzleSet([puzzle], print), []
    assert panel.current().scenes[0].ghost == "X"
    panel.watchers.append(lambda frame: scenes.append(frame.scenes[0]))
    panel.click(puzzle.answers[0])
    mine, reply = scenes[0], scenes[-1]
    assert not mine.motion.waits and reply.motion.waits
    assert len(reply.board.pieces("O")) == len(mine.board.pieces("O")) + 1
    panel.click(next(iter(reply.board.pieces())))  # refused
    assert scenes[-1].motion is reply.motion


def test_the_button_that_matters_stands_out():
    puzzle = COURSE.puzzles["corner-cells"]
    panel = PuzzleSet([puzzle, puzzle], print)

    def main():
        return [c for row in panel.current().controls for c in row if c.weight == "main"]

    for point in puzzle.answers:
        panel.click(point)
    (done,) = main()
    panel.act(done.action)
    assert [done.label, *(control.label for control in main())] == ["Done", "Next puzzle"]
