"""A lexical sample's datasheet as Markdown. It is published with the data, so it is in English."""

from collections.abc import Iterator

from annotation.core.releases.markdown import (
    Sheet,
    coefficient,
    credits_table,
    guidelines,
    plain,
    table,
    title,
)

_COLUMNS = ("words", "double", "single", "imported", "unannotated", "dropped")
_DRAWN = (
    "drawn uniformly within each word’s part of speech, with the seed {seed}: up to {double} for "
    "double annotation, {single} for single and {unannotated} for none."
)


def markdown(sheet: Sheet) -> str:
    return "\n\n".join([*_contents(sheet), *_making(sheet)]) + "\n"


def _contents(sheet: Sheet) -> Iterator[str]:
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
    if split := sheet["options"]["split"]:
        yield (
            f"Each word’s tagged usages are split {'/'.join(map(str, split))} into train, dev and "
            f"test, with the seed {sheet['options']['seed']}. `test.xml` has no answers in it."
        )


def _making(sheet: Sheet) -> Iterator[str]:
    origin = sheet["origin"]
    yield "## Sources"
    yield credits_table(sheet)
    if "plan" in origin:
        yield f"Usages were {_DRAWN.format(**origin['plan'])}"
    for addition in origin.get("additions", ()):
        words, corpus = plain(", ".join(addition["words"])), plain(addition["corpus"])
        yield f"Added later from “{corpus}”: {words}. Their usages were {_DRAWN.format(**addition)}"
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
