import re
from xml.etree import ElementTree

from huwic_base import plots


def draw(figure):
    axes = figure.subplots()
    axes.plot([1, 2], [3, 5], color=plots.SERIES[0])
    axes.set_title("<erős> & $x$")


def test_the_same_plot_gives_the_same_bytes():
    assert plots.svg_of(draw) == plots.svg_of(draw)


def test_text_stays_text():
    assert "<erős> & $x$" in ElementTree.fromstring(plots.svg_of(draw)).itertext()


def test_every_colour_has_a_dark_twin():
    svg = plots.svg_of(draw).decode()
    used = set(re.findall(r"(?:fill|stroke): #\w{6}", svg.partition("</style>")[2]))
    assert used
    assert all(f'[style*="{paint}"]' in svg for paint in used)
