"""The controls that save a board's game and open it again: SGF for Go, or else our own file."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..core.game import Game
from ..core.state import State
from ..drawing.note import Tone
from ..formats import atomic, saved_game, sgf
from ..formats.sgf.files import is_whole_in_sgf, may_be_sgf, read_bytes, under_rules, why_not_sgf
from .panel import Control, Problem, button


class Opened(NamedTuple):
    state: State
    difference: str = ""  # where today's rules part from the game as it was played
    start: State | None = None  # where Reset is to lead, if not where it led before


def opened_under(game: Game, data: bytes) -> Opened:
    """A file of this game as it was played. Another game's raises ValueError."""
    if not saved_game.is_saved_game(data) and (may_be_sgf(game) or b"(;" in data):
        return Opened(*under_rules(sgf.loads(data), game))
    content = saved_game.parsed(data)
    if content["game"] != game.name:
        raise ValueError(f"It is a game of {content['game']:.60}, and this board's is {game.name}.")
    return Opened(*saved_game.as_played(content, game.variant()))


class Saver:
    """Asks for a file name, and asks again before it overwrites."""

    def __init__(
        self, say: Callable[[str, Tone], None], show: Callable[[Opened], None], to_disk: bool
    ) -> None:
        self.say, self._show = say, show
        self.open_any: Callable[[bytes], Opened] | None = None  # on a board that has every game
        self._files: list[str] = []  # to choose from, once Open has been pressed
        self.to_disk = to_disk  # if not, Save offers a download, and Open takes an upload
        self._asking, self._clash = False, ""
        self._offered: tuple[State, str, bytes] | None = None

    def download(self, now: State) -> tuple[str, bytes] | None:
        """The record on offer, for as long as the game stands where it was saved."""
        return self._offered[1:] if self._offered and self._offered[0] is now else None

    def _offer(self, now: State) -> None:
        name = "-".join(re.findall(r"\w+", now.game.name))[:60]
        self._offered = now, *_file(now, name or "game")
        self.say("The record is ready. Its link is below the buttons.", "good")

    def controls(self, now: State, game: Game) -> list[Control]:
        """`game` is the board's own, which a file's komi has not changed."""
        cancel = button("Cancel", self._close)
        if not self.to_disk:
            upload = Control("upload", "Open", lambda data: self._open(game, "The file", data))
            return [button("Save", lambda: self._offer(now)), upload]
        if self._files:
            options = [("choose", ""), *((name, name) for name in self._files)]
            menu = Control("menu", "Open", lambda f: self._open(game, f), "", options, asks=True)
            return [menu, cancel]
        if not self._asking:
            return [button("Save", self._ask), button("Open", lambda: self._list_files(game))]
        example = ["a name, then Enter"]
        entry = Control("entry", "Save as", lambda f: self._save(now, f), None, example, asks=True)
        overwrite = button("Overwrite", lambda: self._save(now, self._clash, True))
        return [entry, overwrite, cancel] if self._clash else [entry, cancel]

    def _ask(self) -> None:
        self._asking = True
        self.say("Type a name for the record, then press Enter.", "plain")

    def _close(self) -> None:
        self._asking, self._clash, self._files = False, "", []

    def _list_files(self, game: Game) -> None:
        own = None if self.open_any else game
        self._files = sorted(path.name for path in Path().iterdir() if _is_of(own, path))
        if not self._files:
            what = f"game of {game.name}" if own else "game"
            raise Problem(f"No {what} has been saved in this notebook's folder.")

    def _open(self, game: Game, name: str, data: bytes | None = None) -> None:
        try:
            data = read_bytes(name) if data is None else data
            if name.lower().endswith(saved_game.SUFFIX):
                saved_game.parsed(data)  # a damaged one is not to be read as a record
            opened = self.open_any(data) if self.open_any else opened_under(game, data)
        except (OSError, ValueError) as error:
            raise Problem(f"{name} cannot be opened here. {error}") from None
        self._close()
        self._show(opened)
        if opened.difference:
            self.say(f"{name} is open as it was played. {opened.difference}", "plain")
        elif opened.state.resigned:
            self.say(f"{name} is open. Undo takes back the resignation.", "good")
        else:
            self.say(f"{name} is open. Undo leads back to what was on the board.", "good")

    def _save(self, now: State, name: str, overwrite: bool = False) -> None:
        self._clash = ""
        name, content = _file(now, name)
        try:
            atomic.save(name, content, overwrite)
        except FileExistsError:
            self._clash = name
            raise Problem(f"{name} exists. Type another name, or press Overwrite.") from None
        except OSError as error:
            raise Problem(f"{name} could not be saved: {error.strerror}.") from None
        self._close()
        self.say(f"Saved {name}.", "good")


def _is_of(game: Game | None, path: Path) -> bool:
    """None stands for any game. A damaged file is listed too: choosing it says what is wrong."""
    if path.suffix.lower() == saved_game.SUFFIX:
        return not game or saved_game.name_in(path) in (game.name, None)
    return path.suffix.lower() == ".sgf" and (not game or may_be_sgf(game))


def _ending_for(state: State) -> str:
    is_go = is_whole_in_sgf(state.game) and not why_not_sgf(state)
    return ".sgf" if is_go else saved_game.SUFFIX


def _file(now: State, name: str) -> tuple[str, bytes]:
    """The name with its ending, and the content."""
    reason, ending = why_not_sgf(now), Path(name).suffix.lower()
    if ending == ".sgf" and reason:
        raise Problem(f"This game cannot be an SGF record: {reason}. Leave off the .sgf.")
    if ending not in (".sgf", saved_game.SUFFIX):
        ending = _ending_for(now)
        name += ending
    return name, (sgf.dumps(now) if ending == ".sgf" else saved_game.dumps(now)).encode()
