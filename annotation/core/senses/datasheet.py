"""A lexical sample's datasheet as Markdown. It is published with the data, so it is in English."""

from collections.abc import Iterator

from annotation.core.campaigns.origins import read_origin
from annotation.core.releases.markdown import (
    Datasheet,
    coefficient,
    credits_table,
    escaped,
    guidelines,
    table,
    title,
)
from annotation.core.senses.origins import SAMPLE_ORIGINS, DrawnSample
from annotation.core.senses.plan import SamplePlan
from induction.core.corpus.collocates import VERB

_COLUMNS = ("words", "double", "single", "imported", "unannotated", "dropped")


def markdown(sheet: Datasheet) -> str:
    """The README of a Senseval package, from the release's datasheet."""
    return "\n\n".join([*_contents(sheet), *_making(sheet)]) + "\n"


def _contents(sheet: Datasheet) -> Iterator[str]:
    yield title(sheet)
    yield (
        "A lexical sample in the format of Senseval, made with HuWiC Workbench "
        f"{sheet['software']}. Its senses are not balanced."
    )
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
    if kept := sheet.get("in_earlier_splits"):
        yield (
            "Usages that stay in the split of an earlier release or of the imported file, though "
            f"these percentages and this seed would put them in another: {kept:,}."
        )


def _making(sheet: Datasheet) -> Iterator[str]:
    origin = read_origin(sheet["origin"], SAMPLE_ORIGINS)
    assert isinstance(origin, SAMPLE_ORIGINS)
    yield "## Sources"
    yield credits_table(origin)
    if isinstance(origin, DrawnSample):
        yield f"Usages were {_how_drawn(origin.plan)}"
    for addition in origin.additions:
        words, corpus = escaped(", ".join(addition.words)), escaped(addition.corpus)
        yield f"Added later from “{corpus}”: {words}. Their usages were {_how_drawn(addition)}"
    if origin.joins_preverbs and VERB in sheet["table"] and sheet["language"] == "hu":
        yield "A drawn verb has the usages of its own preverb, joined or apart, and of no other."
    if origin.joins_spellings and sheet["language"] == "hu":
        yield "A drawn word has the usages of all its spellings, such as *nyilt* and *nyílt*."
    if sheet["fine"]["items"]:
        yield "## Consistency"
        yield (
            f"Of the independent answers to {sheet['fine']['items']:,} usages. Kappa and alpha "
            "are computed for each word and then averaged."
        )
        yield table(
            ("Senses", "Observed agreement", "Fleiss’ kappa", "Krippendorff’s alpha"),
            (
                [
                    grain,
                    *(coefficient(sheet[grain][n]) for n in ("observed", "fleiss_kappa", "alpha")),
                ]
                for grain in ("fine", "coarse")
            ),
        )
    yield from guidelines(sheet, "##")


def _how_drawn(plan: SamplePlan) -> str:
    spread = f" Up to {plan.spread} more, for double annotation, were spread over its classes."
    return (
        f"drawn uniformly within each word’s part of speech, with the seed {plan.seed}: up to "
        f"{plan.double} for double annotation, {plan.single} for single and {plan.unannotated} for "
        f"none.{spread if plan.spread else ''}"
    )
