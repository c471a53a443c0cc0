"""A learner's two sittings in lesson 03, for any front end."""

from playwright.sync_api import expect

from capture_tutorial.course import COURSE

from .driver import until

LESSON = "03_simple_capture.ipynb"
ANSWER = f"{COURSE.exercises['attacks'].solution}\n\n\ncheck(attacks)"
PUZZLES = {"simple-targets", "simple-safe", "simple-corner"}


def first_sitting(lab):
    """Solve the puzzles and the first exercise, in a kernel that has run nothing yet."""
    exercise = lab.index_of("def attacks")
    lab.write(exercise, ANSWER)
    lab.run(exercise)
    expect(lab.output(exercise)).to_contain_text("attacks: passed")
    lab.execute(
        f"from capture_tutorial.jupyter.commands import session\nfor name in {PUZZLES}: session().record(name)"
    )
    until(lambda: not lab.is_dirty())


def wake_the_game(lab):
    """Click the picture of the lesson's game, and make a move."""
    game = lab.index_of("play(game")
    lab.output(game).locator("img").click()
    expect(lab.output(game)).to_contain_text("runs your attacks", timeout=120_000)
    board = lab.board(game, 5)
    board.click("B1", "B2")
    expect(board.message).to_contain_text("Blue played")
    expect(lab.page.locator(".jp-Dialog")).to_have_count(0)
    return board


def second_sitting(lab):
    """The page has just opened, and its kernel is new."""
    page, left = lab.page, lab.index_of("def in_danger")
    expect(lab.cell(lab.index_of("play(game"))).to_be_in_viewport()  # where the last move was made
    expect(lab.cell(lab.index_of("progress(3)"))).to_have_attribute("data-saved", "progress")
    expect(page.get_by_text("model not found")).to_have_count(0)
    lab.run(left)
    expect(lab.output(left)).to_contain_text("in_danger: not attempted")
    expect(page.locator(".ct-notices:visible")).to_contain_text("cells above first")

    exercise, puzzles = lab.index_of("def attacks"), lab.index_of("puzzle(")
    lab.run(exercise)
    expect(lab.output(exercise)).to_contain_text("attacks: passed")
    lab.output(puzzles).locator("img").click()
    expect(lab.output(puzzles)).to_contain_text("3 of 3 solved")
    wake_the_game(lab)

    page.get_by_role("button", name="Course map").click()
    core = len(COURSE.lessons[3].core)
    expect(page.get_by_role("button", name="03 Simple capture")).to_contain_text(f"4 of {core}")
    page.get_by_role("button", name="Close", exact=True).click()
