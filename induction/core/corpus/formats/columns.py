"""Tells what the columns of a file with a token on each line hold, and so its layout."""

import re
from collections.abc import Callable

from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _
from induction.core.corpus.formats.format import FileStart
from induction.core.corpus.layout import NO_VALUE, CorpusLayout
from induction.core.corpus.options import has_needed_columns
from induction.core.corpus.tagsets.recognition import recognise_tagset, tagset_of

Columns = tuple[str, ...]

UNUSED = "-"
LEMPOS_SUFFIX = r"-[a-z]$"
_FEATURES = re.compile(r"(?!SpaceAfter)[A-Z][A-Za-z]+=\w")


def table_layout(
    file: FileStart, format_: str, own_columns: Callable[[FileStart], Columns]
) -> CorpusLayout:
    """The layout with the columns that the user named, or else with the file's own."""
    named = file.options.columns
    columns = tuple(named.split(",")) if named else own_columns(file)
    if not has_needed_columns(columns):
        cause = _("its columns are {columns}, but a form, a lemma and a tag are needed.")
        raise BadFile(file.name, cause.format(columns=", ".join(columns)), line=1)

    def cells(role: str) -> list[str]:
        return file.column(columns.index(role)) if role in columns else []

    tags = {role: set(cells(role)) for role in ("upos", "xpos", "feats")}
    msd_features = any(features.startswith("SubPOS=") for features in tags["feats"])
    tagset = file.options.tagset or ("msd" if msd_features else tagset_of(tags))
    return CorpusLayout(
        format_,
        tagset,
        columns,
        further_columns=file.width > len(columns),
        exact_spacing="wsafter" in columns,
        lempos=_is_lempos(cells("lemma")),
        msd_features=msd_features and tagset == "msd",
        parsed={"id", "deprel"}.issubset(columns) and any(map(str.isdecimal, cells("head"))),
    )


def columns_by_content(file: FileStart) -> Columns:
    """The columns of a file that does not name them. The form is first, or follows its number.

    Raises `BadFile`, with the columns to name, if several could hold the lemma.
    """
    roles = dict(enumerate(["id", "form"] if file.numbered else ["form"]))
    form = len(roles) - 1
    forms = file.column(form)
    others = {place: file.column(place) for place in range(form + 1, file.width)}
    words = {place: cells for place, cells in others.items() if _resembles(cells, forms)}
    roles |= _annotations({place: others[place] for place in others if place not in words})
    if not file.numbered:
        roles = {place: role for place, role in roles.items() if role not in ("head", "deprel")}

    lemmas = _likeliest_lemmas(words, forms) or [place for place in others if place not in roles]
    is_usual_order = lemmas[:1] == [form + 1] and form + 2 not in words
    roles |= dict.fromkeys(lemmas[:1], "lemma")
    if not {"upos", "xpos"}.intersection(roles.values()):  # of an unknown tagset
        roles |= dict.fromkeys([each for each in others if each not in roles | words][:1], "xpos")
    columns = tuple(roles.get(place, UNUSED) for place in range(max(roles) + 1))
    if len(lemmas) > 1 and not is_usual_order:
        cause = _(
            "the lemma could be in any of the columns {numbers}. "
            "Name the columns: for the first of these, as {columns}"
        )
        numbers = ", ".join(str(place + 1) for place in lemmas)
        proposal = ",".join(columns).replace("xpos", "tag")
        raise BadFile(file.name, cause.format(numbers=numbers, columns=proposal))
    return columns


def _annotations(columns: dict[int, list[str]]) -> dict[int, str]:
    """The places of the first tags, features and dependencies among these columns."""
    places: dict[str, int] = {}
    for place, cells in columns.items():
        tags = [places[role] for role in ("upos", "xpos") if role in places]
        values = [cell for cell in cells if cell not in NO_VALUE]
        if any(map(_FEATURES.match, values)):
            places.setdefault("feats", place)
        elif tags and values and all(map(str.isdecimal, values)) and place + 1 in columns:
            places.setdefault("head", place)
            places.setdefault("deprel", place + 1)
        # Further on, labels of dependencies and names would pass for tags.
        elif tags in ([], [place - 1]) and (tagset := recognise_tagset(values)):
            places.setdefault("upos" if tagset == "ud" else "xpos", place)
    return {place: role for role, place in places.items()}


def _resembles(cells: list[str], forms: list[str]) -> bool:
    """Whether most of the cells begin as their words do."""
    alike = [
        cell[:2].lower() == form[:2].lower()
        for cell, form in zip(cells, forms, strict=True)
        if len(form) > 1 and form.isalpha() and cell not in NO_VALUE
    ]
    return 2 * sum(alike) > len(alike)


def _likeliest_lemmas(columns: dict[int, list[str]], forms: list[str]) -> list[int]:
    """The places of columns that differ from each other and, if any do, from the forms."""
    distinct: dict[tuple[str, ...], int] = {}
    # Of columns that are alike but for case, a mere copy of the forms is the last choice.
    for place, cells in sorted(columns.items(), key=lambda column: column[1] == forms):
        lemmas = [re.sub(LEMPOS_SUFFIX, "", cell) for cell in cells] if _is_lempos(cells) else cells
        distinct.setdefault(tuple(map(str.lower, lemmas)), place)
    if len(distinct) > 1:
        distinct.pop(tuple(map(str.lower, forms)), None)
    return list(distinct.values())


def _is_lempos(lemmas: list[str]) -> bool:
    words = [lemma for lemma in lemmas if lemma[:1].isalpha()]
    return 4 * sum(bool(re.search(LEMPOS_SUFFIX, word)) for word in words) > 3 * len(words)
