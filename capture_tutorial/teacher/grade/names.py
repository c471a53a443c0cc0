"""Whether a name in a file's path is a name on the class list."""

import re
import unicodedata
from functools import cache


@cache
def words(name: str) -> tuple[str, ...]:
    """Accents and vowel signs are kept, because they tell names apart."""
    name = re.sub("['’]", "", unicodedata.normalize("NFKD", name.casefold()))
    return tuple("".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in name).split())


def is_same(in_file: str, on_list: str) -> bool:
    """In any order. A file's name may have lost its spaces, and all of its Latin accents."""
    given = words(in_file)
    spellings = _spellings(on_list, has_accents=not in_file.isascii())
    return bool(given) and tuple(sorted(given)) in spellings


@cache
def _spellings(name: str, has_accents: bool) -> set[tuple[str, ...]]:
    parts = words(name)
    if not has_accents:
        parts = tuple(re.sub("[\u0300-\u036f]", "", word) for word in parts)
    run_together = {("".join(parts[at:] + parts[:at]),) for at in range(len(parts))}
    return {tuple(sorted(parts)), *run_together}


def resembles(in_file: str, on_list: str) -> bool:
    """As "Ann Lee" does "Ann M. Lee" and "Ann L.": enough for a doubt, and never for a mark."""
    fewer, more = sorted((words(in_file), words(on_list)), key=len)
    fit = all(any(a.startswith(b) or b.startswith(a) for b in more) for a in fewer)
    return fit and any(len(word) > 1 and word in more for word in fewer)
