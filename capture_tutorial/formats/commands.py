"""The commands `replay` and `gtp`."""

import io
import json
import logging
import sys

from .. import bots
from ..games import Ko
from . import sgf
from .gtp.engine import GtpEngine
from .sgf import summary


def replay_record(file: str, number: int, ko: Ko, suicide: bool, as_json: bool) -> None:
    """Print the end of the main line of the game with this number."""
    try:
        record = sgf.load(file, number, ko, suicide)
    except sgf.SgfError as error:
        raise ValueError(f"{file}: {error}") from None
    for warning in record.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name that this terminal cannot show
    print(json.dumps(summary.as_json(record)) if as_json else summary.as_text(record))


def serve_gtp(ko: Ko, suicide: bool, bot: str, seed: int | None, log: str | None) -> None:
    """Be a Go engine on standard input and output."""
    if log:
        handler = logging.FileHandler(log, encoding="utf-8")
        logging.basicConfig(
            handlers=[handler], level=logging.INFO, format="%(asctime)s %(message)s"
        )
    engine = GtpEngine(ko, suicide, bots.by_name(seed)[bot])
    while not engine.has_quit and (line := sys.stdin.buffer.readline()):
        sys.stdout.buffer.write(engine.send(line.decode(errors="replace")).encode())
        sys.stdout.buffer.flush()
