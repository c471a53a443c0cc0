"""Motion and the pointer in real JupyterLab. The tests hold the page's clock, and turn it by hand."""

from playwright.sync_api import expect

from capture_tutorial import Board

from .driver import is_near, piece_of, until

KO = r"play(games.go().start('.XO.\nXO.O\n.XO.'))"
HOP = r"play(games.hop().start('....\nXO..\n...O'))"
REPLY = r"""play(games.simple().start('X...\n....\n...O'), opponent=lambda state: 'D1-D2')"""
RED_PIECE = (198, 47, 39)
FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def ready(lab, index, rows, cols):
    """A board whose script has started."""
    board = lab.board(index, rows, cols)

    def pointed():
        board.hover("B1")
        board.hover("A1")
        return pointer(board).count() == 1

    until(pointed)
    return board


def pointer(board):
    return board.panel.locator(".ct-pointer")


def hold_clock(page):
    page.evaluate("() => { window.clock = performance.now(); performance.now = () => clock }")


def advance(page, milliseconds):
    page.evaluate(f"clock += {milliseconds}; {FRAMES}")


def play(board, *points, logged):
    """Click, and wait for the notes, which the kernel sends after the drawing."""
    board.click(*points)
    expect(board.panel.locator(".ct-side")).to_contain_text(logged)
    advance(board.page, 0)


def test_a_hop_arcs_over_its_victim_and_leaves_exactly_the_state(notebook):
    lab = notebook(HOP)
    board = ready(lab, 0, 3, 4)
    hold_clock(lab.page)
    play(board, "A2", "C2", logged="Blue to")
    assert board.painted()[6:9] == "O.."  # the outcome has not been shown
    advance(lab.page, 59)
    assert is_near(board.colour("B2", 0.3, -0.5), RED_PIECE)  # on the line between two cells
    assert board.painted()[5:9] == ".O.."
    advance(lab.page, 250)
    assert board.painted() == "..../..X./...O"
    ended = board.image()

    board.press("Replay")
    until(lambda: board.painted()[6:9] == "O..")
    advance(lab.page, 359)  # the move itself would be over
    assert is_near(board.colour("B2", 0.3, -0.5), RED_PIECE)
    lab.page.evaluate(f"document.dispatchEvent(new Event('visibilitychange')); {FRAMES}")
    assert board.image() == ended

    board.press("Replay")
    until(lambda: board.painted()[6:9] == "O..")
    board.press("Undo")
    expect(board.status).to_contain_text("Red to")
    advance(lab.page, 359)
    assert board.painted() == "..../XO../...O"
    assert not is_near(board.colour("B2", 0.3, -0.5), RED_PIECE)

    play(board, "A2", "C2", logged="Blue to")
    lab.save()
    lab.page.evaluate("sessionStorage.holdClock = true")  # a replay would never end
    lab.page.add_init_script(
        "if (sessionStorage.holdClock) performance.now = () => 1000; delete sessionStorage.holdClock"
    )
    lab.page.reload()
    board = ready(lab, 0, 3, 4)
    assert board.painted() == "..../..X./...O"
    hold_clock(lab.page)
    play(board, "D1", "D2", logged="Red to")
    assert board.painted() == "..../..X./...O"  # it moves after a reload too
    advance(lab.page, 300)
    assert board.painted() == "..../..XO/...."


def test_a_reply_waits_until_the_move_has_been_seen_and_a_click_cuts_that_short(notebook):
    lab = notebook(REPLY, REPLY, REPLY)
    patient, hasty, calm = (ready(lab, index, 3, 4) for index in range(3))
    hold_clock(lab.page)
    play(patient, "A3", "B3", logged="D2")
    advance(lab.page, 500)
    assert patient.painted() == ".X../..../...O"
    advance(lab.page, 164)
    assert piece_of(patient.colour("D1", 0.3, -0.5)) == "O"
    advance(lab.page, 150)
    assert patient.painted() == ".X../...O/...."

    play(hasty, "A3", "B3", logged="D2")
    hasty.wait_after_a_reply()
    hasty.click("B3")
    hasty.shows(".X../...O/....")
    until(lambda: is_near(hasty.colour("B3", 0.4, 0.4), (255, 228, 94)))  # the click counted

    lab.page.emulate_media(reduced_motion="reduce")
    play(calm, "A3", "B3", logged="D2")
    assert calm.painted() == ".X../..../...O"
    advance(lab.page, 300)
    assert calm.painted() == ".X../..../...O"
    advance(lab.page, 60)
    assert calm.painted() == ".X../...O/...."


def test_a_refused_ko_shows_the_board_that_would_come_back(notebook):
    lab = notebook(KO, KO)
    boards = [ready(lab, index, 3, 4) for index in range(2)]
    hold_clock(lab.page)
    for board, preference in zip(boards, ("no-preference", "reduce"), strict=True):
        lab.page.emulate_media(reduced_motion=preference)
        play(board, "C2", "B2", logged="would retake the ko")
        advance(lab.page, 600)
        assert board.painted() == ".XO./XO.O/.XO."
        advance(lab.page, 900)
        assert board.painted() == ".XO./X.XO/.XO."


def test_the_pointer_shows_a_ghost_and_tells_the_kernel_nothing(notebook):
    lab = notebook(KO)
    board = ready(lab, 0, 3, 4)
    before = board.image()
    lab.page.evaluate(
        """() => { window.sent = 0;
        jupyterapp.shell.currentWidget.sessionContext.session.kernel.anyMessage.connect(
            (_, {direction, msg}) => { sent += direction == 'send' && msg.header.msg_type == 'comm_msg' }) }"""
    )
    for name, ghost in (("D3", "X"), ("B2", ""), ("C2", "X")):
        board.hover(name)
        expect(pointer(board)).to_have_attribute("data-ghost", ghost)
        box, (x, y) = pointer(board).bounding_box(), board.spot(name)
        assert abs(box["x"] + box["width"] / 2 - x) < 2
        assert abs(box["y"] + box["height"] / 2 - y) < 2
    assert lab.page.evaluate("sent") == 0
    assert board.image() == before
    board.click("C2")
    expect(pointer(board)).to_have_attribute("data-ghost", "")
    assert lab.page.evaluate("sent") == 1
    board.hover("A1")
    expect(pointer(board)).to_have_attribute("data-ghost", "O")
    lab.page.mouse.move(0, 0)
    expect(pointer(board)).to_have_count(0)
    board.tap("D1")
    board.shows(".XO./X.XO/.XOO")
    expect(pointer(board)).to_have_count(0)


def test_hexagons_are_clicked_as_hexagons_and_a_hop_crosses_the_seam(notebook):
    made = 'Board(3, 5, wrap=True, tiling="hex", holes=["C2"])'
    lab = notebook(f'play(games.hop().start({made}.put("A2", "X").put(["E2", "B3"], "O")))')
    board = ready(lab, 0, Board(3, 5, wrap=True, tiling="hex"), None)
    board.hover("C2")
    expect(pointer(board)).to_have_count(0)
    board.click("C2", "A2", "D2")
    expect(board.status).to_contain_text("Blue to play")
    until(lambda: is_near(board.colour("D2", 0, 0.26), RED_PIECE))
    until(lambda: [piece_of(board.colour(p, 0, 0.26)) for p in ("A2", "E2", "B3")] == list("..O"))
