"""The built site on a plain file server, under a sub-path, with Python running in the page."""

import json
import zipfile
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from capture_tutorial.course import COURSE
from capture_tutorial.teacher import site

from ..programs import ROOT
from . import sittings
from .driver import NOTEBOOK, until
from .site_driver import INSECURE_HOST, OWN, SiteLab

RIGHT = "def count_red(board):\n    return len(board.pieces('X'))\ncheck(count_red)"
RECALL = "print(open('capture-progress.json').read())"


@pytest.fixture
def home(site_home):
    return site_home


@pytest.fixture
def address(site_address):
    return site_address


@pytest.fixture
def lab(new_page, address):
    page, asked = new_page(), []
    page.context.on("request", lambda request: asked.append(request.url))
    yield SiteLab(page)
    root = urljoin(address, "/")
    ours = (root, root.replace("127.0.0.1", INSECURE_HOST), "blob:", "data:")
    assert any(url.endswith(".whl") for url in asked)  # the kernel's requests are heard too
    assert not [url for url in asked if not url.startswith(ours)]


def wait_for_the_map(page):
    """Drawing it moves the buttons below it, which could be in the middle of a click."""
    expect(page.get_by_role("button", name="03 Simple capture")).to_be_visible()


def downloaded(page, keep_in=None):
    with page.expect_download() as waiting:
        page.get_by_role("button", name="Download my work").click()
    if keep_in:
        waiting.value.save_as(keep_in)
    with zipfile.ZipFile(waiting.value.path()) as archive:
        files = {name: json.loads(archive.read(name)) for name in archive.namelist()}
    return waiting.value.suggested_filename, files


def test_a_learner_captures_solves_reloads_and_hands_in(lab, home, address):
    page = lab.page
    page.goto(address)
    wait_for_the_map(page)
    page.get_by_role("button", name="Download my work").click()
    expect(page.locator("#status")).to_contain_text("Nothing is saved")
    page.get_by_role("link", name="Counting <b>pieces", exact=True).click()
    lab.shown(OWN).cell(0).locator(".cm-content").click()
    for _ in range(6):  # long before Python has loaded
        page.keyboard.press("Shift+Enter")
    expect(lab.cell(0).locator(".ct-panel")).to_be_visible(timeout=120_000)
    expect(page.locator(".jp-Dialog")).to_have_count(0)
    for index, (size, clicks, after) in enumerate(
        [
            ((2, 3), "A1 B2", ".X./..O"),
            ((2, 3), "A2 C2", "..X/..O"),
            ((2, 4), "D1 D2", "XXXX/O..."),
            ((3, 4), "D2 C2", "XXX./XXX./XXXO"),
            ((3, 4), "C2 B2", ".XO./X.XO/.XO."),
        ]
    ):
        board = lab.board(index, *size)
        board.click(*clicks.split())
        board.shows(after)
    expect(board.message).to_contain_text("B2 would retake the ko at once")

    expect(lab.output(5)).to_contain_text("stopped")
    lab.write(5, RIGHT)
    lab.run(5)
    expect(lab.output(5)).to_contain_text("count_red: passed")
    lab.run(6)
    expect(lab.output(6)).to_contain_text("a web page cannot start another program")

    until(lambda: not lab.is_dirty())  # nobody pressed Save
    page.reload()
    lab.shown(OWN)
    expect(lab.output(4).locator("img")).to_be_visible()
    expect(page.get_by_text("model not found")).to_have_count(0)

    page.get_by_label("Your name").fill("Zoë/B")
    name, files = downloaded(page)
    assert name == "Zoë B.zip" and files["capture-learner.json"]["name"] == "Zoë/B"
    assert set(files) == {OWN, "capture-progress.json", "capture-learner.json"}
    assert files["capture-progress.json"] == {"version": 1, "solved": ["count_red"]}
    assert files[OWN]["cells"][5]["source"] == RIGHT
    page.get_by_role("link", name="Home").click()
    expect(page.locator("#keeping")).to_contain_text("to keep your work")  # written last
    again, files = downloaded(page)
    assert again == name and set(files) == {OWN, "capture-progress.json", "capture-learner.json"}


