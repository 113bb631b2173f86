"""How a release is cited: as BibTeX, and in the Citation File Format."""

import re

from annotation.core.releases.description import description_in, title_of
from annotation.core.releases.licences import licence_named
from annotation.core.releases.markdown import Datasheet
from annotation.core.releases.packaging import as_yaml
from huwic_base.words import search_key

# BibTeX counts braces even after a backslash, so they are spelled out.
_LATEX = str.maketrans(
    {
        **{mark: f"\\{mark}" for mark in "#$%&_"},
        "\\": r"\textbackslash{}",
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
    }
)


def person_in(author: str) -> tuple[str, str] | None:
    """The family and given names. Without the comma their order is unknown, or it is a group.

    >>> person_in("Kis, Anna Mária"), person_in("Kis Anna")
    (('Kis', 'Anna Mária'), None)
    """
    names = [name.strip() for name in author.split(",")]
    return (names[0], names[1]) if len(names) == 2 and all(names) else None


def is_bibtex(citation: str) -> bool:
    """Whether it begins as a BibTeX entry does."""
    return bool(re.match(r"@\w+\s*[{(]", citation))


def bibtex(sheet: Datasheet) -> str:
    """The admin's own entry, or else one for the release. Empty without either or any author."""
    description = description_in(sheet)
    if is_bibtex(description.citation):
        return description.citation
    if not description.authors:
        return ""
    fields = {
        "title": f"{{{title_of(sheet).translate(_LATEX)}}}",
        "author": " and ".join(map(_in_bibtex, description.authors)),
        "year": description.year,
        "note": f"Release {sheet['version']}",
        "url": description.url,
    }
    key = re.sub("[^a-z0-9]+", "-", search_key(f"{sheet['campaign']} v{sheet['version']}"))
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@misc{{{key},\n{lines}}}"


def _in_bibtex(author: str) -> str:
    """Braces keep a group's name whole, and an “and” from parting one author into two."""
    if person := person_in(author.translate(_LATEX)):
        return re.sub(r"(?i)\band\b", r"{\g<0>}", ", ".join(person))
    return f"{{{author.translate(_LATEX)}}}"


def citation_file(sheet: Datasheet, summary: str) -> dict[str, str]:
    """CITATION.cff, by its name. The format needs an author, so without one there is no file."""
    description = description_in(sheet)
    if not description.authors:
        return {}
    licence, paper = (
        licence_named(description.licence),
        description.citation and f" Also cite: {description.citation}",
    )
    authors = (person_in(author) or author for author in description.authors)
    fields = {
        "cff-version": "1.2.0",
        "message": f"Please cite this dataset, and the sources that README.md names.{paper}",
        "type": "dataset",
        "title": title_of(sheet),
        "version": str(sheet["version"]),
        "authors": list(map(_in_cff, dict.fromkeys(authors))),
        "abstract": summary,
        "license": licence and licence.spdx,
        "url": description.url,
    }
    return {"CITATION.cff": as_yaml({key: value for key, value in fields.items() if value})}


def _in_cff(author: tuple[str, str] | str) -> dict[str, str]:
    if isinstance(author, str):
        return {"name": author}
    return {"family-names": author[0], "given-names": author[1]}
