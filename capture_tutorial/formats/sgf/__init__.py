"""Read and write Go records in the Smart Game Format."""

from .files import dumps, load, loads, save
from .syntax import SgfError

__all__ = ["SgfError", "dumps", "load", "loads", "save"]