def assert_it_is_remembered(lab):
    lab.write(6, RECALL)
    lab.run(6)
    assert json.loads(lab.printed(6))["solved"] == ["count_red"]


@pytest.mark.sweep
def test_work_outlasts_a_rebuild_and_a_forced_reload(lab, home, address):
    page = lab.open(address, OWN).page
    lab.write(5, f"from capture_tutorial import check\n{RIGHT}")
    lab.run(5)
    expect(lab.output(5)).to_contain_text("count_red: passed")
    until(lambda: not lab.is_dirty())
    site.build(home / "www/my class/go", home / "own")
    with page.expect_navigation():  # Ctrl+Shift+R, as people do after a rebuild
        page.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
    page.wait_for_function("navigator.serviceWorker.controller")
    assert lab.shown(OWN).cells()[5]["source"].endswith(RIGHT)
    assert_it_is_remembered(lab)


def test_the_front_page_offers_no_control_before_its_script_has_come(new_page, address):
    page, held = new_page(), []
    page.route("**/work.js", lambda route: held.append(route))
    with page.expect_request("**/work.js"):
        page.goto(address, wait_until="commit")
    controls = page.locator("button:visible, input:visible")
    expect(controls).to_have_count(3)
    for control in controls.all():
        expect(control).to_be_disabled()
    held[0].continue_()
    wait_for_the_map(page)
    page.get_by_role("button", name="Download my work").click()
    expect(page.locator("#status")).to_contain_text("Nothing is saved")


@pytest.mark.sweep
def test_material_and_progress_work_without_https(lab, address):
    lab.open(address.replace("127.0.0.1", INSECURE_HOST), OWN)
    assert not lab.page.evaluate("isSecureContext")
    lab.write(5, f"from capture_tutorial import check\n{RIGHT}")
    lab.run(5)
    expect(lab.output(5)).to_contain_text("count_red: passed")
    until(lambda: not lab.is_dirty())
    lab.page.reload()
    assert_it_is_remembered(lab.shown(OWN))
    lab.page.goto(address.replace("127.0.0.1", INSECURE_HOST))
    expect(lab.page.locator("[data-file]")).to_have_text("Counting <b>pieces 1 of 1 solved")


RECURSIONS = {
    "generator": "    return {start}.union(*(chain_at(board, q) for q in board.neighbours(start) if board[q] == board[start]))",
    "map": "    return {start}.union(*map(lambda q: chain_at(board, q), [q for q in board.neighbours(start) if board[q] == board[start]]))",
    "sorted": "    return sorted(board.neighbours(start), key=lambda q: chain_at(board, q))",
}
DEEP_AND_RIGHT = """def chain_at(board, start, seen=None):
    seen = {start} if seen is None else seen
    for near in board.neighbours(start):
        if near not in seen and board[near] == board[start]:
            seen.add(near)
            chain_at(board, near, seen)
    return seen"""


@pytest.mark.sweep
def test_endless_recursion_is_stopped_before_the_browser_runs_out_of_stack(lab, address):
    lab.open(address, OWN).write(0, "from capture_tutorial import check")
    lab.run(0)
    for kind, body in RECURSIONS.items():
        lab.write(0, f"def chain_at(board, start):\n{body}\ncheck(chain_at)")
        lab.run(0)
        expect(lab.output(0), kind).to_contain_text("keeps calling itself")
    lab.write(0, f"{DEEP_AND_RIGHT}\ncheck(chain_at)")
    lab.run(0)
    expect(lab.output(0)).to_contain_text("chain_at: passed")


