"""The hook by which boards, pictures and panels show themselves in a notebook.

It is the one import that points up the layers. It waits until it is needed, so that
the rules load no drawing or widget library.
"""

from typing import Any


def as_output(thing: Any, **_: Any) -> Any:
    from ..widgets.output import bundle

    return bundle(thing)
