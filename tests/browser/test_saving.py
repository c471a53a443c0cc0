"""Nothing that a learner has written is lost, and no save opens a dialog."""

import re

import pytest
from playwright.sync_api import expect

from .driver import NOTEBOOK, until
from .monkey import LESSON, LocalDesk, Monkey, SiteDesk

COPY = "04_hop_capture (replaced).ipynb"
sweep = pytest.mark.sweep


@pytest.fixture
def context(browser):
    with browser.new_context(viewport={"width": 1366, "height": 650}) as made:
        yield made


@pytest.fixture
def desk(context, tmp_path):
    desk = LocalDesk(context, tmp_path)
    desk.start()
    yield desk
    desk.stop()
    assert not desk.unasked_dialogs()


@pytest.mark.parametrize(
    ("seed", "steps"), [(0, 10), *(pytest.param(seed, 25, marks=sweep) for seed in range(1, 6))]
)
def test_a_monkey_loses_nothing(desk, seed, steps):
    monkey = Monkey(desk, seed)
    monkey.play(steps)
    monkey.check()


@sweep
@pytest.mark.parametrize("host", ["127.0.0.1", "classroom.test"])
def test_a_monkey_loses_nothing_on_the_site(context, site_address, host):
    monkey = Monkey(SiteDesk(context, site_address.replace("127.0.0.1", host)), host)
    monkey.play(20)
    monkey.check()


def saved(desk, *marks, name=LESSON):
    def holds():
        return (desk.file.parent / name).exists() and all(m in desk.read(name) for m in marks)

    until(holds, lambda: f"{name} lacks one of {marks}")


def copies(desk):
    return [path.name for path in desk.file.parent.glob("*(*")]


@sweep
def test_an_old_tab_follows_the_new_one_and_both_are_typed_in_by_turns(desk):
    old = desk.open_tab()
    desk.stop()
    desk.start()
    new, marks = desk.open_tab(), []
    for turn, (tab, other) in enumerate([(new, old), (old, new)] * 2):
        marks.append(f"# line {turn} of mine")
        tab.type_in("def leaps(", f"\n{marks[-1]}")
        until(lambda other=other: marks[-1] in other.text())
    saved(desk, *marks)
    assert not copies(desk)


@sweep
def test_an_edit_on_disk_is_taken_up_and_leaves_the_cursor_where_it_was(desk):
    tab = desk.open_tab()
    tab.type_in("def leaps(", "\n# first half")
    saved(desk, "# first half")
    desk.replace_on_disk(desk.read(LESSON).replace("def leaps(", "# from an editor\\ndef leaps("))
    until(lambda: "# from an editor" in tab.text())
    tab.page.keyboard.type(" and second half")
    saved(desk, "# from an editor", "# first half and second half")
    assert not copies(desk)


# The server's writes wait, just before they end, for as long as a file named "busy" exists.
SLOW_DISK = """import os, time
def wait_for_the_disk(file):
    while os.path.exists({busy!r}):
        time.sleep(0.01)
os.fsync = wait_for_the_disk
"""


@sweep
def test_an_edit_on_disk_just_before_a_save_ends_is_taken_up(desk):
    busy = desk.home / "busy"
    desk.stop()
    (desk.home / "config").mkdir(exist_ok=True)
    (desk.home / "config/jupyter_server_config.py").write_text(SLOW_DISK.format(busy=str(busy)))
    desk.start()
    tab = desk.open_tab()
    tab.type_in("def leaps(", "")
    busy.touch()
    tab.page.keyboard.insert_text("\n# my answer")
    saved(desk, "# my answer")
    desk.add_on_disk("def hops(", "\n# from an editor")
    assert tab.is_dirty()
    busy.unlink()
    until(lambda: "# from an editor" in tab.text())
    assert "# my answer" in tab.text() and not copies(desk)


@sweep
def test_an_edit_on_disk_while_a_save_reads_the_file_is_taken_up(desk):
    tab = desk.open_tab()

    def edit_before_the_reply_arrives(route):
        reply = route.fetch()
        desk.add_on_disk("def hops(", "\n# from an editor")
        tab.page.evaluate(f"void {NOTEBOOK}.context.save()")
        route.fulfill(response=reply)

    tab.page.route(re.compile(f"{LESSON}.*content=1"), edit_before_the_reply_arrives, times=1)
    desk.replace_on_disk(desk.read(LESSON))  # only its time changes, so the tab reads it again
    until(lambda: "# from an editor" in tab.text())
    assert "# from an editor" in desk.read(LESSON) and not copies(desk)


@sweep
def test_what_is_saved_is_not_written_again(desk):
    """Each write is a moment in which another program's edit can be missed."""
    tab, sent = desk.open_tab(), []
    tab.page.on("request", lambda request: sent.append(request))
    tab.type_in("def leaps(", "")
    tab.page.keyboard.insert_text("\n# my answer")
    saved(desk, "# my answer")
    tab.page.wait_for_timeout(3000)
    assert [each.method for each in sent if LESSON in each.url].count("PUT") == 1


