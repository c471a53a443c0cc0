"""A learner who does, at random, everything that has ever cost one their work.

It types numbered marks. A mark is owed once its tab has had two seconds in which to save it.
"""

import contextlib
import json
import random
import re
import time

from playwright.sync_api import expect

from ..programs import ROOT
from .driver import LAB_OPTIONS, NOTEBOOK, Notebook, free_port, serving, until
from .site_driver import SiteLab

LESSON = "04_hop_capture.ipynb"
CELLS = ["def hops(", "def hopped(", "def leaps("]
BOARDS = ["puzzle(", "play(battle"]
GRACE = 2  # seconds
# Running a cell may ask these. Any other dialog is one that nobody asked for.
ANSWERS = {"Run this": "Run them", "Select Kernel": "Select"}
WATCH = """new MutationObserver(() => {
    for (const header of document.querySelectorAll('.jp-Dialog-header')) sawDialog(header.textContent);
    for (const notice of document.querySelectorAll('.ct-floating:not([hidden])')) {
        if (notice.seen != notice.textContent) sawNotice((notice.seen = notice.textContent));
    }
}).observe(document, {childList: true, subtree: true})"""


class Tab(Notebook):
    def __init__(self, page):
        super().__init__(page)
        self.waiting = []  # the marks that are not owed yet

    def loaded(self):
        """Jupyter has a dialog of its own for a server that stops while a kernel is starting."""
        self.shown(LESSON).page.wait_for_function("jupyterapp.restored.then(() => true)")
        self.wait_for_kernel()
        return self

    def go_to(self, text):
        index = self.index_of(text)
        panel = self.page.evaluate(f"{NOTEBOOK}.id")
        cell = self.page.locator(f"#{panel} [data-windowed-list-index='{index}']")

        def scrolled():
            self.page.evaluate("dispatchEvent(new WheelEvent('wheel'))")  # the learner takes over
            self.page.evaluate(f"void {NOTEBOOK}.content.scrollToItem({index}, 'center')")
            return cell.locator(".cm-line").first.is_visible()

        until(scrolled)
        return cell

    def type_in(self, text, typed):
        self.go_to(text).locator(".cm-line").first.click()
        self.page.keyboard.press("Control+End")
        self.page.keyboard.type(typed, delay=25)

    def text(self):
        return "\n".join(cell["source"] for cell in self.cells())


class Desk:
    """One browser, with the lesson in some of its tabs."""

    def __init__(self, context):
        self.context, self.tabs = context, []
        self.dialogs, self.notices = set(), []
        context.expose_function("sawDialog", lambda title: self.dialogs.add(title))
        context.expose_function("sawNotice", lambda text: self.notices.append(text))
        context.add_init_script(WATCH)

    def open_tab(self):
        page = self.context.new_page()
        page.on("dialog", lambda question: question.accept())  # whether to leave the page
        page.goto(self.address_of_the_lesson())
        self.tabs.append(Tab(page).loaded())
        return self.tabs[-1]

    def shown_files(self):
        named = {name for text in self.notices for name in re.findall(r"04_.*?\.ipynb", text)}
        return {name: self.read(name) for name in {LESSON, *named}}

    def unasked_dialogs(self):
        return {title for title in self.dialogs - {""} if not title.startswith(tuple(ANSWERS))}


class LocalDesk(Desk):
    def __init__(self, context, home):
        super().__init__(context)
        self.home, self.port, self.server = home, free_port(), contextlib.ExitStack()
        self.file, self.address = home / "work" / LESSON, None

    @property
    def is_up(self):
        return self.address is not None

    def start(self):
        server = serving(self.home, "work", *LAB_OPTIONS, port=self.port)
        self.address = self.server.enter_context(server)

    def stop(self):
        self.server.close()
        self.address = None

    def address_of_the_lesson(self):
        return f"{self.address.split('/lab')[0]}/lab/tree/{LESSON}?{self.address.split('?')[1]}"

    def read(self, name):
        return (self.file.parent / name).read_text("utf-8")

    def add_on_disk(self, text, line):
        lesson = json.loads(self.read(LESSON))
        for cell in lesson["cells"]:
            if cell["cell_type"] == "code" and text in "".join(cell["source"]):
                cell["source"] = "".join(cell["source"]) + line
        self.replace_on_disk(json.dumps(lesson))

    def copy_a_blank_lesson_over(self):
        self.replace_on_disk((ROOT / "notebooks" / LESSON).read_text("utf-8"))

    def replace_on_disk(self, text):
        (new := self.home / "new").write_text(text, "utf-8")
        new.replace(self.file)


