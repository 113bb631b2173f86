"""Seeded damage to a file: to its bytes, its words and its lines, and to the members of a zip."""

import re
from random import Random

from tests.hostile.readers import members_of, zip_of

AWKWARD = [
    *(bytes([byte]) for byte in b"\0\xff\xc3\r\n\t\v\x1f \"',;|/\\#:<>&_=-.[]{}"),
    *(text.encode() for text in ("²", "٣", "İ", "ß", "\u0301", "\ufeff", "\u2028", "\x85", "🙂")),
    *b"0 -1 1.5 1-2 1e999 nan null true [] {} 4294967296 99999999999999999999".split(),
    *rb"\u0000 \ud800 &#0; &#xD800; &#10; &#x110000; &x; <!-- <![CDATA[ <? <s> </s> <w/>".split(),
    *b"<head> </head> <g/> <p> <note> utf-16 utf-7 rot13 hex idna".split(),
    b"",
    b"\n\n",
    b"\xed\xa0\x80",
    b"9" * 5000,
    b"a" * 300,
]
_WORD = re.compile(rb"[\w\x80-\xff.-]+")


def mutated(data: bytes, chance: Random) -> bytes:
    if data.startswith(b"PK") and chance.random() < 0.7:
        members = members_of(data)
        name = chance.choice([name for name in members if "theme" not in name])
        return zip_of(members | {name: mutated(members[name], chance)})
    for _ in range(chance.choice((1, 1, 2, 4))):
        data = _changed_once(data, chance)
    return data


def _changed_once(data: bytes, chance: Random) -> bytes:
    at = chance.randrange(len(data) + 1)
    words = list(_WORD.finditer(data))
    lines = data.split(b"\n")
    match chance.randrange(9):
        case 0:
            return data[:at]
        case 1:
            return data[:at] + chance.randbytes(1) + data[at + 1 :]
        case 2:
            return data[:at] + data[at + chance.randint(1, 20) :]
        case 3:
            lines.insert(chance.randrange(len(lines)), chance.choice(lines))
            return b"\n".join(lines)
        case 4:
            del lines[chance.randrange(len(lines))]
            return b"\n".join(lines)
        case 5 | 6 | 7 as kind if words:
            word = chance.choice(words)
            other = chance.choice(words)[0] if kind == 5 else chance.choice(AWKWARD)
            return data[: word.start()] + other + data[word.end() :]
        case _:
            return data[:at] + chance.choice(AWKWARD) + data[at:]
