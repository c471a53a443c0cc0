"""Work a panel through its real widgets, with no browser."""

from capture_tutorial.widgets.view import PanelView


class Screen:
    def __init__(self, panel):
        self.panel, self.view = panel, PanelView(panel)

    def widget(self, label):
        (key,) = [key for key in self.view._controls if key[1] == label]
        return self.view._widgets[key]

    def press(self, label):
        assert not self.widget(label).disabled
        self.widget(label).click()

    def set(self, label, value):
        self.widget(label).value = value

    @property
    def frame(self):
        return self.panel.current()

    def marks(self, kind, board=0):
        return set(
            map(self.frame.scenes[board].board.name, self.frame.scenes[board].marks.get(kind, ()))
        )

    @property
    def html(self):
        return self.view._notes.value + self.view._log.value
