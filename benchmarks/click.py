"""From click to the first frame of a move on a full Go board, beside a bare button's round trip."""

import statistics
import tempfile
from pathlib import Path

from capture_tutorial import bots, games
from tests.browser.driver import LAB_OPTIONS, Lab, chromium, serving
from tests.programs import program

BUTTON = """
import ipywidgets
button = ipywidgets.Button(description="0").add_class("bare")
button.on_click(lambda _: setattr(button, "description", str(int(button.description) + 1)))
button
"""
BOARD = """
from capture_tutorial import games, play
state = games.go(19).start()
for move in {moves}:
    state = state.play(move)
play(state)
"""
# Each clock stops at the first animation frame after the page has the change.
TIME_BUTTON = """() => new Promise(done => {
    const button = document.querySelector('.bare'), started = performance.now();
    const watcher = new MutationObserver(() => {
        watcher.disconnect();
        requestAnimationFrame(() => done(performance.now() - started));
    });
    watcher.observe(button, {childList: true, subtree: true, characterData: true});
    button.click();
})"""
TIME_BOARD = """([x, y]) => new Promise(done => {
    const canvas = document.querySelector('.ct-canvas'), context = canvas.getContext('2d');
    const started = performance.now();
    context.drawImage = (...what) => {
        CanvasRenderingContext2D.prototype.drawImage.apply(context, what);
        if (what[0].width === canvas.width) return;  // the board: wait for the moving stone
        delete context.drawImage;
        requestAnimationFrame(() => done(performance.now() - started));
    };
    canvas.dispatchEvent(new MouseEvent('mousedown', {clientX: x, clientY: y, bubbles: true}));
})"""


def main() -> None:
    state, bot = games.go(19).start(), bots.Random(0)
    while len(state.board.pieces()) < 200:
        state = state.play(bot(state))
    cell = BOARD.format(moves=[str(earlier.move) for earlier in state.history()[1:]])
    with (
        tempfile.TemporaryDirectory() as home,
        serving(home, "work", *LAB_OPTIONS) as address,
        chromium(program("chromium")) as browser,
    ):
        page = browser.new_page(viewport={"width": 1400, "height": 1400})
        board = Lab.with_cells(page, address, Path(home, "work"), BUTTON, cell).board(1, 19)
        bare, ours = [], []
        for turn in range(80):
            state = state.play(move := bot(state))
            spot = list(board.spot(str(move)))
            pause = 350 + turn % 17  # the last motion has ended; neither keeps step with the frames
            page.wait_for_timeout(pause)
            bare.append(page.evaluate(TIME_BUTTON))
            page.wait_for_timeout(pause)
            ours.append(page.evaluate(TIME_BOARD, spot))
        board.shows(state.board.to_text().replace(" ", "").replace("\n", "/"))
    button, click = statistics.median(bare), statistics.median(ours)
    print(
        f"Median of 80: board {click:.1f} ms, bare button {button:.1f} ms, "
        f"ratio {click / button:.2f} (target: 1.5, aim: 1.2)."
    )
