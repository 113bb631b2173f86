"""Writes a lexical sample as XML that is valid under Senseval's DTD, with its key."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from annotation.core.campaigns.items import UsageDraft
from annotation.core.senses.keys import key_lines
from annotation.core.senses.sample import Instance, Word
from annotation.core.senses.senseval_marks import marks_line
from huwic_base.files.text import fit_for_xml


@contextmanager
def word_writer(
    folder: Path, stem: str, language: str, *, answers: bool = True
) -> Iterator[Callable[[Word], None]]:
    """Fills STEM.xml and STEM.key, a word at a time. Without `answers`, only the key has them."""
    with (
        (folder / f"{stem}.xml").open("w", encoding="utf-8", newline="\n") as xml,
        (folder / f"{stem}.key").open("w", encoding="utf-8", newline="\n") as key,
    ):

        def write(word: Word) -> None:
            xml.writelines(fit_for_xml(line) + "\n" for line in _word_lines(word, answers))
            key.writelines(key_lines([word]))

        xml.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<corpus{_attributes(lang=language)}>\n')
        yield write
        xml.write("</corpus>\n")


def _word_lines(word: Word, answers: bool) -> Iterator[str]:
    if word.instances:
        yield f"<lexelt{_attributes(item=word.item)}>"
        for instance in word.instances:
            yield from _instance_lines(instance, answers)
        yield "</lexelt>"


def _instance_lines(instance: Instance, answers: bool) -> Iterator[str]:
    yield f"<instance{_attributes(id=instance.id, **instance.attributes)}>"
    yield marks_line(instance)
    for sense in instance.senses if answers else ():
        yield f"<answer{_attributes(instance=instance.id, senseid=sense)}/>"
    yield instance.markup or _context(instance.usage)
    yield "</instance>"


def _context(usage: UsageDraft) -> str:
    text, start, end = usage.text, usage.start, usage.end
    left, head, right = map(escape, (text[:start], text[start:end], text[end:]))
    parts = escape(usage.before), f"{left}<head>{head}</head>{right}", escape(usage.after)
    return f"<context>\n{' '.join(filter(None, parts))}\n</context>"


def _attributes(**values: str) -> str:
    return "".join(f" {name}={quoteattr(value)}" for name, value in values.items() if value)
