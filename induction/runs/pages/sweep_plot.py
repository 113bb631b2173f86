"""One figure of a sweep against one parameter, with a line for each combination of the others."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.utils.formats import localize

from huwic_base import plots
from induction.core.corpus.collocates import ADJECTIVE
from induction.core.corpus.wording import worded, worded_noop
from induction.core.runs.methods.base import Method
from induction.runs.models import PointOutcome, SweepPoint
from induction.runs.terms import labelled, parameter_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PLOTTED_FIGURES = {
    "after_rules": worded_noop("Adjectives that pass the rules"),
    "ambiguous": worded_noop("Ambiguous adjectives"),
    "candidates": worded_noop("Candidates"),
    "cliques": worded_noop("Cliques"),
    "isolated": worded_noop("Isolated adjectives"),
}
MARKERS = "os^D"
LINES_A_PANEL = len(MARKERS)
MAX_X_LABELS = 14

Line = list[SweepPoint]


@dataclass(frozen=True)
class SweepPlot:
    method: Method
    points: Sequence[SweepPoint]
    """A whole grid, in ascending order."""
    varied: list[str]
    along: str
    figure: str
    pos: str = ADJECTIVE

    def svg(self) -> bytes:
        return plots.svg_of(self._draw, width=7.5, height=0.4 + 3.4 * len(self._panels()))

    def _others(self, point: SweepPoint) -> dict[str, Any]:
        return {name: point.parameters[name] for name in self.varied if name != self.along}

    def _panels(self) -> list[list[Line]]:
        """The lines, in groups that the eye can tell apart."""
        by_others: defaultdict[tuple[Any, ...], Line] = defaultdict(list)
        for point in self.points:
            by_others[tuple(self._others(point).values())].append(point)
        lines = list(by_others.values())
        return [lines[at : at + LINES_A_PANEL] for at in range(0, len(lines), LINES_A_PANEL)]

    def _draw(self, figure: "Figure") -> None:
        panels = self._panels()
        values = sorted({point.parameters[self.along] for point in self.points})
        along = parameter_labels(self.method, self.pos)[self.along]
        step = math.ceil(len(values) / MAX_X_LABELS)
        highest = max(point.figures[self.figure] if point.figures else 0 for point in self.points)
        for axes, lines in zip(
            figure.subplots(len(panels), squeeze=False).flat, panels, strict=True
        ):
            for place, line in enumerate(lines):
                self._draw_line(axes, line, place)
            # Evenly, whatever their distances: a grid such as 10, 20, 50, 200 is rarely linear.
            axes.set_xticks(range(0, len(values), step), map(localize, values[::step]))
            axes.set(xlim=(-0.3, len(values) - 0.7), ylim=(0, 1.15 * max(highest, 1)))
            axes.set(xlabel=along, ylabel=worded(PLOTTED_FIGURES[self.figure], self.pos))
            axes.locator_params(axis="y", integer=True, nbins=6)
            axes.grid(axis="y")
            if any(point.outcome == PointOutcome.CAPPED for line in lines for point in line):
                axes.plot([], "x", color=plots.MUTED, label=str(PointOutcome.CAPPED.label))
            if axes.get_legend_handles_labels()[0]:
                axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)

    def _draw_line(self, axes: "Axes", line: Line, place: int) -> None:
        colour = plots.SERIES[place]
        label = ", ".join(
            f"{name} {localize(value)}"
            for name, value in labelled(self.method, self.pos, self._others(line[0]))
        )
        heights = [self._height(point) for point in line]
        axes.plot(
            heights, marker=MARKERS[place], markersize=4, color=colour, label=label, clip_on=False
        )
        # A point that hit the cap has no figure, so it stands above the scale.
        capped = [x for x, height in enumerate(heights) if math.isnan(height)]
        top = [0.98 - 0.03 * place] * len(capped)
        axes.plot(capped, top, "x", color=colour, transform=axes.get_xaxis_transform())

    def _height(self, point: SweepPoint) -> float:
        if point.outcome == PointOutcome.CAPPED:
            return math.nan
        return float(point.figures[self.figure]) if point.figures else 0
