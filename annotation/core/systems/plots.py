"""A results table as SVG."""

from typing import TYPE_CHECKING

from annotation.core.systems.items import RowKind
from annotation.core.systems.wording import Figures, kind_title, parts_of
from huwic_base import plots
from huwic_base.i18n import gettext as _

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_STYLES = {
    RowKind.SYSTEM: (plots.SERIES[0], "o"),
    RowKind.BASELINE: (plots.MUTED, "s"),
    RowKind.HUMAN: (plots.SERIES[1], "D"),
}


def results_plot(table: Figures) -> bytes:
    """A panel for each column of the table, with each row's accuracy and interval."""
    rows, columns = table["rows"], parts_of(table)

    def draw(figure: "Figure") -> None:
        panels = figure.subplots(1, len(columns), sharex=True, sharey=True, squeeze=False)[0]
        for number, (axes, (title, column)) in enumerate(zip(panels, columns, strict=True)):
            axes.set_title(f"{title} (n = {column['items']})", fontsize="medium")
            _draw_panel(axes, [(row["kind"], parts_of(row)[number][1]) for row in rows])
        names = [f"{plots.shortened(row['title'])} ({row['answered']})" for row in rows]
        panels[0].set_yticks(range(len(rows)), names)
        panels[0].set_ylim(len(rows) - 0.4, -0.6)
        panels[0].locator_params("x", nbins=5, integer=True, steps=[1, 2, 5, 10])
        caption = _("Accuracy in percent, with 95% interval. After each name, the items answered.")
        figure.supxlabel(caption, fontsize="medium")
        if marks := dict(zip(*reversed(panels[0].get_legend_handles_labels()), strict=True)):
            figure.legend(marks.values(), marks, loc="outside upper right", ncols=len(marks))

    return plots.svg_of(draw, width=max(7, 3 + 1.7 * len(columns)), height=1.4 + 0.24 * len(rows))


def _draw_panel(axes: "Axes", cells: list[tuple[RowKind, Figures]]) -> None:
    for place, (kind, cell) in enumerate(cells):
        if cell["answered"]:
            colour, marker = _STYLES[kind]
            axes.hlines(place, *(100 * end for end in cell["interval"]), color=colour)
            accuracy = 100 * cell["accuracy"]
            axes.plot(accuracy, place, marker, color=colour, markersize=4.5, label=kind_title(kind))
    axes.xaxis.grid(True)
    plots.open_left(axes)
