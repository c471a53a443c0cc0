"""What import-linter cannot see: private names that cross packages, and import circles."""

import ast
import graphlib
import importlib.util
from collections import defaultdict

from capture_tutorial import rules

from .programs import ROOT

TREES = {
    path.relative_to(ROOT).with_suffix("").parts: ast.parse(path.read_text("utf-8"))
    for path in (ROOT / "capture_tutorial").rglob("*.py")
}


def private_names(tree):
    """Each as (name, whether it is defined here). A method that overrides counts as both."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            own = isinstance(node.value, ast.Name) and node.value.id == "self"
            yield node.attr, own and isinstance(node.ctx, ast.Store)
        elif isinstance(node, ast.ClassDef):
            for item in node.body:
                if isinstance(item, ast.FunctionDef):
                    yield item.name, True
                elif isinstance(item, ast.AnnAssign):
                    yield item.target.id, True
        elif isinstance(node, ast.ImportFrom) and node.level:
            yield from ((alias.name, False) for alias in node.names)


def test_no_package_touches_a_private_name_of_another():
    defined, used = defaultdict(set), defaultdict(set)
    for parts, tree in TREES.items():
        for name, here in private_names(tree):
            if name.startswith("_") and not name.endswith("_"):
                (defined if here else used)[parts[1]].add(name)
    ours = set().union(*defined.values())
    assert "_board" in ours
    assert not {
        (package, name) for package in used for name in used[package] & ours - defined[package]
    }


def test_the_modules_load_without_a_circle():
    graph = defaultdict(set)
    for parts, tree in TREES.items():
        module = ".".join(parts).removesuffix(".__init__")
        for node in tree.body:
            if isinstance(node, ast.ImportFrom) and node.level:
                base = importlib.util.resolve_name(
                    "." * node.level + (node.module or ""), ".".join(parts[:-1])
                )
                for alias in node.names:
                    path = ROOT.joinpath(*base.split("."), alias.name)
                    is_module = path.is_dir() or path.with_suffix(".py").exists()
                    graph[module].add(f"{base}.{alias.name}" if is_module else base)
    order = list(graphlib.TopologicalSorter(graph).static_order())
    assert order.index("capture_tutorial.core.board") < order.index("capture_tutorial.core.game")


def test_no_view_names_a_particular_rule():
    """A view may ask the rules a question, such as `both_passed`, but may not look for one."""
    views = ("drawing", "panels", "widgets", "projector")
    for parts, tree in TREES.items():
        if parts[1] in views:
            for node in ast.walk(tree):
                if isinstance(node, ast.ImportFrom):
                    imported = {alias.name for alias in node.names}
                    assert "rules" not in imported, parts
                    if "rules" in (node.module or ""):
                        assert imported.isdisjoint(rules.__all__), parts