@pytest.mark.sweep
def test_a_second_sitting(lab, address):
    lab.open(address, sittings.LESSON)
    sittings.first_sitting(lab)
    lab.restart_kernel()
    sittings.wake_the_game(lab)
    until(lambda: not lab.is_dirty())
    lab.page.reload()  # on the site, this ends Python too
    sittings.second_sitting(lab.shown(sittings.LESSON))


@pytest.mark.sweep
def test_every_lesson_runs_to_its_end(lab, address):
    """One Python serves them all, as loading it takes longer than most lessons."""
    lab.open(address, OWN).wait_for_kernel()
    kernel = lab.kernel_id()
    for lesson in COURSE.lessons.values():
        lab.open_with_kernel(lesson.notebook, kernel).run_all()
        code = [cell for cell in lab.cells() if cell["cell_type"] == "code"]
        counts = [cell["execution_count"] for cell in code]
        assert counts == list(range(counts[0], counts[0] + len(code))), lesson.notebook
        assert counts[0] > 1  # and not the saved outputs' numbers
        outputs = [output for cell in code for output in cell["outputs"]]
        assert not [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
        expect(lab.page.locator(".ct-panel:visible").first).to_be_visible()
        assert "start.py" not in json.dumps(lab.cells())
        lab.close_tab()


LESSON = "03_simple_capture.ipynb"
ANSWER = COURSE.exercises["attacks"].solution + "\n\n\ncheck(attacks)"


def as_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, json.dumps(content))
    return path


def answered(path, answer, edited=None):
    lesson = json.loads(path.read_bytes())
    if edited:
        lesson["metadata"]["capture_tutorial_edited"] = edited
    lesson["metadata"]["kernelspec"]["name"] = "python"
    (cell,) = [cell for cell in lesson["cells"] if "check(attacks)" in "".join(cell["source"])]
    cell["source"] = answer
    return lesson


def load(page, path, answer=None):
    page.locator("#status").evaluate("status => status.textContent = ''")
    page.locator("#zip").set_input_files(path)
    expect(page.locator("#zip")).to_have_value("")  # so the same file can be chosen again at once
    if answer:
        page.get_by_role("button", name=answer).click()
    expect(page.locator("#status")).not_to_be_empty()
    return page.locator("#status").inner_text()


@pytest.fixture
def work(home, tmp_path):
    """Call it to get a download of lesson 03."""

    def make(answer, *solved, edited=None):
        lesson = answered(home / "www/my class/go/files" / LESSON, answer, edited)
        files = {LESSON: lesson, "capture-progress.json": {"version": 1, "solved": solved}}
        return as_zip(tmp_path / f"{answer}.zip", files)

    return make


def answers_here(page):
    """For each copy of lesson 03 that the browser holds, the answer in it."""
    _, files = downloaded(page)
    return {
        name.removeprefix("03_simple_capture"): text
        for name, content in files.items()
        for cell in content.get("cells", ())
        if (text := "".join(cell["source"])).startswith("written")
    }


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ("this computer", {".ipynb": "written at school", " (loaded).ipynb": "written at home"}),
        ("from the zip", {".ipynb": "written at home", " (replaced).ipynb": "written at school"}),
    ],
)
def test_loading_undated_work_asks_and_keeps_both_copies(new_page, address, work, choice, expected):
    (page := new_page()).goto(address)
    wait_for_the_map(page)
    assert load(page, work("written at school", "attacks")) == "Loaded 2 files."
    expect(page.locator("#start")).to_have_text("Continue: 00 Play first")  # it has no place
    expect(page.get_by_role("button", name="03 Simple capture")).to_contain_text("1 of 5")
    assert "is kept as" in load(page, at_home := work("written at home", "steps"), choice)
    assert load(page, at_home) == "Nothing new was loaded."
    assert "is not a zip file" in load(page, ROOT / "LICENSE")
    expect(page.locator("#due")).to_be_visible()
    assert answers_here(page) == expected
    expect(page.locator("#due")).to_be_hidden()
    assert downloaded(page)[1]["capture-progress.json"]["solved"] == ["attacks", "steps"]


