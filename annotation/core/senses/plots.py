"""The paper's Figures 2 and 3, as SVG."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from annotation.core.senses.accuracies import (
    WordGroup,
    WordScore,
    by_difficulty,
    by_polysemy,
    model_names,
)
from huwic_base import plots
from huwic_base.i18n import gettext as _

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_BARS = {
    "mfs": (plots.MUTED, 0.6),
    "tree_local": (plots.SERIES[0], 0.35),
    "tree_paragraph": (plots.SERIES[0], 0.65),
    "tree_both": (plots.SERIES[0], 1),
    "naive_bayes_both": (plots.SERIES[2], 1),
    "best": (plots.SERIES[1], 1),
}


def difficulty(scores: Sequence[WordScore]) -> bytes:
    """An SVG of the models' accuracies, by the accuracy of the most frequent sense."""
    return _bars(by_difficulty(scores), _("Accuracy of the most frequent sense"))


def polysemy(scores: Sequence[WordScore]) -> bytes:
    """An SVG of the models' accuracies, by the number of frequent senses."""
    return _bars(by_polysemy(scores), _("Senses with at least 5% of the usages"))


PLOTS = {"difficulty": difficulty, "polysemy": polysemy}


def _bars(groups: Sequence[WordGroup], along: str) -> bytes:
    def draw(figure: "Figure") -> None:
        axes, width = figure.subplots(), 0.8 / len(_BARS)
        for place, (model, (colour, alpha)) in enumerate(_BARS.items()):
            axes.bar(
                [number - 0.4 + (place + 0.5) * width for number in range(len(groups))],
                [100 * group.accuracy[model] for group in groups],
                0.9 * width,
                color=colour,
                alpha=alpha,
                label=model_names()[model],
            )
        caption = _("{name}\nwords: {words}\n{entropy:.2f} bits")
        axes.set_xticks(range(len(groups)), [caption.format(**each._asdict()) for each in groups])
        margin = max(0.5, (5 - len(groups)) / 2)
        axes.set(xlim=(-margin, len(groups) - 1 + margin), ylim=(0, 100), xlabel=along)
        axes.set_ylabel(_("Mean accuracy (%)"))
        axes.yaxis.grid(True)
        figure.legend(loc="outside upper center", ncols=3)

    return plots.svg_of(draw, height=3.8)
