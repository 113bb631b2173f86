"""`huwic agreement`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from annotation.core.agreement.levels import Level
from annotation.core.campaigns.parts_of_speech import pos_title
from huwic_base.console import AsJson, report
from huwic_base.errors import BadInput

if TYPE_CHECKING:
    from annotation.core.agreement.breakdowns import BreakdownRow
    from annotation.core.agreement.estimates import Estimate
    from annotation.core.agreement.measures import Agreement

app = typer.Typer()

_PAIRS_SHOWN = 15
_LABELS_SHOWN = 30


@app.command()
def agreement(
    campaign: Annotated[str | None, typer.Argument(help="A campaign's name.")] = None,
    file: Annotated[
        Path | None,
        typer.Option(help="A table with the columns item, annotator and label, or DURel's."),
    ] = None,
    level: Annotated[
        Level | None,
        typer.Option(case_sensitive=False, help="Of alpha. DURel's scale is ordinal by default."),
    ] = None,
    abstention: Annotated[
        list[str] | None, typer.Option(help="A label of the file that means no judgment.")
    ] = None,
    senses: Annotated[
        bool | None,
        typer.Option(
            "--senses/--pooled",
            help="Whether each lemma of the file has labels of its own.",
            show_default="senses, if lemmas hardly share labels",
        ),
    ] = None,
    language: Annotated[
        str, typer.Option(help="Of the file, if Windows did not save it as Unicode.")
    ] = "hu",
    by_lemma: Annotated[bool, typer.Option("--by-lemma", help="Also for each lemma.")] = False,
    as_json: AsJson = False,
) -> None:
    """Measure how far annotators agree, in a campaign or in any table of judgments."""
    from annotation.agreement.selectors import load_results
    from annotation.campaigns.models import Campaign
    from annotation.core.agreement.breakdowns import by_columns
    from annotation.core.agreement.files import read_judgments
    from annotation.core.agreement.measures import Agreement

    if file and not campaign:
        data = file.read_bytes()
        judgments = read_judgments(
            data, str(file), level=level, abstentions=abstention or (), language=language
        )
        if senses is None:
            senses = level != Level.ORDINAL and judgments.looks_sense_tagged
        elif senses and level == Level.ORDINAL:
            raise BadInput("Senses have no order, so their level is nominal.")
        measured = Agreement(judgments.as_senses() if senses else judgments)
        figures, words, parts = measured.as_json(), by_columns(measured, "lemma"), []
    elif campaign and not file and not abstention and senses is None:
        results = load_results(Campaign.objects.named(campaign), level)
        measured, figures, words = results.agreement, results.figures(), results.by_lemma
        parts = list(results.by_pos) if "by_pos" in figures else []
    else:
        raise BadInput("Give either a campaign's name, or --file and its options.")

    lemmas = list(words) if by_lemma else []
    if by_lemma:
        figures["lemmas"] = [part.as_json() for part in lemmas]
    report(figures, as_json=as_json, text=_as_text(measured, parts, lemmas))


def _as_text(
    measured: "Agreement", by_pos: list["BreakdownRow"], lemmas: list["BreakdownRow"]
) -> str:
    overall, pairwise = measured.overall, measured.pairwise
    several = len(pairwise.pairs) > 1
    labels = [f"{label} ({count:,})" for label, count in measured.label_counts.items()]
    listed = ", ".join(labels) if len(labels) <= _LABELS_SHOWN else f"{len(labels):,}"
    rows = [
        ("items compared", f"{len(measured.items):,}"),
        ("labels compared", listed or "none"),
        ("abstentions", f"{measured.abstentions:,} of {measured.answers:,} answers"),
        ("observed agreement", _figure(overall.observed)),
        ("Cohen's kappa, mean of pairs" if several else "Cohen's kappa", _figure(pairwise.kappa)),
        *(
            (f"  {pair.first}, {pair.second}", _counted(pair.kappa))
            for pair in pairwise.pairs[: _PAIRS_SHOWN if several else 0]
        ),
        ("Fleiss' kappa", _figure(overall.fleiss_kappa)),
        ("Gwet's AC1", _figure(overall.gwet_ac1)),
        (f"Krippendorff's alpha, {measured.judgments.level}", _figure(overall.alpha)),
        *(
            (f"  {pos_title(part.keys['pos'])}", _counted(part.coefficients.alpha))
            for part in by_pos
        ),
        *(
            (f"  {part.word(with_pos=bool(by_pos))}", _counted(part.coefficients.alpha))
            for part in lemmas
        ),
    ]
    width = max(len(name) for name, _value in rows)
    units = "lemmas" if measured.resamples_lemmas else "items"
    notes = [f"In brackets: 95% intervals, from resampling {units}.", *measured.notes]
    return "\n".join([*(f"{name:<{width}}  {value}" for name, value in rows), "", *notes])


def _figure(estimate: "Estimate") -> str:
    if estimate.value is None:
        return f"undefined. {estimate.reason}"
    interval = " [{:.3f}, {:.3f}]".format(*estimate.interval) if estimate.interval else ""
    return f"{estimate.value:.3f}{interval}"


def _counted(estimate: "Estimate") -> str:
    return f"{_figure(estimate)} (items: {estimate.items:,})"