def test_the_copy_that_was_edited_later_becomes_the_lesson(new_page, address, work):
    (page := new_page()).goto(address)
    wait_for_the_map(page)
    load(page, work("written on Tuesday", edited="2026-12-01"))
    assert "still this computer's" in load(page, work("written on Monday", edited="2026-11-30"))
    assert "now the copy from the zip" in load(page, work("written on Friday", edited="2026-12-04"))
    assert answers_here(page) == {
        ".ipynb": "written on Friday",
        " (replaced).ipynb": "written on Tuesday",
        " (loaded).ipynb": "written on Monday",
    }


@pytest.mark.parametrize("edition", ["notebooks/{}", "tests/released/second/lessons/{}.json"])
def test_a_blank_lesson_never_beats_one_with_work(new_page, address, work, tmp_path, edition):
    lesson = json.loads((ROOT / edition.format(LESSON)).read_bytes())
    lesson["metadata"]["capture_tutorial_edited"] = "2026-12-31"
    blank = as_zip(tmp_path / "blank.zip", {LESSON: lesson})
    (page := new_page()).goto(address)
    wait_for_the_map(page)
    load(page, blank)
    assert load(page, work("written before", edited="2026-12-01")) == "Loaded 2 files."
    assert load(page, blank) == "Nothing new was loaded."
    assert answers_here(page) == {".ipynb": "written before"}


@pytest.mark.sweep
def test_school_home_school(new_page, address, tmp_path):
    school, home = SiteLab(new_page(1366, 650)), SiteLab(new_page(1366, 650))

    def answer(lab, code, verdict):
        index = lab.shown(LESSON).index_of("check(attacks)")
        lab.write(index, code)
        lab.run(index)
        expect(lab.output(index).locator(".ct-panel")).to_contain_text(verdict, timeout=90_000)
        until(lambda: not lab.is_dirty())

    def carry_over(here, there):
        downloaded(here.page, tmp_path / "work.zip")
        there.page.goto(address)
        wait_for_the_map(there.page)
        said = load(there.page, tmp_path / "work.zip")
        expect(there.page.locator("#status")).to_be_in_viewport()
        expect(there.page.get_by_label("Your name")).to_have_value("Zoë")
        there.page.get_by_role("link", name="Continue: 03 Simple capture").click()
        expect(there.shown(LESSON).cell(there.index_of("check(attacks)"))).to_be_in_viewport()
        return said

    school.open(address, LESSON).page.get_by_label("Your name").fill("Zoë")
    answer(school, ANSWER.replace("==", "!="), "attacks: failed")
    school.command("docmanager:open", path="05_surround_capture.ipynb")  # only a glance
    carry_over(school.shown("05_surround_capture.ipynb"), home)
    answer(home, ANSWER, "attacks: passed")
    assert "kept as 03_simple_capture (replaced).ipynb" in carry_over(home, school)
    assert ANSWER in [cell["source"] for cell in school.cells()]


@pytest.mark.sweep
@pytest.mark.parametrize("latency", [0, 150])
def test_a_return_visit_opens_the_lesson_that_was_asked_for(new_page, address, latency):
    lab = SiteLab(page := new_page()).open(address, LESSON)
    page.wait_for_timeout(3000)  # JupyterLab stores its layout after a pause
    page.get_by_role("link", name="Home").click()
    wait_for_the_map(page)
    browser = page.context.new_cdp_session(page)
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    browser.send("Network.emulateNetworkConditions", {"latency": latency, **unlimited})
    browser.send("Emulation.setCPUThrottlingRate", {"rate": 2})
    page.get_by_role("button", name="04 Hop capture").click()
    expect(page.get_by_role("link", name="Home")).to_be_visible(timeout=90_000)  # it is restored
    expect(page.get_by_role("tab", name=LESSON)).to_be_visible()
    lab.shown("04_hop_capture.ipynb")
    page.wait_for_timeout(2000)  # for anything that would still take its place
    assert page.evaluate(f"{NOTEBOOK}.context.path") == "04_hop_capture.ipynb"
    expect(lab.cell(0)).to_contain_text("Hop capture")


