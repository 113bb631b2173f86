"""Writes a lexical sample as XML that is valid under Senseval's DTD, with its key."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from annotation.core.campaigns.items import UsageDraft
from annotation.core.senses.keys import key_lines
from annotation.core.senses.sample import SampledUsage, WordWithUsages
from annotation.core.senses.senseval_marks import marks_line
from huwic_base.files.text import fit_for_xml


@contextmanager
def word_writer(
    folder: Path, stem: str, language: str, *, answers: bool = True
) -> Iterator[Callable[[WordWithUsages], None]]:
    """A function that adds a word to STEM.xml and STEM.key in the folder.

    Without `answers`, only the key has the senses.
    """
    with (
        (folder / f"{stem}.xml").open("w", encoding="utf-8", newline="\n") as xml,
        (folder / f"{stem}.key").open("w", encoding="utf-8", newline="\n") as key,
    ):

        def write(word: WordWithUsages) -> None:
            xml.writelines(fit_for_xml(line) + "\n" for line in _word_lines(word, answers))
            key.writelines(key_lines(word))

        xml.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<corpus{_attributes(lang=language)}>\n')
        yield write
        xml.write("</corpus>\n")


def _word_lines(word: WordWithUsages, answers: bool) -> Iterator[str]:
    if word.usages:
        yield f"<lexelt{_attributes(item=word.name)}>"
        for usage in word.usages:
            yield from _usage_lines(usage, answers)
        yield "</lexelt>"


def _usage_lines(usage: SampledUsage, answers: bool) -> Iterator[str]:
    yield f"<instance{_attributes(id=usage.id, **usage.attributes)}>"
    yield marks_line(usage)
    for sense in usage.senses if answers else ():
        yield f"<answer{_attributes(instance=usage.id, senseid=sense)}/>"
    yield usage.markup or _context(usage.context)
    yield "</instance>"


def _context(context: UsageDraft) -> str:
    text, start, end = context.text, context.start, context.end
    left, head, right = map(escape, (text[:start], text[start:end], text[end:]))
    before, after = (
        side.strip("\n").replace("\n", " ") for side in (context.before, context.after)
    )
    parts = escape(before), f"{left}<head>{head}</head>{right}", escape(after)
    return f"<context>\n{' '.join(filter(None, parts))}\n</context>"


def _attributes(**values: str) -> str:
    return "".join(f" {name}={quoteattr(value)}" for name, value in values.items() if value)
