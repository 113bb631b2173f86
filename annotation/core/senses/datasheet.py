"""A lexical sample's datasheet as Markdown, and its metadata for other programs."""

from collections.abc import Iterator

import msgspec

from annotation.core.campaigns.origins import read_origin
from annotation.core.formats.records import SPLITS
from annotation.core.releases import sections
from annotation.core.releases.citation import citation_file
from annotation.core.releases.croissant import croissant_file
from annotation.core.releases.markdown import Datasheet, coefficient, escaped, guidelines, table
from annotation.core.senses.origins import SAMPLE_ORIGINS, DrawnSample
from annotation.core.senses.plan import SamplePlan
from annotation.core.senses.reports import TOTAL
from annotation.core.senses.sense_table import ANSWER_COLUMNS, SENSE_COLUMNS
from induction.core.corpus.collocates import VERB
from induction.core.suggestions.uptake import Uptake

_COLUMNS = ("words", "double", "single", "imported", "unannotated", "dropped")
_CARD = {"task_categories": ["token-classification"], "tags": ["word-sense-disambiguation"]}
_VINCZE = "Vincze et al. (2008). Hungarian word sense disambiguated corpus."


def markdown(sheet: Datasheet) -> str:
    """The README of a Senseval package, from the release's datasheet."""
    parts = [
        *sections.opening(sheet, _summary(sheet), _CARD),
        *sections.at_a_glance(sheet, _key_facts(sheet)),
        *sections.use_and_limitations(sheet, _limitations(sheet)),
        *_composition(sheet),
        *sections.texts(sheet),
        *_making(sheet),
        *_annotation(sheet),
        *sections.licence_and_citation(sheet),
        *sections.references([_VINCZE]),
        "## Appendix",
        *guidelines(sheet, "###"),
        *sections.checksums(sheet),
    ]
    return "\n\n".join(parts) + "\n"


def metadata_files(sheet: Datasheet) -> dict[str, str]:
    """The text of each file that describes the package to other programs, by its name."""
    columns = {"senses.csv": SENSE_COLUMNS, "answers.csv": ANSWER_COLUMNS}
    tables = {file: dict.fromkeys(names, "string") for file, names in columns.items()}
    croissant = croissant_file(sheet, _summary(sheet), _limitations(sheet), tables)
    return citation_file(sheet, _summary(sheet)) | croissant


def _summary(sheet: Datasheet) -> str:
    return (
        f"A lexical sample for word sense disambiguation in {sections.language_of(sheet)}, in the "
        f"format of Senseval. It has {sheet['items']:,} usages, of which {sheet['tagged']:,} are "
        f"tagged with a sense from their word’s list. Words: {sheet['table'][TOTAL]['words']:,}."
    )


def _key_facts(sheet: Datasheet) -> Iterator[tuple[str, str]]:
    totals, fine = sheet["table"][TOTAL], sheet["fine"]
    kinds = {
        "double": "tagged by two or more annotators",
        "single": "by one annotator",
        "imported": "tagged elsewhere",
        "unannotated": "without a sense",
    }
    yield "Usages", "; ".join(f"{totals[key]:,} {how}" for key, how in kinds.items() if totals[key])
    if splits := [name for name in SPLITS if name in sheet["splits"]]:
        yield "Splits", ", ".join(f"{sheet['splits'][name]['items']:,} {name}" for name in splits)
    alpha = f"Krippendorff’s alpha {coefficient(fine['alpha'])} on {fine['items']:,} usages"
    yield "Agreement", alpha if fine["items"] else "not measured"


def _limitations(sheet: Datasheet) -> Iterator[str]:
    totals, fine = sheet["table"][TOTAL], sheet["fine"]
    if totals["single"]:
        yield f"Usages whose sense rests on one annotator’s answer: {totals['single']:,}."
    if totals["imported"]:
        yield f"Usages whose sense was taken over from a file, as it was: {totals['imported']:,}."
    if not fine["items"]:
        yield "No usage has two independent answers, so agreement is unknown."
    elif fine["alpha"] is not None and fine["alpha"] < sections.RELIABLE_ALPHA:
        yield sections.low_agreement(fine["alpha"])
    yield (
        "The words were chosen by the makers, and do not stand for the whole vocabulary. Their "
        "senses are not balanced, so compare a system with the most frequent sense."
    )
    if sheet.get("spread"):
        yield "Some usages were drawn to reach rare senses, which makes those look commoner."
    if sheet["splits"]:
        yield "The splits share their words, and no test answer is withheld: the keys have them."
    yield from sections.limitations_of_texts(sheet)


