import doctest
import re

import pytest

import capture_tutorial
from capture_tutorial import bots, games, rules, sgf

from .programs import ROOT


@pytest.mark.parametrize("page", ["README.md", "docs/api.md"])
def test_the_examples_run(page):
    failed, tried = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_every_public_name_loads_and_is_in_the_manual():
    manual = (ROOT / "docs/api.md").read_text("utf-8")
    for module in (capture_tutorial, games, rules, bots, sgf):
        for name in module.__all__:
            assert getattr(module, name) and re.search(rf"\b{name}\b", manual), name


def test_every_link_leads_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\(([\w./]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
