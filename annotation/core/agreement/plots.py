"""Figures with their intervals, as SVG."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from annotation.core.agreement.estimates import Estimate
from huwic_base import plots
from huwic_base.i18n import gettext as _

if TYPE_CHECKING:
    from matplotlib.figure import Figure


NamedEstimates = Sequence[tuple[str, Estimate]]


def ranking(rows: NamedEstimates, measure: str) -> bytes:
    """An SVG with a line for each named estimate: a dot, its interval and its number of items."""

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        for place, (_name, estimate) in enumerate(rows):
            if estimate.value is None:
                axes.text(0.02, place, _("undefined"), color=plots.MUTED, va="center")
                continue
            axes.plot(estimate.value, place, "o", color=plots.SERIES[0], markersize=5)
            if estimate.interval:
                axes.hlines(place, *estimate.interval, color=plots.SERIES[0])
        axes.set_yticks(range(len(rows)), [plots.shortened(name) for name, _estimate in rows])
        axes.set(xlim=_limits(rows), ylim=(len(rows) - 0.4, -0.6), xlabel=_caption(measure))
        counts = axes.secondary_yaxis("right")
        counts.set_yticks(range(len(rows)), [f"{estimate.items:,}" for _name, estimate in rows])
        counts.set_ylabel(_("Items"))
        counts.spines["right"].set_visible(False)
        counts.tick_params(length=0)
        axes.xaxis.grid(True)
        plots.open_left(axes)

    return plots.svg_of(draw, height=0.9 + 0.24 * len(rows))


def timeline(rows: NamedEstimates, measure: str, along: str) -> bytes:
    """An SVG of the named estimates from left to right. `along` is the horizontal axis's title."""

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        values = [float("nan") if each.value is None else each.value for _name, each in rows]
        axes.plot(values, "o-", color=plots.SERIES[0], markersize=5)
        for place, (_name, estimate) in enumerate(rows):
            if estimate.interval:
                axes.vlines(place, *estimate.interval, color=plots.SERIES[0], linewidth=1)
        axes.set_xticks(range(len(rows)), [name for name, _estimate in rows])
        axes.set(xlim=(-0.5, max(len(rows), 1) - 0.5), ylim=_limits(rows), xlabel=along)
        axes.set_title(_caption(measure), loc="left", fontsize="medium")
        axes.yaxis.grid(True)
        plots.open_left(axes)

    return plots.svg_of(draw)


def _limits(rows: NamedEstimates) -> tuple[float, float]:
    """From 0 to 1, and below 0 if anything lies there."""
    lows = [bound for _name, each in rows for bound in (each.value or 0, *(each.interval or ()))]
    return min([0, *lows]) - 0.03, 1.03


def _caption(measure: str) -> str:
    return _("{measure}, with 95% interval").format(measure=measure)
