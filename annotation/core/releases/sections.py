"""The parts that the datasheets of all tasks have.

They follow Gebru et al. (2021) and Bender and Friedman (2018). A datasheet is published with the
data, so it is in English whatever the language of the pages.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from annotation.core.releases.citation import bibtex, is_bibtex
from annotation.core.releases.description import description_in, title_of
from annotation.core.releases.joined import credits_in
from annotation.core.releases.licences import licence_named
from annotation.core.releases.markdown import (
    Datasheet,
    bullets,
    coefficient,
    escaped,
    fenced,
    paragraphs,
    table,
)
from annotation.core.releases.packaging import as_yaml
from induction.core.corpus.languages import LANGUAGES
from induction.core.suggestions.uptake import Uptake

NOT_STATED = "not stated"
RELIABLE_ALPHA = 0.667
"""Krippendorff's lowest value for tentative conclusions."""


def language_of(sheet: Datasheet) -> str:
    """The name of the dataset's language."""
    code: str = sheet["language"]
    return LANGUAGES[code].name if code in LANGUAGES else code


def low_agreement(alpha: float) -> str:
    """The limitation of a dataset whose alpha is under `RELIABLE_ALPHA`."""
    return (
        f"Agreement is low. Alpha is {coefficient(alpha)}, and {RELIABLE_ALPHA} is the customary "
        "minimum for tentative conclusions."
    )


def limitations_of_texts(sheet: Datasheet) -> Iterator[str]:
    """Those that any dataset of quoted sentences can have, as plain text."""
    if names := ", ".join(f"“{each.name}”" for each in credits_in(sheet) if not each.licence):
        yield f"No licence is stated for the sentences of {names}."
    yield "Where the sources are public, a language model may have been trained on the sentences."
    yield (
        "The sentences are quoted as they were found. The software does not screen them for "
        "personal data or offensive content."
    )


def opening(sheet: Datasheet, summary: str, card: Mapping[str, Any]) -> Iterator[str]:
    """The header that Hugging Face reads, with the task's own keys in `card`, and the title."""
    description, title = description_in(sheet), f"{title_of(sheet)}, release {sheet['version']}"
    known, unknown = (
        licence_named(description.licence),
        "other" if description.licence else "unknown",
    )
    header = {
        "pretty_name": title,
        "language": [sheet["language"]],
        "license": known.hugging_face if known else unknown,
        **card,
    }
    yield f"---\n{as_yaml(header)}---"
    yield f"# {escaped(title)}"
    if description.authors:
        yield paragraphs("; ".join(description.authors))
    yield escaped(summary)


def at_a_glance(sheet: Datasheet, facts: Iterable[tuple[str, str]]) -> Iterator[str]:
    """The task's `facts`, which are plain text, and the licence."""
    yield "## At a glance"
    licence = description_in(sheet).licence or NOT_STATED
    yield bullets(f"**{name}:** {escaped(fact)}" for name, fact in (*facts, ("Licence", licence)))


def use_and_limitations(sheet: Datasheet, limitations: Iterable[str]) -> Iterator[str]:
    """What the makers intend, and the task's `limitations`, which are plain text."""
    yield "## Intended use"
    yield paragraphs(description_in(sheet).intended_use) or "Not stated."
    yield "## Limitations"
    yield bullets(map(escaped, limitations))


def texts(sheet: Datasheet) -> Iterator[str]:
    """The language and period of the texts, and whom they are credited to."""
    yield "## Texts"
    yield f"**Language:** {escaped(language_of(sheet))} ({escaped(sheet['language'])})."
    yield _labelled("Period and variety", description_in(sheet).period)
    rows = [
        [each.name, each.licence or NOT_STATED, each.citation or NOT_STATED]
        for each in credits_in(sheet)
    ]
    if rows:
        yield table(("Corpus or file", "Licence", "Cite as"), rows)
    for each in credits_in(sheet):
        if each.tagger:
            yield escaped(
                f"The sentences, lemmas and tags of “{each.name}” were found automatically, "
                f"by {each.tagger}."
            )


def annotators(sheet: Datasheet) -> Iterator[str]:
    """The beginning of the section on annotation."""
    yield "## Annotation"
    yield _labelled("Annotators’ background", description_in(sheet).annotators)


def licence_and_citation(sheet: Datasheet) -> Iterator[str]:
    """The terms of use, what to cite, and whom to turn to."""
    description = description_in(sheet)
    yield "## Licence, citation and maintenance"
    yield _labelled("Licence", description.licence)
    if credits_in(sheet):
        yield "The sentences keep the licences of their sources, under “Texts”. Cite those too."
    entry = bibtex(sheet)
    if (description.citation and not is_bibtex(description.citation)) or not entry:
        yield _labelled("Citation", description.citation)
    if entry:
        yield fenced(entry, "bibtex")
    if description.url:
        yield _labelled("Web address", description.url)
    yield _labelled("Contact", description.contact)
    yield (
        f"Made with HuWiC Workbench {sheet['software']}. A release never changes: corrections "
        "appear as a new one, with a higher number."
    )


def references(works: Iterable[str]) -> Iterator[str]:
    """The task's `works`, and those that the datasheet follows."""
    yield "## References"
    own = (
        "Bender and Friedman (2018). Data statements for natural language processing.",
        "Gebru et al. (2021). Datasheets for datasets.",
    )
    yield bullets(sorted((*own, *works)))


def checksums(sheet: Datasheet) -> Iterator[str]:
    """A section of the appendix."""
    yield "### Data files"
    yield table(("File", "SHA-256"), sheet["checksums"].items())


def _labelled(label: str, text: str) -> str:
    return f"**{label}:** {paragraphs(text) or f'{NOT_STATED}.'}"


def suggestions(uptakes: Iterable[Uptake], place: str) -> Iterator[str]:
    """A paragraph for each language model that suggested senses in this place."""
    for each in uptakes:
        sorted_by_it = (
            f" Of the {each.collocates:,} collocates that it sorted and they checked, "
            f"{each.collocates_kept:,} stayed where it put them."
        )
        yield (
            f"The language model {escaped(each.model)} suggested senses for {escaped(place)}. "
            f"Linguists kept {each.unchanged:,} as they were, changed {each.changed:,} and "
            f"discarded {each.discarded:,}; {each.unchecked:,} were accepted unchecked."
            f"{sorted_by_it if each.collocates else ''} It gave no answer and no label."
        )
