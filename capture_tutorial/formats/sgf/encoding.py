"""Turn a record's bytes into text."""

import re

# These show in the bytes themselves, so they are candidates whatever CA says.
_SELF_EVIDENT = ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "iso-2022-jp")
# Files declare a standard and use the vendor's additions to it, or misspell its name.
_MEANT = {"iso8859-1": "cp1252", "shift_jis_2004": "cp932", "euc_kr": "cp949", "big5hkscs": "cp950"}
_SPELLINGS = {"gb-2312": "gbk", "big-5": "big5", "windows-950": "big5"}
_NOT_PLAIN_ASCII = re.compile(rb"[\x80-\xff\0\x1b]|~\{")
_WORDS_BEYOND_ASCII = re.compile(rb"[A-Za-z ]{0,20}(?:[\x80-\xff]+[@-~]?[A-Za-z ]{0,20})+")


def decode(data: bytes) -> str:
    """Read UTF-8 as UTF-8, even with a few damaged letters. Of other bytes, ask chardet."""
    text, first = data.decode("utf-8-sig", "replace"), _NOT_PLAIN_ASCII.search(data)
    if not first:
        return text
    letters_beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    if letters_beyond_ascii > 10 * text.count("\ufffd"):
        return text

    import chardet

    declared = _declared(data)
    guess = chardet.detect(
        _sample(data, first.start()),
        include_encodings=[*_SELF_EVIDENT, declared] if declared else None,
        no_match_encoding=declared or "cp1252",
        compat_names=False,
    )
    encoding = guess["encoding"] or "utf-8"
    return data.decode(_MEANT.get(encoding, encoding), "replace")


def _sample(data: bytes, start: int) -> bytes:
    """The words to judge by, since SGF's own letters would outweigh a name. UTF-16 goes whole."""
    if b"\0" in data[:100]:
        return data
    stretch = data[max(0, start - 20) : start + 200_000]
    return b" ".join(_WORDS_BEYOND_ASCII.findall(stretch)) or stretch


def _declared(data: bytes) -> str | None:
    """The set that the CA property names. Programs write ASCII or UTF-8 whatever the bytes are."""
    from chardet.registry import lookup_encoding

    found = re.search(rb"CA\s*\[\s*(?:x-)?([\w-]{1,30})\s*\]", data)
    written = found[1].decode().lower() if found else "ascii"
    name = lookup_encoding(_SPELLINGS.get(written, written))
    return _MEANT.get(name, name) if name and not name.startswith(("ascii", "utf")) else None
