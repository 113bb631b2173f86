"""A results table as Markdown and as LaTeX. In both, names stay text."""

import re
import unicodedata
from collections.abc import Iterable

from annotation.core.releases import markdown
from annotation.core.systems.wording import Figures, caption_of, groups_of, parts_of
from huwic_base.i18n import gettext as _

_LATEX_OF = str.maketrans(
    {
        **{mark: f"\\{mark}" for mark in "#$%&_{}"},
        # After a line's end, these would be read as its options.
        **{mark: f"{{{mark}}}" for mark in "[]*"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        "'": r"\textquotesingle{}",
        '"': r"\texttt{\char34}",
    }
)
_LIGATURE = re.compile(r"([-,])(?=\1)")


def grid_of(table: Figures) -> list[list[str]]:
    """The headings, and then the cells of each row, as plain text."""
    parts = [f"{title} (n = {part['items']})" for title, part in parts_of(table)]
    rows = [
        [group, line.title, str(line.answered), *map(str, line.cells)]
        for group, lines in groups_of(table).items()
        for line in lines
    ]
    return [[_("Group"), _("Name"), _("Answered"), *parts], *rows]


def as_markdown(table: Figures) -> str:
    """The table, with its caption under it."""
    headings, *rows = grid_of(table)
    columns = [markdown.escaped(heading) for heading in headings]
    return f"{markdown.table(columns, rows)}\n\n{markdown.escaped(caption_of(table))}\n"


def as_latex(table: Figures) -> str:
    """A float for a paper. It shrinks if it is wider than the page."""
    parts = parts_of(table)
    lines = [
        r"% Needs \usepackage{booktabs,graphicx}",
        r"\begin{table*}",
        r"\centering\small\setlength{\tabcolsep}{4pt}",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{"
        rf"\begin{{tabular}}{{lr{'r' * len(parts)}}}",
        r"\toprule",
        _latex_row(map(latex_escaped, ["", _("Answered"), *(title for title, _part in parts)])),
        _latex_row(["", "", *(f"(n = {part['items']})" for _title, part in parts)]),
    ]
    for group, members in groups_of(table).items():
        heading = rf"\multicolumn{{{2 + len(parts)}}}{{l}}{{\emph{{{latex_escaped(group)}}}}}"
        lines += r"\midrule", _latex_row([heading])
        for title, answered, cells in members:
            figures = (rf"{cell.accuracy} {{\scriptsize {cell.interval}}}" for cell in cells)
            lines.append(_latex_row([latex_escaped(title), str(answered), *figures]))
            if any(samples := [cell.sample for cell in cells]):
                lines.append(_latex_row(["", "", *(rf"{{\scriptsize {n}}}" for n in samples)]))
    caption = rf"\caption{{{latex_escaped(caption_of(table))}}}"
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}}", caption, r"\end{table*}", ""])


def latex_escaped(text: str) -> str:
    r"""The text on one line, so that LaTeX prints it as it is.

    >>> print(latex_escaped("xlm_r --50% \\x"))
    xlm\_r -{}-50\% \textbackslash{}x
    """
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    return _LIGATURE.sub(r"\1{}", line.translate(_LATEX_OF))


def _latex_row(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"
