"""The import path that released pickles name. The code is in `internals`."""

from .internals.quick import QuickReferee

__all__ = ["QuickReferee"]
