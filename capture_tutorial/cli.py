"""The `capture-tutorial` command."""

import argparse
import difflib
import io
import re
import sys
from importlib import import_module, metadata
from pathlib import Path
from types import ModuleType

from . import bots
from .formats.commands import replay_record, serve_gtp
from .games import KO_RULES
from .jupyter import launch, update

USAGE = f"""\
usage: capture-tutorial [FOLDER] [--copy-only] [JupyterLab options]
       capture-tutorial [FOLDER] --update
       capture-tutorial replay FILE [--json]
       capture-tutorial gtp [--ko RULE] [--suicide] [--bot NAME] [--log FILE]
       capture-tutorial classroom [--port PORT] [--no-browser]
       capture-tutorial site FOLDER [--lessons DIR]
       capture-tutorial grade FOLDER [--only SET ...] [--gradebook FILE] [--feedback FOLDER]
       capture-tutorial worksheet LESSON [FOLDER]

With no subcommand, copy the lessons to FOLDER (default: {launch.DEFAULT_FOLDER}) and open them
in JupyterLab. A file that is already there is never overwritten. --copy-only stops
after copying.

--update brings newer lessons into FOLDER, says what it did, and stops. Your answers and
added cells are carried over, and each old file is kept in FOLDER/{update.BACKUPS}.

  replay      print the end of an SGF record's main line
  gtp         be a Go engine on standard input and output
  classroom   serve the board alone, for a projector
  site        build the course as a static site, which needs no installing
  grade       check a class's notebooks
  worksheet   write a lesson's worksheet and key, for printing

Each subcommand has its own --help."""


_COMMANDS = ("replay", "gtp", "classroom", "site", "grade", "worksheet")
_RIGHTS = "The students' code runs on this computer with your rights. It is not in a sandbox."


def _parser() -> argparse.ArgumentParser:
    go_rules = argparse.ArgumentParser(add_help=False)
    go_rules.add_argument("--ko", choices=KO_RULES, default="simple", help="default: simple")
    go_rules.add_argument("--suicide", action="store_true", help="allow suicide")
    parser = argparse.ArgumentParser(prog="capture-tutorial")
    commands = parser.add_subparsers(required=True)

    replay = commands.add_parser("replay", parents=[go_rules])
    replay.add_argument("file", help="an SGF record")
    replay.add_argument("--json", action="store_true", help="print one JSON object")
    replay.add_argument("--game", type=int, default=1, help="which game of a collection")
    replay.set_defaults(run=lambda o: replay_record(o.file, o.game, o.ko, o.suicide, o.json))

    gtp = commands.add_parser("gtp", parents=[go_rules])
    gtp.add_argument("--bot", choices=bots.by_name(), default="greedy", help="default: greedy")
    gtp.add_argument("--seed", type=int, help="seed the bot")
    gtp.add_argument("--log", metavar="FILE", help="add the dialogue to this file")
    gtp.set_defaults(run=lambda o: serve_gtp(o.ko, o.suicide, o.bot, o.seed, o.log))

    classroom = commands.add_parser("classroom")
    classroom.add_argument("--port", type=int, default=8866, help="default: 8866")
    classroom.add_argument("--no-browser", action="store_true", help="only print the address")
    classroom.set_defaults(
        run=lambda o: _load("classroom_server").classroom(o.port, not o.no_browser)
    )

    site = commands.add_parser("site")
    site.add_argument("folder", type=Path, help="where to build it")
    site.add_argument("--lessons", type=Path, metavar="DIR", help="add your own notebooks")
    site.set_defaults(run=lambda o: _load("site").build(o.folder, o.lessons))

    grade = commands.add_parser("grade", epilog=_RIGHTS)
    grade.add_argument("folder", type=Path, help="the class's download: a folder or a zip")
    grade.add_argument("--csv", type=Path, metavar="FILE", help="where to write the table")
    grade.add_argument("--report", type=Path, metavar="FILE", help="default: beside the table")
    grade.add_argument("--material", type=Path, metavar="FILE", help="default: FOLDER/material.py")
    grade.add_argument(
        "--only",
        nargs="+",
        default=(),
        metavar="SET",
        help="the lessons or exercises to score, such as 5 ray",
    )
    grade.add_argument(
        "--gradebook", type=Path, metavar="FILE", help="a class list to add scores to"
    )
    grade.add_argument("--column", default="", metavar="NAME", help="the list's column to fill")
    grade.add_argument(
        "--name-column",
        nargs="+",
        default=(),
        metavar="NAME",
        help="the list's column, or columns, with a student's own name",
    )
    grade.add_argument("--out-of", type=_maximum, metavar="N", help="scale the scores to this")
    grade.add_argument("--replace", action="store_true", help="replace numbers in that column")
    grade.add_argument(
        "--names",
        default="",
        metavar="PATTERN",
        help='where the name is in each path, such as "* - {name} - *"',
    )
    grade.add_argument(
        "--feedback", type=Path, metavar="FOLDER", help="for a page for each student"
    )
    grade.set_defaults(
        run=lambda o: _load("grade").grade(
            o.folder,
            o.csv,
            o.report,
            o.material,
            o.only,
            o.gradebook,
            o.feedback,
            o.names,
            _load("grade").Wishes(o.column, o.name_column, o.out_of, o.replace),
        )
    )

    worksheet = commands.add_parser("worksheet")
    worksheet.add_argument("lesson", type=int, help="its number")
    worksheet.add_argument("folder", type=Path, nargs="?", default=Path(), help="default: here")
    worksheet.add_argument("--puzzles", action="store_true", help="the puzzles alone, with no code")
    worksheet.add_argument("--more-practice", action="store_true", help="add that part too")
    worksheet.set_defaults(
        run=lambda o: _load("worksheet").write(o.lesson, o.folder, o.puzzles, o.more_practice)
    )
    return parser