@pytest.mark.sweep
def test_a_lesson_from_the_released_site_opens_and_is_updated(lab, address, tmp_path):
    released = answered(ROOT / f"tests/released/second/lessons/{LESSON}.json", ANSWER)
    lab.page.goto(address)
    load(lab.page, as_zip(tmp_path / "old.zip", {LESSON: released}))
    lab.open(address, LESSON)
    assert len(lab.cells()) == len(released["cells"])
    lab.page.get_by_role("button", name="Update it").click()
    expect(lab.page.get_by_text("updated, keeping your 1 answer.")).to_be_visible(timeout=90_000)
    sources = [cell["source"] for cell in lab.cells()]
    assert ANSWER in sources and "outwit a bot" in sources[0]
    _, files = downloaded(lab.page)
    assert len(files["03_simple_capture (old).ipynb"]["cells"]) == len(released["cells"])
    lab.page.reload()
    lab.shown(LESSON).run(lab.index_of("check(attacks)"))
    expect(lab.page.get_by_text("attacks: passed")).to_be_visible()
    expect(lab.page.get_by_text("There is a newer")).to_have_count(0)


def put_in_store(page, files):
    """Write these entries to the browser's store, as an earlier site left them."""
    page.evaluate(
        """async (files) => {
            const { STORE, done } = await import("./store.js");
            const database = await done(indexedDB.open(STORE));
            const store = database.transaction("files", "readwrite").objectStore("files");
            await Promise.all(files.map((file) => done(store.put(file, file.path))));
            database.close() }""",
        files,
    )


@pytest.mark.sweep
@pytest.mark.parametrize("release", ["third", "fourth"])
def test_what_a_released_site_stored_opens(lab, address, release):
    page = lab.page
    page.goto(address)
    wait_for_the_map(page)
    put_in_store(
        page, json.loads((ROOT / f"tests/released/{release}/site-store.json").read_bytes())
    )
    page.reload()
    expect(page.get_by_role("button", name="03 Simple capture")).to_contain_text("4 of 5")
    lab.open(address, LESSON).run(lab.index_of("check(attacks)"))
    expect(lab.output(lab.index_of("check(attacks)")).locator(".ct-panel")).to_contain_text(
        "passed"
    )
    names = page.evaluate("async () => (await jupyterapp.serviceManager.contents.get('')).content")
    assert LESSON in (names := [file["name"] for file in names]) and "classroom.ipynb" not in names


@pytest.mark.sweep
def test_a_lesson_opened_at_once_stays_in_front_with_the_list_of_files_closed(lab, address):
    page, other = lab.open(address, LESSON).page, "01_grid_and_board.ipynb"
    lab.command("docmanager:open", path=other)
    lab.shown(other).wait_for_kernel()
    page.wait_for_timeout(3000)  # the Lab ends its start only after a pause in its layout's changes
    assert page.evaluate(f"{NOTEBOOK}.context.path") == other
    assert page.evaluate("jupyterapp.shell.leftCollapsed")
    expect(page).to_have_url(f"{address}lab/index.html?path={other}")


@pytest.mark.sweep
def test_a_link_to_a_notebook_that_is_not_there_says_so(new_page, address):
    (page := new_page()).goto(f"{address}lab/index.html?path=week%209.ipynb")
    expect(page.get_by_text("week 9.ipynb could not be opened")).to_be_visible(timeout=90_000)


