"""The text format of Héja and Ligeti-Nagy: a clique on one line, its nouns on the next.

    napfényes : napfényes, napsütéses
    vasárnap, nap, #üzenet

A `#` marks a rejected noun or, at the start of both lines, a rejected clique. Any other
line that begins with one is a comment.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from huwic_base.errors import BadFile
from huwic_base.files.quoting import unquoted_lines
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key
from induction.core.classes.candidates import CandidateSense

# Neither the colon of "1:0-s" nor the comma of "1,5-ös" separates anything.
_COLON = re.compile(r"(?<!\d):|:(?!\d)")
_COMMA = re.compile(r"(?<!\d),|,(?!\d)|[;\t]")
_SPACED_COLON = re.compile(r"\s:(?:\s|$)")


@dataclass(frozen=True, slots=True)
class ListedClique:
    """A clique as a file lists it, with what is marked as rejected, and its line number."""

    candidate: CandidateSense
    rejected: bool
    rejected_nouns: tuple[str, ...]
    line: int


def write_cliques(candidates: Iterable[CandidateSense]) -> Iterator[str]:
    """Yields the file's lines, with their ends. An adjective's candidates must come together.

    >>> sense = CandidateSense("zajos", ("lármás", "zajos"), ("társaság", "város"))
    >>> list(write_cliques([sense]))
    ['zajos : lármás, zajos\\n', 'társaság, város\\n']
    """
    previous = None
    for candidate in candidates:
        if previous not in (None, candidate.adjective):
            yield "\n"
        previous = candidate.adjective
        yield f"{candidate.adjective} : {', '.join(candidate.members)}\n"
        yield f"{', '.join(candidate.nouns)}\n"


def read_cliques(text: str, file: str) -> Iterator[ListedClique]:
    """The cliques of a file, in its order. `file` is its name, for messages."""
    lines = ((number, line.strip()) for number, line in enumerate(unquoted_lines(text), 1))
    filled = ((number, line) for number, line in lines if line.strip(",;\t "))
    for number, head in filled:
        rejected = head.startswith("#")
        heads, members = map(_words, [*_COLON.split(head.lstrip("# "), maxsplit=1), ""][:2])
        if rejected and not (heads and heads[0] in members):
            continue  # A comment.
        if len(heads) != 1 or not members or heads[0].startswith('"'):
            cause = _("expected “adjective : member, member”, found “{found}”.")
            raise BadFile(file, cause.format(found=head[:60]), line=number)
        (adjective,) = heads

        noun_line = next(filled, (0, ""))[1]
        words = _words(noun_line.removeprefix("#") if rejected else noun_line)
        if not words or _SPACED_COLON.search(noun_line):
            cause = _("this clique of “{adjective}” is not followed by a line of nouns.")
            raise BadFile(file, cause.format(adjective=adjective), line=number)
        nouns = tuple(word for word in words if not word.startswith("#"))
        marked = (word.lstrip("# ") for word in words if word.startswith("#"))

        if adjective not in members:
            members = (adjective, *members)
        yield ListedClique(
            CandidateSense(adjective, members, nouns),
            rejected,
            tuple(noun for noun in marked if noun and noun not in nouns),
            number,
        )


def _words(text: str) -> tuple[str, ...]:
    words = (word_key(word.strip()) for word in _COMMA.split(text))
    return tuple(dict.fromkeys(word for word in words if word))
