"""A campaign's agreement. Callers check `Right.SEE_RESULTS` where no `access` is passed."""

from collections.abc import Set
from typing import TYPE_CHECKING, Any

from django.db.models import FloatField, Func, QuerySet, Value

from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.access import CampaignAccess
from annotation.core.agreement.levels import Level
from annotation.core.campaigns.origins import Ceiling
from annotation.core.campaigns.rights import Right
from huwic_base.frames import frame_of

if TYPE_CHECKING:
    from polars import DataFrame

    from annotation.core.agreement.campaign import CampaignResults

_DETAILS = frozenset({"seconds", "time", "expected", "resolution", "final_label"})
_PRESUPPOSITIONS = frozenset({"presupposed", "distinction", "method", "rank"})


def agreement_of(campaign: Campaign, level: Level | None = None) -> dict[str, Any]:
    """The figures of `huwic agreement`. None of them involves a presupposed label."""
    return load_results(campaign, level).figures()


def results_for(access: CampaignAccess, level: Level | None = None) -> "CampaignResults":
    """To whoever may not see presupposed labels, the campaign appears to have none."""
    access.require(Right.SEE_RESULTS)
    return results_of(access.campaign, level, presupposed=access.sees_presupposed)


def results_of(
    campaign: Campaign, level: Level | None = None, *, presupposed: bool = False
) -> "CampaignResults":
    return load_results(campaign, level, _DETAILS | _PRESUPPOSITIONS if presupposed else _DETAILS)


def human_ceiling_of(campaign: Campaign, results: "CampaignResults") -> dict[str, Any] | None:
    """Only fresh annotators' accuracy on a release can be set beside English WiC's figure."""
    from annotation.core.agreement.campaign import ENGLISH_WIC_CEILING

    origin = campaign.origin
    if not isinstance(origin, Ceiling) or not results.against_presupposed.answers:
        return None
    return {"release": origin.ceiling_of, "english_wic": ENGLISH_WIC_CEILING}


def load_results(
    campaign: Campaign, level: Level | None = None, read: Set[str] = frozenset()
) -> "CampaignResults":
    """Enough for agreement alone, unless `read` names optional columns to be loaded too.

    The level is by default that of the campaign's scale.
    """
    import polars as pl

    from annotation.core.agreement.campaign import CampaignResults

    answers = _answers(campaign, read)  # before the members, so that nobody who answered is unknown
    members = list(campaign.members.select_related("user"))
    names = {member.pk: member.shown_name(campaign) for member in members}
    answers = answers.with_columns(
        answers["annotator"].replace_strict(names, return_dtype=pl.String)
    )
    task = campaign.task
    scale = task.scale(campaign)
    per_lemma = not scale.labels
    if level is None or per_lemma:
        level = Level.ORDINAL if scale.is_ordered else Level.NOMINAL
    insiders = [names[member.pk] for member in members if member.sees_inventories]
    return CampaignResults(
        _items(campaign, read),
        answers,
        scale=scale.labels,
        level=level,
        votes=task.votes(campaign),
        changes=task.label_changes(campaign),
        insiders=insiders if task.has_presupposed_labels else (),
        per_lemma=per_lemma,
    )


def _answers(campaign: Campaign, read: Set[str]) -> "DataFrame":
    time = Func(Value("epoch"), "answered_at", function="date_part", output_field=FloatField())
    rows = campaign.assignments.answered().annotate(time=time)
    columns = {"ordinal": int, "holder": int, "kind": str, "label": str}
    frame = _frame(rows, columns | {"seconds": float, "time": float}, read)
    return frame.rename({"ordinal": "item", "holder": "annotator"})


def _items(campaign: Campaign, read: Set[str]) -> "DataFrame":
    word = campaign.task.word_field
    texts = (word, "pos", "purpose", "expected", "resolution", "final_label")
    presuppositions = {"presupposed": str, "distinction": str, "method": str, "rank": int}
    columns = {"ordinal": int, **dict.fromkeys(texts, str), **presuppositions}
    frame = _frame(campaign.items.order_by(), columns, read)
    return frame.rename({"ordinal": "item", word: "lemma"})


def _frame(rows: QuerySet[Any], columns: dict[str, type], read: Set[str]) -> "DataFrame":
    import polars as pl

    unread = (_DETAILS | _PRESUPPOSITIONS) - read
    wanted = {name: kind for name, kind in columns.items() if name not in unread}
    return frame_of(rows.values_list(*wanted), wanted).with_columns(
        pl.lit("" if kind is str else None).cast(kind).alias(name)
        for name, kind in columns.items()
        if name in unread
    )