@pytest.mark.sweep
def test_two_tabs_share_a_notebook_and_each_reloads_its_own(lab, address):
    first, second = lab.open(address, OWN), SiteLab(lab.page.context.new_page())
    second.open(address, OWN)
    first.write(5, "# typed in the first")
    until(lambda: second.cells()[5]["source"] == "# typed in the first")
    second.write(6, "# typed in the second")
    until(lambda: not second.is_dirty())
    _, files = downloaded(first.page)
    sources = [cell["source"] for cell in files[OWN]["cells"][5:7]]
    assert sources == ["# typed in the first", "# typed in the second"]

    second.command("docmanager:open", path="01_grid_and_board.ipynb")
    second.shown("01_grid_and_board.ipynb").page.wait_for_timeout(3000)  # the layout is stored
    printed = [o["text"] for cell in second.cells() for o in cell.get("outputs", ()) if "text" in o]
    assert any(text.count("\n") > 1 for text in printed) and "\n," not in "".join(printed)
    for tab, name in ((first, OWN), (second, "01_grid_and_board.ipynb")):
        tab.page.reload()
        expect(tab.page.get_by_role("link", name="Home")).to_be_visible(timeout=90_000)
        tab.shown(name)


@pytest.mark.sweep
@pytest.mark.parametrize("missing", ["worker.js", "pyodide.asm.js", "python_stdlib.zip"])
def test_a_failure_to_start_is_told(new_page, home, address, missing):
    path, page = home / "www/my class/go/python" / missing, new_page()
    hidden = path.rename(path.with_name("hidden"))
    try:
        SiteLab(page).open(address, OWN)
        expect(page.get_by_text("Python could not start")).to_be_visible()
        expect(page.get_by_role("button", name="Save and reload")).to_be_visible()
    finally:
        hidden.rename(path)


@pytest.mark.sweep
def test_a_crash_is_told(lab, address):
    lab.open(address, OWN).write(0, "import os\nos.abort()")
    lab.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    expect(lab.page.get_by_text("Python has crashed")).to_be_visible(timeout=90_000)


@pytest.mark.sweep
@pytest.mark.parametrize("width", [390, 820])
def test_a_lesson_works_by_touch_on_a_small_screen(new_page, address, width):
    lab = SiteLab(new_page(width, 800, has_touch=True)).open(address, "00_play_first.ipynb")
    index = lab.index_of("play(")
    lab.cell(index).locator(".cm-content").tap()
    lab.page.get_by_role("button", name="Run cell").last.tap()
    expect(lab.cell(index).locator(".ct-panel")).to_be_visible(timeout=90_000)
    board = lab.board(index, 5)
    until(lambda: board.canvas.bounding_box()["width"] > 280)
    for part in (board.canvas, lab.page.get_by_role("button", name="Download my work")):
        assert part.bounding_box()["x"] + part.bounding_box()["width"] <= width
    lesson = lab.page.locator(".jp-NotebookPanel:visible").bounding_box()
    assert lab.page.locator("#ct-run").bounding_box()["y"] >= lesson["y"] + lesson["height"]
    board.tap("B2")
    board.tap("C3")
    until(lambda: board.painted().count("O") == 1)


def test_no_file_of_the_site_needs_a_type_that_stock_nginx_lacks(home):
    assert not list((home / "www").rglob("*.mjs"))


@pytest.mark.sweep
def test_back_leaves_a_lesson_and_the_classroom_stays_apart(lab, address):
    page = lab.page
    page.set_viewport_size({"width": 768, "height": 900})
    page.goto(address)
    page.get_by_role("link", name="The classroom board").click()
    expect(page.locator(".ct-full[data-live] canvas")).to_be_visible(timeout=90_000)
    page.go_back()
    page.get_by_role("button", name="Download my work").click()
    expect(page.locator("#status")).to_contain_text("Nothing is saved")
    page.locator("#start").click()
    lab.shown(COURSE.lessons[0].notebook).wait_for_kernel()
    expect(page.get_by_role("button", name="Download my work")).to_be_visible()
    expect(page.get_by_role("tab", name="classroom.ipynb")).to_have_count(0)
    assert page.evaluate("jupyterapp.shell.leftCollapsed")
    page.go_back()
    expect(page).to_have_url(address)
