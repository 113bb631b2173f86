"""Updating the Hungarian catalogue. Unlike makemessages, this needs no gettext programs."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

from induction.core.corpus.collocates import PARTS_OF_SPEECH
from induction.core.corpus.wording import reworded

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "huwic_site/locale/hu/LC_MESSAGES/django.po"
PACKAGES = ("huwic_site", "huwic_base", "induction", "annotation")
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_noop": None,
    **{f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext")},
}
WORDED_KEYWORDS = {"worded": (1,), "worded_noop": (1,)}
WORDED_TAG = re.compile(r"""{% worded ("[^"]*"|'[^']*')""")


def _sources() -> Iterator[str]:
    for package in PACKAGES:
        for path in (ROOT / package).rglob("*.py"):
            yield path.read_text(encoding="utf-8")
    for path in (ROOT / "templates").rglob("*.*"):
        template = path.read_text(encoding="utf-8")
        calls = templatize(template, origin=str(path))
        # Python's tokenizer would object to a template's indentation.
        yield "\n".join(line.lstrip() for line in calls.splitlines())
        yield "\n".join(f"worded({text})" for text in WORDED_TAG.findall(template))


def marked_messages() -> Catalog:
    messages = Catalog()
    for source in _sources():
        for _line, text, _comments, context in extract(
            "python", BytesIO(source.encode()), KEYWORDS
        ):
            messages.add(text, context=context)
        if "worded" in source:
            for _line, text, *_rest in extract("python", BytesIO(source.encode()), WORDED_KEYWORDS):
                for pos in PARTS_OF_SPEECH:
                    messages.add(reworded(str(text), pos))
    return messages


def read_catalogue() -> Catalog:
    with CATALOGUE.open("rb") as file:
        return read_po(file)


def write_catalogue(catalogue: Catalog) -> None:
    with CATALOGUE.open("wb") as file:
        write_po(
            file, catalogue, width=100, no_location=True, sort_output=True, ignore_obsolete=True
        )


def main() -> None:
    catalogue = read_catalogue()
    catalogue.update(marked_messages(), no_fuzzy_matching=True, update_creation_date=False)
    write_catalogue(catalogue)
    for message in catalogue:
        if not all(message.string if message.pluralizable else [message.string]):
            print(f"To translate: {message.id!r}")


if __name__ == "__main__":
    main()