def _maximum(text: str) -> float:
    if not re.fullmatch(r"\d*\.?\d+", text) or not float(text):
        raise argparse.ArgumentTypeError(f"give a number above 0, such as 10 or 7.5, not {text}")
    return float(text)


def _load(name: str) -> ModuleType:
    """Import a command's module only when it is run, since some are slow to load."""
    return import_module(f".teacher.{name}", __package__)


def _is_subcommand(arguments: list[str]) -> bool:
    """A folder of lessons may be called site, grade or worksheet. Nothing is named after it."""
    first, *rest = arguments or [""]
    if first not in ("site", "grade", "worksheet"):
        return first in _COMMANDS
    if {"-h", "--help"} & {*rest} or launch.split_folder(rest, launch.flags())[1] != rest:
        return True
    return not Path(first).is_dir() and "--copy-only" not in rest


def _corrected(word: str) -> str:
    """Ask whether a word that is close to a subcommand meant it, before it becomes a folder."""
    near = [name for name in _COMMANDS if sorted(name) == sorted(word.lower())]
    near += difflib.get_close_matches(word.lower(), _COMMANDS, cutoff=0.8)
    is_bare = Path(word).name == word and not word.startswith("-")
    if not near or word in _COMMANDS or not is_bare or Path(word, launch.FIRST_LESSON).exists():
        return word
    question = f"Did you mean the command `{near[0]}`?"
    if sys.stdin and sys.stdin.isatty():
        reply = input(f"{question} If not, the lessons go in a folder called {word}. [Y/n] ")
        return word if reply.strip().lower().startswith("n") else near[0]
    print(f"Warning: {word} is taken as a folder for the lessons. {question}", file=sys.stderr)
    return word


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):  # redirected on Windows, it lacks most letters
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        arguments = [*map(_corrected, arguments[:1]), *arguments[1:]]
        if _is_subcommand(arguments):
            options = _parser().parse_args(arguments)
            options.run(options)
        elif "-h" in arguments or "--help" in arguments:
            print(USAGE)
        elif "--version" in arguments:
            print("capture-tutorial", metadata.version("capture-tutorial"))
        else:
            launch.open_lessons(arguments)
    except (KeyboardInterrupt, EOFError):
        return 130
    except BrokenPipeError:
        return 0
    except (OSError, ValueError) as error:
        reason = str(error)
        if isinstance(error, OSError) and error.filename:
            reason = f"{error.filename}: {error.strerror}"
        print(f"capture-tutorial: {reason}", file=sys.stderr)
        return 1
    return 0
