"""Plots as SVG files that follow the reader's light or dark scheme.

Draw only in the colours below. Programs that ignore the scheme show the light ones.
"""

import io
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

SURFACE, INK, MUTED, LINE = "#ffffff", "#23211d", "#6a655b", "#e0dacd"
SERIES = ("#1d5f6b", "#a3321f", "#80560a", "#2b6a3a")

MAX_NAME_LENGTH = 40

_DARK_COLOURS = {
    SURFACE: "#222426",
    INK: "#e9e6df",
    MUTED: "#a6a298",
    LINE: "#363a3c",
    **dict(zip(SERIES, ("#7cc4d0", "#f09c8b", "#e6bf6d", "#8fce9b"), strict=True)),
}

_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",  # Text stays text.
    "svg.hashsalt": "huwic",  # The same plot gives the same bytes.
    "text.parse_math": False,  # A dollar sign in a name is a dollar sign.
    "font.size": 9,
    "font.sans-serif": ["Noto Sans", "Segoe UI", "Helvetica", "Arial", "DejaVu Sans"],
    "figure.facecolor": SURFACE,
    "axes.facecolor": SURFACE,
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": LINE,
    "legend.frameon": False,
    "text.color": INK,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
}

_matplotlib_lock = threading.Lock()  # matplotlib's settings belong to the whole process


def svg_of(draw: Callable[["Figure"], None], *, width: float = 7, height: float = 3) -> bytes:
    """What `draw` puts on an empty figure of that many inches."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    out = io.StringIO()
    with _matplotlib_lock, rc_context(_STYLE):
        figure = Figure((width, height), layout="constrained")
        draw(figure)
        figure.savefig(out, format="svg", metadata={"Date": None, "Creator": None})
    return out.getvalue().replace("</style>", f"{_dark_rules()}</style>", 1).encode()


def _dark_rules() -> str:
    rules = "".join(
        f'[style*="{paint}: {light}"]{{{paint}:{dark}!important}}'
        for light, dark in _DARK_COLOURS.items()
        for paint in ("fill", "stroke")
    )
    return f"@media screen and (prefers-color-scheme:dark){{{rules}}}"


def open_left(axes: "Axes") -> None:
    """Take away the left axis's line and ticks."""
    axes.spines["left"].set_visible(False)
    axes.tick_params(axis="y", length=0)


def shortened(name: str) -> str:
    """The name, cut to what an axis has room for."""
    return name if len(name) <= MAX_NAME_LENGTH else f"{name[: MAX_NAME_LENGTH - 1]}…"
