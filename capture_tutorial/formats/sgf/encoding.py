"""Turn a record's bytes into text, whatever the program that saved it meant by them."""

import codecs
import contextlib
import re
from itertools import islice

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (b"(\0", "utf-16-le"),
    (b"\0(", "utf-16-be"),
]
# Files declare the narrow standard and then use the vendor's additions to it.
_WIDER = {
    "gb2312": ["gb18030"],
    "gbk": ["gb18030"],
    "shift_jis": ["cp932", "shift_jis_2004"],
    "euc_jp": ["euc_jp", "euc_jis_2004"],
    "euc_kr": ["cp949"],
    "big5": ["cp950", "big5hkscs"],
    "iso8859-1": ["cp1252", "latin-1"],
    "iso2022_jp": ["iso2022_jp_ext", "iso2022_jp_2", "iso2022_jp_2004"],
}
_ALIASES = {"windows-31j": "cp932", "windows-936": "gbk", "windows-949": "cp949", "gb-2312": "gbk"}
_ALIASES |= {"windows-950": "cp950", "big-5": "big5"}
_ESCAPES = {b"\x1b$)C": "iso2022_kr", b"\x1b$": "iso2022_jp", b"\x1b(I": "iso2022_jp"}
_LIKELY = ["cp1252", "gb18030", "cp932", "cp949", "big5", "cp1251", "euc_jp"]
# charset-normalizer needs more text than a name or a problem's comment. But each standard keeps
# its everyday characters in one range of codes. Of two that fit, the earlier is the likelier.
_EVERYDAY = {
    "cp1251": (b"", b""),
    "euc_jp": (b"\xa1\xa1", b"\xcf\xd3"),
    "cp949": (b"\xb0\xa1", b"\xc8\xfe"),
    "gb18030": (b"\xb0\xa1", b"\xd7\xf9"),
    "big5": (b"\xa4\x40", b"\xc6\x7e"),
    "cp932": (b"\x81\x40", b"\x98\x72"),
}
_RUN = re.compile(rb"(?:[\x80-\xff][\x40-\x5a\x5c\x5e-\x7e]?)+")
_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
_VALUE_END = re.compile(r"\]\s*(?:[;()\[]|[A-Za-z]{1,20}\[)")


def decode(data: bytes) -> str:
    """Trust a byte-order mark, then valid UTF-8, then the CA property, then a guess."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    found = re.search(rb"CA\s*\[\s*([\w-]{1,30})\s*\]", data)
    declared = found[1].decode().lower().removeprefix("x-") if found else "utf-8"
    # These sets use only ASCII's bytes, so they would pass for UTF-8.
    seven_bit = [encoding for escape, encoding in _ESCAPES.items() if escape in data]
    seven_bit += [declared] if declared.startswith("hz") else []
    for encoding in (*seven_bit, "utf-8", _ALIASES.get(declared, declared)):
        if (text := _strictly(data, encoding)) is not None:
            return text
    lenient = data.decode("utf-8", "replace")
    broken = lenient.count("\ufffd")
    if len(lenient) - len(lenient.encode("ascii", "ignore")) > 10 * broken:
        return lenient  # UTF-8 with a few damaged characters
    del lenient
    for encoding in _guesses(data):
        if (text := _strictly(data, encoding)) is not None:
            return text
    return data.decode("latin-1")


def _strictly(data: bytes, encoding: str) -> str | None:
    """The text, if the bytes fit. A character cut in half at the very end is let go."""
    try:
        name = codecs.lookup(encoding).name
        if b"(;[\\u0041]".decode(name) != "(;[\\u0041]":
            return None  # not a character set that SGF can be written in
    except (LookupError, ValueError):
        return None
    for wider in _WIDER.get(name, [name]):
        with contextlib.suppress(ValueError):
            return codecs.getincrementaldecoder(wider)().decode(data)
    return None


def _guesses(data: bytes) -> list[str]:
    """The likeliest first, judged by the stretch of the file where ASCII ends."""
    from charset_normalizer import from_bytes

    first = _RUN.search(data)
    start = max(0, first.start() - 100) if first else 0
    sample = data[start : start + 200_000]
    runs = [run[0] for run in islice(_RUN.finditer(sample), 5000)]
    lone_accents = sum(map(len, runs)) <= 2 * len(runs)
    if lone_accents or _is_western(sample.decode("cp1252", "replace")):
        return ["latin-1"]
    # A wrong two-byte encoding can swallow a closing bracket, and with it the next move.
    ends = len(_VALUE_END.findall(sample.decode("latin-1")))
    texts = {name: _strictly(sample, name) for name in _LIKELY}
    fit = [name for name, text in texts.items() if text and len(_VALUE_END.findall(text)) >= ends]
    if plain := [name for name in fit if _is_everyday(texts[name] or "", name)]:
        return sorted(plain, key=[*_EVERYDAY].index)
    if not (fit := [name for name in fit if name != "euc_jp"]):
        return []
    best = from_bytes(b" ".join(runs), cp_isolation=fit, threshold=0.5).best()
    return [best.encoding, *fit] if best else fit


def _is_everyday(text: str, encoding: str) -> bool:
    """Whether the text has some letters beyond ASCII, and nearly all are usual ones."""
    letters = [letter for letter in text if not letter.isascii() and letter.isalpha()][:2000]
    if encoding not in _EVERYDAY or len(letters) < 2:
        return False
    if encoding == "cp1251":
        words = re.findall(r"[^\x00-\x7f«»–—]+", text)
        return all(re.fullmatch("[А-ЯЁа-яё][а-яё]*", word) for word in words)
    if encoding == "euc_jp" and len(re.findall("[ぁ-ヶ]", "".join(letters))) < len(letters) / 5:
        return False
    low, high = _EVERYDAY[encoding]
    codes = [letter.encode(_WIDER.get(encoding, [encoding])[0], "replace") for letter in letters]
    lowest_end = 0x40 if encoding in ("big5", "cp932") else 0xA1
    return sum(low <= code <= high and code[-1] >= lowest_end for code in codes) >= 0.9 * len(codes)


def _is_western(text: str) -> bool:
    """Whether nearly every word beyond ASCII is spelt like Väänänen, João or l’été."""
    words = [word for word in _WORD.findall(text) if not word.isascii()]
    parts = [part for word in words for part in re.split("^[«“‘¿¡]|[»”’…]|\xa0", word)]

    def is_western(word: str) -> bool:
        cased = word.isupper() or not any(c.isupper() and not c.isascii() for c in word[1:])
        return len(word) == 1 or bool(word.isalpha() and cased and re.search("[A-Za-z]", word))

    parts = [part for part in parts if not part.isascii()]
    return sum(map(is_western, parts)) >= 0.8 * len(parts)