@sweep
@pytest.mark.parametrize("does_the_file_change", [False, True])
def test_typing_while_the_server_is_down(desk, does_the_file_change):
    tab = desk.open_tab()
    desk.stop()
    line = "# typed in the dark " * 20  # for longer than Jupyter takes to open its dialog
    tab.type_in("def leaps(", f"\n{line}")
    expect(tab.page.locator(".ct-floating:visible")).to_contain_text("cannot reach its server")
    if does_the_file_change:
        desk.add_on_disk("def hops(", "\n# from an editor")
    desk.start()
    desk.open_tab()
    if does_the_file_change:
        expect(tab.page.locator(".ct-floating:visible")).to_contain_text(COPY)
        until(lambda: len({*desk.shown_files().values()}) == 2)
        until(lambda: all(m in "".join(desk.shown_files().values()) for m in (line, "an editor")))
    else:
        saved(desk, line)
        expect(tab.page.locator(".ct-floating:visible")).to_have_count(0)


@sweep
def test_a_blank_lesson_or_a_damaged_file_takes_no_answer_with_it(desk):
    tab = desk.open_tab()
    tab.type_in("def leaps(", "\n# my answer")
    saved(desk, "# my answer")
    desk.copy_a_blank_lesson_over()
    expect(tab.page.locator(".ct-floating:visible")).to_contain_text(COPY)
    saved(desk, "# my answer", name=COPY)
    tab.page.reload()
    tab.loaded().page.locator(".ct-floating").get_by_role("button", name="Open").click()
    record = (desk.file.parent / "capture-learner.json").read_text()
    tab.shown(COPY).type_in("def hops(", "\n# in the copy")
    saved(desk, "# in the copy", name=COPY)
    assert (desk.file.parent / "capture-learner.json").read_text() == record

    tab.command("docmanager:open", path=LESSON)
    desk.replace_on_disk("<<<<<<< half a merge")
    tab.shown(LESSON).type_in("def leaps(", "\n# once more")
    saved(desk, "# once more")
    assert desk.read("04_hop_capture (replaced 2).ipynb") == "<<<<<<< half a merge"


SLOW_SAVES = """() => { const { contents } = jupyterapp.serviceManager;
    const save = contents.save.bind(contents);
    contents.save = async (path, file) => {
        if (file.content.cells && JSON.stringify(file).includes('# my answer')) {
            window.isSaving = true;
            await new Promise((resolve) => setTimeout(resolve, 2000));
        }
        return save(path, file) } }"""
LESSONS_04 = """async () => (await jupyterapp.serviceManager.contents.get('', { content: true }))
    .content.map(({ name }) => name).filter((name) => /^(04|mine)/.test(name))"""


def rename_during_a_save(desk):
    tab = desk.open_tab()
    tab.page.evaluate(SLOW_SAVES)
    tab.type_in("def leaps(", "\n# my answer")
    tab.page.wait_for_function("window.isSaving")
    tab.page.evaluate(f"{NOTEBOOK}.context.rename('mine.ipynb')")
    until(lambda: not tab.is_dirty())
    tab.page.wait_for_timeout(3000)  # for the tab to look at its file again
    assert "# my answer" in tab.text() and "# my answer" in desk.read("mine.ipynb")
    assert not any(desk.notices)
    return tab.page.evaluate(LESSONS_04)


@sweep
def test_a_lesson_that_is_renamed_during_a_save_keeps_its_text(desk):
    assert rename_during_a_save(desk) == ["mine.ipynb"]


@sweep
def test_a_lesson_that_is_renamed_during_a_save_keeps_its_text_on_the_site(context, site_address):
    files = rename_during_a_save(SiteDesk(context, site_address))
    assert sorted(files) == [LESSON, "mine.ipynb"]  # the site's own blank lesson is always there


def test_an_answers_cell_cannot_be_cut_and_a_woken_board_keeps_the_keys(desk):
    tab = desk.open_tab()
    before = tab.text()
    for text in ("puzzle(", "play(battle"):
        cell = tab.go_to(text)
        cell.locator(".jp-OutputArea-output").last.click()
        tab.page.keyboard.type("xdd")
        expect(cell.locator(".ct-panel")).to_be_visible()
        tab.page.keyboard.type("xddm")
    tab.go_to("def hops(").locator(".jp-InputPrompt").click()
    tab.page.keyboard.type("x")
    tab.page.evaluate(f"({NOTEBOOK}.content).activeCellIndex = {tab.index_of('def hops(')}")
    tab.command("notebook:delete-cell")
    assert tab.text() == before


@sweep
def test_a_change_of_type_is_saved_and_closing_at_once_asks_nothing(desk):
    tab, other = desk.open_tab(), desk.open_tab()
    index = tab.index_of("play(battle")
    tab.type_in("play(battle", "")
    tab.command("notebook:change-cell-to-markdown")
    until(lambda: other.cells()[index]["cell_type"] == "markdown")
    tab.type_in("def leaps(", "\n# last words")
    tab.command("application:close")
    expect(tab.page.get_by_role("tab", name=LESSON)).to_have_count(0)
    assert "# last words" in desk.read(LESSON)
