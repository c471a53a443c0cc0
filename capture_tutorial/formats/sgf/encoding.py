"""Turn a record's bytes into text, whatever the program that saved it meant by them."""

import codecs
import re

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
_WIDER = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}
_LIKELY = ["cp1252", "gb18030", "cp932", "cp949", "big5", "cp1251"]
_VALUE_END = re.compile(r"\]\s*(?:[;()\[]|[A-Za-z]{1,20}\[)")


def decode(data: bytes) -> str:
    """Trust a byte-order mark, then valid UTF-8, then the CA property, then a guess."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    declared = re.search(rb"CA\s*\[\s*([\w-]{1,30})\s*\]", data)
    for encoding in ("utf-8", declared[1].decode() if declared else "utf-8"):
        if (text := _strictly(data, encoding)) is not None:
            return text
    lenient = data.decode("utf-8", "replace")
    broken = lenient.count("\ufffd")
    if len(lenient) - len(lenient.encode("ascii", "ignore")) > 10 * broken:
        return lenient  # UTF-8 with a few damaged characters
    return _guess(data)


def _strictly(data: bytes, encoding: str) -> str | None:
    """The text, if the bytes fit. A character cut in half at the very end is let go."""
    try:
        name = codecs.lookup(encoding).name
        if b"(;[\\u0041]".decode(name) != "(;[\\u0041]":
            return None  # not a character set that SGF can be written in
        return codecs.getincrementaldecoder(_WIDER.get(name, name))().decode(data)
    except (LookupError, ValueError):
        return None


def _guess(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A wrong two-byte encoding can swallow a closing bracket, and with it the next move.
    plain = data.decode("latin-1")
    ends = len(_VALUE_END.findall(plain))
    texts = {name: text for name in _LIKELY if (text := _strictly(data, name)) is not None}
    texts = {name: text for name, text in texts.items() if len(_VALUE_END.findall(text)) >= ends}
    runs = re.findall(rb"(?:[\x80-\xff][\x40-\x5a\x5c\x5e-\x7e]?)+", data[:100_000])
    if not texts or sum(map(len, runs)) <= 2 * len(runs):  # lone accents, as in Western names
        return texts.get("cp1252", plain)
    best = from_bytes(b" ".join(runs), cp_isolation=list(texts), threshold=0.5).best()
    return texts.get(best.encoding if best else "") or next(iter(texts.values()))
