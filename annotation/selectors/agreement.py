"""A campaign's agreement. Callers check `Right.SEE_RESULTS`, unless they pass a `Standing`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.db.models import FloatField, Func, Value

from annotation.core.agreement.levels import Level
from annotation.core.labels import DUREL_LABELS, PAIR_LABELS
from annotation.models import Campaign, Scale, State, Task
from annotation.selectors.frames import frame_of
from annotation.selectors.sense_lists import merges_in
from annotation.selectors.standing import Right, Standing

if TYPE_CHECKING:
    from polars import DataFrame

    from annotation.core.agreement.breakdowns import Breakdown
    from annotation.core.agreement.campaign import Results
    from annotation.core.agreement.measures import Agreement

LEMMAS_IN_SUMMARY = 8


@dataclass(frozen=True)
class Summary:
    campaign: Campaign
    agreement: "Agreement"
    disputed_lemmas: "Breakdown"


def agreement_of(campaign: Campaign, level: Level | None = None) -> dict[str, Any]:
    """The figures of `huwic agreement`. None of them involves a presupposed label."""
    return results_of(campaign, level).agreement.as_json()


def summary_for(standing: Standing) -> Summary | None:
    """For `agreement/_summary.html`; None for whoever may not see results, and for a draft."""
    if not standing.has(Right.SEE_RESULTS) or standing.campaign.state == State.DRAFT:
        return None
    results = results_of(standing.campaign)
    lemmas = results.by_lemma.with_disputes()[:LEMMAS_IN_SUMMARY]
    return Summary(standing.campaign, results.agreement, lemmas)


def results_for(standing: Standing, level: Level | None = None) -> "Results":
    """To whoever may not see presupposed labels, the campaign appears to have none."""
    standing.require(Right.SEE_RESULTS)
    return results_of(standing.campaign, level, presupposed=standing.sees_presupposed)


def results_of(
    campaign: Campaign, level: Level | None = None, *, presupposed: bool = False
) -> "Results":
    """The level is by default that of the campaign's scale."""
    import polars as pl

    from annotation.core.agreement.campaign import Results

    answers = _answers(campaign)  # before the members, so that nobody who answered is unknown
    members = list(campaign.members.select_related("user"))
    names = {member.pk: member.shown_name(campaign) for member in members}
    answers = answers.with_columns(
        answers["annotator"].replace_strict(names, return_dtype=pl.String)
    )
    graded = campaign.scale == Scale.DUREL
    items = _items(campaign, presupposed=presupposed)
    if campaign.task == Task.SENSES:
        merges = merges_in(campaign)
        items = items.with_columns(
            items[name].replace(merges) for name in ("expected", "final_label")
        )
        return Results(
            items,
            answers.with_columns(answers["label"].replace(merges)),
            scale=(),
            level=Level.NOMINAL,
            per_lemma=True,
        )
    return Results(
        items,
        answers,
        scale=DUREL_LABELS if graded else PAIR_LABELS,
        level=level or (Level.ORDINAL if graded else Level.NOMINAL),
        insiders=[names[member.pk] for member in members if member.sees_inventories],
    )


def human_ceiling_of(campaign: Campaign, results: "Results") -> dict[str, Any] | None:
    """Only fresh annotators' accuracy on a release can be set beside English WiC's figure."""
    from annotation.core.agreement.campaign import ENGLISH_WIC_CEILING

    release = campaign.origin.get("ceiling_of")
    if not release or not results.against_presupposed.answers:
        return None
    return {"release": release, "english_wic": ENGLISH_WIC_CEILING}


def _answers(campaign: Campaign) -> "DataFrame":
    time = Func(Value("epoch"), "answered_at", function="date_part", output_field=FloatField())
    return frame_of(
        campaign.assignments.answered().values_list(
            "ordinal", "holder", "kind", "label", "seconds", time
        ),
        {"item": int, "annotator": int, "kind": str, "label": str, "seconds": float, "time": float},
    )


def _items(campaign: Campaign, *, presupposed: bool) -> "DataFrame":
    import polars as pl

    texts = dict.fromkeys(["lemma", "purpose", "expected", "resolution", "final_label"], str)
    telling = dict.fromkeys(["presupposed", "distinction", "method"], str)
    columns = {**texts, **telling, "rank": int} if presupposed else texts
    # One lemma may be in a lexical sample twice, as two parts of speech.
    word = "instance__word__name" if campaign.task == Task.SENSES else "lemma"
    rows = campaign.items.order_by().values_list("ordinal", word, *list(columns)[1:])
    items = frame_of(rows, {"item": int, **columns})
    if presupposed:
        return items
    return items.with_columns(**dict.fromkeys(telling, pl.lit("")), rank=pl.lit(None, pl.Int64))