class SiteDesk(Desk):
    is_up = True

    def __init__(self, context, address):
        super().__init__(context)
        self.address = address

    def address_of_the_lesson(self):
        return f"{self.address}lab/index.html?path={LESSON}"

    def read(self, name):
        return SiteLab(self.tabs[0].page).stored(name)


class Monkey:
    def __init__(self, desk, seed):
        self.desk, self.rng = desk, random.Random(seed)
        self.owed, self.steps = [], []

    def play(self, count):
        self.desk.open_tab()
        for _ in range(count):
            self.do(self.rng.choice(self.choices()))
        if not self.desk.is_up:
            self.do(self.start_the_server)
        self.do(self.wait)

    def do(self, action):
        tab = self.rng.choice(self.desk.tabs)
        self.steps.append(f"{action.__name__} in tab {self.desk.tabs.index(tab)}")
        action(tab)

    def choices(self):
        desk = self.desk
        if not desk.is_up:
            return [self.type_a_mark, self.edit_on_disk, self.start_the_server]
        choices = [self.type_a_mark] * 5 + [self.wait, self.run_a_cell, self.wake, self.reload]
        choices += [self.close_a_tab] if len(desk.tabs) > 1 else [self.open_a_tab] * 4
        if isinstance(desk, LocalDesk):
            choices += [self.stop_the_server, self.edit_on_disk] * 2 + [self.copy_a_blank_over]
        return choices

    def new_mark(self):
        return f"# mark {len(self.steps)} is here"

    def type_a_mark(self, tab):
        tab.type_in(self.rng.choice(CELLS), f"\n{self.new_mark()}")
        tab.waiting.append(self.new_mark())

    def wait(self, _):
        self.desk.tabs[0].page.wait_for_timeout(GRACE * 1000)
        for tab in self.desk.tabs:
            self.owed += tab.waiting
            tab.waiting = []

    def answer_questions(self, tab):
        """Until the kernel has nothing left to do."""
        busy = (
            f"{NOTEBOOK}.content.widgets.some(({{ model }}) => model.executionState == 'running')"
        )
        deadline = time.monotonic() + 90
        while time.monotonic() < deadline:
            tab.page.wait_for_timeout(300)
            titles = tab.page.locator(".jp-Dialog-header").all_text_contents()
            labels = [ANSWERS[start] for start in ANSWERS for t in titles if t.startswith(start)]
            if labels:
                tab.page.locator(".jp-Dialog-button", has_text=labels[0]).click()
            elif not tab.page.evaluate(busy):
                return
        raise AssertionError("the cell never finished")

    def run_a_cell(self, tab):
        tab.type_in(self.rng.choice(CELLS), "")
        tab.page.keyboard.press("Control+Enter")
        self.answer_questions(tab)

    def wake(self, tab):
        cell = tab.go_to(self.rng.choice(CELLS + BOARDS))
        if cell.get_attribute("data-wakes") is not None:
            cell.locator(".jp-OutputArea-output").last.click()
            self.answer_questions(tab)
            tab.page.keyboard.type("xddmz")

    def leave(self, tab):
        if self.rng.random() < 0.7:
            self.wait(tab)
        tab.waiting = []

    def reload(self, tab):
        self.leave(tab)
        tab.page.reload()
        tab.loaded()

    def open_a_tab(self, _):
        self.desk.open_tab()

    def close_a_tab(self, tab):
        self.leave(tab)
        self.desk.tabs.remove(tab)
        tab.page.close()

    def stop_the_server(self, _):
        self.desk.stop()

    def start_the_server(self, _):
        """The command opens a new tab."""
        self.desk.start()
        self.desk.open_tab()
        if len(self.desk.tabs) > 2:
            self.wait(None)
            self.desk.tabs.pop(0).page.close()

    def edit_on_disk(self, tab):
        """Not in the middle of a save: nothing makes another program take turns."""
        if self.desk.is_up:
            self.wait(tab)
        self.desk.add_on_disk(self.rng.choice(CELLS), f"\n{self.new_mark()}")
        self.owed.append(self.new_mark())

    def copy_a_blank_over(self, tab):
        self.wait(tab)
        self.desk.copy_a_blank_lesson_over()
        self.wait(tab)

    def check(self):
        story = "\n".join(self.steps)
        assert not self.desk.unasked_dialogs(), f"{story}\n{self.desk.dialogs}"

        def lost():
            everything = "".join(self.desk.shown_files().values())
            return [mark for mark in self.owed if mark not in everything]

        assert self.owed and not lost(), f"{story}\nLost: {lost()}"
        for tab in self.desk.tabs:
            expect(tab.page.get_by_text("cannot reach its server, so")).to_have_count(0)
            until(lambda tab=tab: all(text in tab.text() for text in CELLS + BOARDS), lambda: story)
