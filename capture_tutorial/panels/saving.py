"""The controls that save a game of Go as a record."""

from collections.abc import Callable

from ..core.game import State
from ..formats import sgf
from ..formats.sgf.files import is_go
from .panel import Control, Problem, button


class Saver:
    """Asks for a file name, and asks again before it overwrites."""

    to_disk = True  # if not, the record is offered as a download

    def __init__(self, say: Callable[[str, str], None]) -> None:
        self._say = say
        self._asking, self._clash = False, ""
        self._offered: tuple[State, bytes] | None = None

    def download(self, state: State) -> tuple[str, bytes] | None:
        """The record on offer, for as long as the game stands where it was saved."""
        return (
            ("game.sgf", self._offered[1]) if self._offered and self._offered[0] is state else None
        )

    def _offer(self, state: State, info: dict[str, str]) -> None:
        self._offered = state, sgf.dumps(state, **info).encode()
        self._say("The record is ready. Its link is below the buttons.", "good")

    def controls(self, state: State, info: dict[str, str]) -> list[Control]:
        if not is_go(state.game):
            return []
        if not self.to_disk:
            return [button("Save", lambda: self._offer(state, info))]
        if not self._asking:
            return [button("Save", self._ask)]
        entry = Control(
            "entry", "Save as", lambda name: self._save(state, name, info), None, ["game.sgf"]
        )
        overwrite = button("Overwrite", lambda: self._save(state, self._clash, info, True))
        return [entry, *[overwrite] * bool(self._clash), button("Cancel", self._close)]

    def _ask(self) -> None:
        self._asking = True
        self._say("Type a name for the record, then press Enter.", "plain")

    def _close(self) -> None:
        self._asking, self._clash = False, ""

    def _save(self, state: State, name: str, info: dict[str, str], overwrite: bool = False) -> None:
        name, self._clash = name if name.lower().endswith(".sgf") else name + ".sgf", ""
        try:
            sgf.save(state, name, overwrite, **info)
        except FileExistsError:
            self._clash = name
            raise Problem(f"{name} exists. Type another name, or press Overwrite.") from None
        except OSError as error:
            raise Problem(f"{name} could not be saved: {error.strerror}.") from None
        self._close()
        self._say(f"Saved {name}.", "good")
