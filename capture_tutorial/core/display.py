"""The hook by which boards, states and regions draw themselves in a notebook."""

from typing import Any


def as_picture(thing: Any, **_: Any) -> Any:
    from ..drawing.picture import show

    return show(thing)._repr_mimebundle_()
