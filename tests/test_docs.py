import doctest
import re

import pytest

import capture_tutorial
from capture_tutorial import bots, games, rules, sgf

from .programs import ROOT


@pytest.mark.parametrize(
    "page", ["README.md", "docs/api.md", "docs/games.md", "docs/architecture.md"]
)
def test_the_examples_run(page):
    failed, tried = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert tried and not failed


def named_in(text):
    """The names that open a piece of code, such as `play(game)`. Examples do not count."""
    text = re.sub(r"```.*?```", "", text, flags=re.S)
    return {re.match(r"[\w.]*", code)[0] for code in re.findall(r"`([^`]+)`", text)}


@pytest.mark.parametrize(
    ("module", "section"),
    [
        (capture_tutorial, ""),
        (games, "Playing"),
        (rules, "Making a game"),
        (bots, "Bots"),
        (sgf, "Records"),
    ],
)
def test_every_public_name_loads_and_is_described_in_its_section(module, section):
    manual = (ROOT / "docs/api.md").read_text("utf-8")
    named = named_in(manual.split(f"\n## {section}")[1].split("\n## ")[0] if section else manual)
    short = module.__name__.rpartition(".")[2]
    for name in module.__all__:
        assert getattr(module, name)
        assert {name, f"{short}.{name}"} & {*named, *(n.partition(".")[0] for n in named)}, name


def test_every_link_leads_somewhere():
    for page in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\(([\w./]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
