"""Writes a lexical sample as Senseval XML with its key."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from annotation.core.items import UsageDraft
from annotation.core.senses.keys import key_lines
from annotation.core.senses.sample import Instance, Sample

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_sample(sample: Sample, folder: Path, stem: str, *, answers: bool = True) -> None:
    """STEM.xml and STEM.key. Without `answers`, only the key has them."""
    with (folder / f"{stem}.xml").open("w", encoding="utf-8", newline="\n") as out:
        out.writelines(_NOT_IN_XML.sub(" ", line) + "\n" for line in _lines(sample, answers))
    with (folder / f"{stem}.key").open("w", encoding="utf-8", newline="\n") as out:
        out.writelines(key_lines(sample.words))


def _lines(sample: Sample, answers: bool) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield f"<corpus{_attributes(lang=sample.language)}>"
    for word in sample.words:
        if word.instances:
            yield f"<lexelt{_attributes(item=word.item)}>"
            for instance in word.instances:
                yield from _instance_lines(instance, answers)
            yield "</lexelt>"
    yield "</corpus>"


def _instance_lines(instance: Instance, answers: bool) -> Iterator[str]:
    marks = {"annotation": instance.annotation.value, "split": instance.split}
    yield f"<instance{_attributes(id=instance.id, **instance.attributes, **marks)}>"
    for sense in instance.senses if answers else ():
        yield f"<answer{_attributes(instance=instance.id, senseid=sense)}/>"
    yield instance.markup or _context(instance.usage)
    yield "</instance>"


def _context(usage: UsageDraft) -> str:
    """The target's own sentence is in <s>."""
    text, start, end = usage.text, usage.start, usage.end
    left, head, right = map(escape, (text[:start], text[start:end], text[end:]))
    parts = escape(usage.before), f"<s>{left}<head>{head}</head>{right}</s>", escape(usage.after)
    return f"<context>\n{' '.join(filter(None, parts))}\n</context>"


def _attributes(**values: str) -> str:
    return "".join(f" {name}={quoteattr(value)}" for name, value in values.items() if value)
