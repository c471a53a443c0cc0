"""Weights, keys, copying, focus and menus, on a panel made for the purpose."""

from playwright.sync_api import expect

from .driver import until

PANEL = r"""
from capture_tutorial.drawing.scene import Scene
from capture_tutorial.panels.panel import Control, Frame, Panel, button

class Listener(Panel):
    full_screen, heard, editing = True, (), False
    def hear(self, what):
        self.heard += (what,)
    def frame(self):
        rows = [
            [button("On", lambda: self.hear("on"), weight="main", keys=["PageDown", "ArrowRight"])],
            [button("Back", lambda: self.hear("back"), self.heard[-1:] == ("on",), keys=["PageUp"])],
            [Control("menu", "Pick", self.hear, ([h for h in "abc" if h in self.heard] or "a")[-1], "abc")],
            [Control("area", "Text", lambda text: None, "text")],
            [button("Take", lambda: None, copies='X "<\n. O', weight="quiet")],
            [] if self.editing else [button("Edit", lambda: setattr(self, "editing", True))],
        ]
        scenes = [Scene(Board(3), caption=f"Rule {n}. White to play.") for n in (1, 2)]
        return Frame(scenes, " ".join(("Heard", *self.heard)), controls=rows, message="word " * 70)
Listener()
"""


def test_keys_menus_copying_and_focus(notebook):
    page = notebook(PANEL).page
    page.set_viewport_size({"width": 1280, "height": 720})
    panel = page.locator(".ct-panel")
    status, menu = panel.locator(".ct-status"), panel.get_by_role("combobox")
    expect(panel.locator("canvas").first).to_have_attribute("role", "img")
    expect(panel.locator(".ct-captions")).to_contain_text("Rule 2.")
    assert panel.locator(".ct-message").evaluate("m => m.scrollHeight <= m.clientHeight")

    panel.get_by_role("textbox").press("ArrowRight")
    menu.press("ArrowDown")
    menu.press("ArrowDown")
    menu.press("Enter")
    expect(status).to_have_text("Heard c")
    menu.press("PageDown")
    expect(status).to_have_text("Heard c on")
    menu.press("ArrowUp")
    menu.press("Escape")
    menu.press("Home")
    menu.press("Tab")
    expect(status).to_have_text("Heard c on a")

    panel.get_by_role("button", name="Take").press("Enter")
    until(lambda: page.evaluate("navigator.clipboard.readText()") == 'X "<\n. O')
    panel.get_by_role("button", name="Edit").press("Enter")
    expect(panel.get_by_role("button", name="On")).to_be_focused()


def test_a_key_counts_by_the_kernels_state_though_the_page_lags_behind(notebook):
    page = notebook(PANEL).page
    expect(page.locator(".ct-panel canvas").first).to_have_attribute("role", "img")
    expect(page.locator(".ct-panel").get_by_role("button", name="Back")).to_be_disabled()
    page.evaluate(  # in one go, so that no reply can enable Back in between
        """keys => keys.forEach(key =>
            document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true})))""",
        ["PageDown", "PageUp", "PageUp", "PageDown"],
    )
    expect(page.locator(".ct-status")).to_have_text("Heard on back on")