def _composition(sheet: Datasheet) -> Iterator[str]:
    yield "## Composition"
    yield table(
        ("Part of speech", *map(str.capitalize, _COLUMNS)),
        ([pos, *(row[name] for name in _COLUMNS)] for pos, row in sheet["table"].items()),
    )
    yield (
        "Each instance has a processing instruction `huwic`, whose `annotation` is `double` (two "
        "or more annotators, and an adjudicator if they differed), `single`, `imported` (tagged "
        "elsewhere) or `unannotated` (no final sense). Dropped usages are left out. The sense `U` "
        "is “other”."
    )
    yield (
        "`corpus.xml` has the usages, `corpus.key` their senses, `corpus.sensemap` the coarse "
        "groups, `senses.csv` the definitions, and `answers.csv` the independent answers under "
        "pseudonyms."
    )
    if "retired-senses.csv" in sheet["checksums"]:
        yield "`retired-senses.csv` has former senses, which answers may name but no usage has."
    if waiting := sheet.get("awaiting_retagging"):
        yield f"Usages left out because they wait to be retagged: {waiting:,}."
    if spread := sheet.get("spread"):
        listed = escaped(", ".join(f"{word} {count:,}" for word, count in spread.items()))
        yield (
            f"Not all usages are random. {sum(spread.values()):,} were spread over their word’s "
            f"classes of collocates, to reach its rarer senses: {listed}. Their processing "
            'instruction has `draw="spread"`. Leave them out when you measure how common a sense '
            "is, or the most frequent sense’s accuracy."
        )
    if preverbs := sheet.get("separated_preverbs"):
        yield (
            "A separated preverb belongs to its verb: *tűnik fel* is a usage of *feltűnik*, not of "
            "*tűnik*. The `<head>` is the verb alone. The processing instruction has the "
            "`preverb`, and as `preverb_offset` the characters from the head’s start to the "
            f"preverb’s. Usages that have one: {preverbs:,}."
        )
    if split := sheet["options"]["split"]:
        yield (
            f"Each word’s tagged usages are split {'/'.join(map(str, split))} into train, dev and "
            f"test, with the seed {sheet['options']['seed']}. `test.xml` has no answers in it."
        )
    elif sheet["splits"]:
        yield (
            "The splits are those of an earlier release or of the imported file. `test.xml` has no "
            "answers in it."
        )
    if unsplit := sheet.get("in_no_split"):
        yield f"Tagged usages that are in no split: {unsplit:,}. Only the `corpus` files have them."
    if kept := sheet.get("in_earlier_splits"):
        yield (
            "Usages that stay in the split of an earlier release or of the imported file, though "
            f"these percentages and this seed would put them in another: {kept:,}."
        )


def _making(sheet: Datasheet) -> Iterator[str]:
    origin = read_origin(sheet["origin"], SAMPLE_ORIGINS)
    assert isinstance(origin, SAMPLE_ORIGINS)
    yield "## How the sample was made"
    if isinstance(origin, DrawnSample):
        yield f"Usages were {_how_drawn(origin.plan)}"
    else:
        yield f"Usages were imported from “{escaped(origin.file)}”."
    for addition in origin.additions:
        words, corpus = escaped(", ".join(addition.words)), escaped(addition.corpus)
        yield f"Added later from “{corpus}”: {words}. Their usages were {_how_drawn(addition)}"
    uptakes = msgspec.convert(sheet.get("suggestions", []), list[Uptake])
    yield from sections.suggestions(uptakes, "the sense lists")
    if origin.joins_preverbs and VERB in sheet["table"] and sheet["language"] == "hu":
        yield "A drawn verb has the usages of its own preverb, joined or apart, and of no other."
    if origin.joins_spellings and sheet["language"] == "hu":
        yield "A drawn word has the usages of all its spellings, such as *nyilt* and *nyílt*."


def _annotation(sheet: Datasheet) -> Iterator[str]:
    yield from sections.annotators(sheet)
    if not sheet["fine"]["items"]:
        yield "Agreement is undefined: no usage has two independent answers."
        return
    yield (
        "As in Vincze et al. (2008), annotators chose a sense independently, and an adjudicator "
        "decided where they differed. Agreement is that of the independent answers to "
        f"{sheet['fine']['items']:,} usages. Kappa and alpha are computed for each word and then "
        "averaged."
    )
    yield table(
        ("Senses", "Observed agreement", "Fleiss’ kappa", "Krippendorff’s alpha"),
        (
            [grain, *(coefficient(sheet[grain][n]) for n in ("observed", "fleiss_kappa", "alpha"))]
            for grain in ("fine", "coarse")
        ),
    )


def _how_drawn(plan: SamplePlan) -> str:
    spread = f" Up to {plan.spread} more, for double annotation, were spread over its classes."
    return (
        f"drawn uniformly within each word’s part of speech, with the seed {plan.seed}: up to "
        f"{plan.double} for double annotation, {plan.single} for single and {plan.unannotated} for "
        f"none.{spread if plan.spread else ''}"
    )
