"""The learner's place outlasts a restart, whatever else they have glanced at."""

import json

import pytest
from playwright.sync_api import expect

from capture_tutorial.course import COURSE

from .driver import LAB_OPTIONS, NOTEBOOK, Notebook, serving, until

NOTEBOOKS = {number: lesson.notebook for number, lesson in COURSE.lessons.items()}


def switch_to(lab, number):
    lab.command("docmanager:open", path=NOTEBOOKS[number])
    return lab.shown(NOTEBOOKS[number])


def type_in(lab, cell_text, typed):
    index = lab.index_of(cell_text)
    lab.page.evaluate(f"({NOTEBOOK}).content.scrollToItem({index}, 'center')")
    lab.page.locator(".jp-NotebookPanel:visible .cm-content", has_text=cell_text).click()
    lab.page.keyboard.press("Control+End")
    lab.page.keyboard.type(typed)


def expect_in_view(lab, cell_text):
    cell = lab.page.locator(".jp-NotebookPanel:visible .jp-CodeCell", has_text=cell_text)
    expect(cell).to_be_in_viewport()


def solve(lab, name):
    lab.execute(
        f"from capture_tutorial.jupyter.commands import session; session().record({name!r})"
    )


@pytest.mark.sweep
def test_a_restart_with_several_lessons_open(new_page, tmp_path):
    folder, page = tmp_path / "work", new_page(1366, 650)
    with serving(tmp_path, "work", *LAB_OPTIONS) as address:
        page.goto(address)
        lab = Notebook(page).shown(NOTEBOOKS[0])
        type_in(switch_to(lab, 3), "def safe_steps", "  # in more practice")
        until(lambda: "in more practice" in (folder / NOTEBOOKS[3]).read_text("utf-8"))
        type_in(switch_to(lab, 6), "def trapped", "  # typed, and never run")
        until(lambda: "never run" in (folder / NOTEBOOKS[6]).read_text("utf-8"))
        switch_to(lab, 9).wait_for_kernel()
        lab.save()
        until(lambda: any("09_ko" in path.read_text() for path in tmp_path.rglob("*-workspace")))
    page.close()
    record = json.loads((folder / "capture-learner.json").read_bytes())
    assert {name: place["practice"] for name, place in record["places"].items()} == {
        NOTEBOOKS[3]: True,
        NOTEBOOKS[6]: False,
    }

    with serving(tmp_path, "work", *LAB_OPTIONS) as address:
        (page := new_page(1366, 650)).goto(address)
        page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
        lab = Notebook(page).shown(NOTEBOOKS[6])
        expect_in_view(lab, "never run")
        page.get_by_role("tab", name=NOTEBOOKS[3]).click()
        expect_in_view(lab, "in more practice")
        page.get_by_role("button", name="Course map").click()
        expect(page.get_by_role("button", name="Continue here")).to_contain_text("06 Full")


@pytest.mark.sweep
def test_progress_that_another_lesson_has_outdated_is_faded(new_page, tmp_path):
    with serving(tmp_path, "work", *LAB_OPTIONS) as address:
        (page := new_page(1366, 650)).goto(address)
        lab = Notebook(page).shown(NOTEBOOKS[0])
        index = lab.index_of("progress()")
        lab.run(index)
        solve(lab, "first-hop")
        expect(lab.output(index)).to_contain_text("1 of 1")
        switch_to(lab, 1).wait_for_kernel()
        expect(switch_to(lab, 0).cell(index)).not_to_have_attribute("data-saved", "progress")

        solve(switch_to(lab, 1), "neighbours")
        expect(switch_to(lab, 0).cell(index)).to_have_attribute("data-saved", "progress")
        lab.output(index).locator(".jp-OutputArea-output").click()
        expect(lab.output(index)).to_contain_text("2 of ")
        expect(lab.cell(index)).not_to_have_attribute("data-saved", "progress")
