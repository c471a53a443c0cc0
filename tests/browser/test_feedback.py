"""A check's panel in real JupyterLab."""

from playwright.sync_api import expect

WRONG = """def chain_at(board, start):
    chain = {start}
    for near in board.neighbours(start):
        if board[near] == board[start]:
            chain.add(near)
    return chain

check(chain_at)"""
COUNT = """import ipywidgets
print(len(ipywidgets.widgets.widget._instances), len(get_ipython().events.callbacks["post_run_cell"]))"""


def test_the_buttons_of_a_check_work_after_a_reload_and_a_rerun(notebook):
    lab = notebook("from capture_tutorial import check", WRONG, COUNT)
    before, panel = lab.printed(2), lab.cell(1).locator(".ct-panel")

    def press(label):
        panel.get_by_role("button", name=label, exact=True).click()

    expect(panel).to_contain_text("chain_at: failed")
    expect(panel.locator("canvas")).to_have_count(2)
    press("Hint")
    press("Step through")
    lit = panel.locator(".ct-lit")
    expect(lit).to_contain_text("if board[near] == board[start]:")
    expect(panel.locator(".ct-variables")).to_contain_text("chain = {(")
    expect(panel.locator("canvas")).to_have_attribute("role", "img")
    board, code = panel.locator("canvas").bounding_box(), lit.bounding_box()
    assert code["x"] > board["x"] + board["width"]
    height = panel.bounding_box()["height"]
    press("Previous line")
    expect(lit).to_contain_text("for near in")
    assert panel.bounding_box()["height"] == height

    lab.command("docmanager:save")
    lab.page.reload()
    press("Back to the result")
    press("Try it on a board")
    expect(panel).to_contain_text("This board runs your chain_at.")

    lab.wait_for_kernel()
    lab.run(1)
    lab.run(2)
    assert lab.printed(2) == before
    expect(panel).to_contain_text("chain_at: failed")
    expect(panel).to_contain_text("Hint 1 of")
