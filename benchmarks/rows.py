"""What a part is given, and what it finds."""

import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Concatenate, NamedTuple, ParamSpec

import typer

from benchmarks.inputs.language import Language
from benchmarks.timing import Timing

INTERFACES = PAGE, API, COMMAND, PYTHON = "page", "api", "command", "python"
"""Each makes its own corpus, run or campaign under this name, so that none gains by another.
Steps that only read take the command's."""

Measurement = Callable[[], Timing]
_Given = ParamSpec("_Given")


class Peer(NamedTuple):
    name: str
    timing: Timing
    like: str = COMMAND
    """The interface of ours that is used in the same way."""


@dataclass(frozen=True)
class Row:
    feature: str
    given: str
    page: Timing | None = None
    api: Timing | None = None
    command: Timing | None = None
    python: Timing | None = None
    peers: Sequence[Peer] = ()

    def agreeing_on(self, *figures: str) -> "Row":
        """Fails unless all that report these figures found the same, and so did the same work."""
        timings = [self.api, self.command, self.python, *(peer.timing for peer in self.peers)]
        results = [timing.result for timing in timings if timing and timing.result is not None]
        for figure in figures:
            found = [result[figure] for result in results if figure in result]
            if len(found) < min(len(results), 2) or len(set(found)) > 1:
                raise RuntimeError(f"{self.feature}: they do not agree on {figure}: {found}")
        return self


@dataclass(frozen=True)
class Trial:
    folder: Path
    scale: float
    """1 for the small input, and 10 for the large."""
    language: Language
    label_studio: Path | None
    data: Path | None
    every_interface: bool = False
    taggers: Sequence[str] = ()
    failures: list[str] = field(default_factory=list)

    def size(self, small: int) -> int:
        return max(round(small * self.scale), 1)

    def attempt(
        self,
        step: Callable[Concatenate["Trial", _Given], Iterator[Row]],
        *arguments: _Given.args,
        **options: _Given.kwargs,
    ) -> Iterator[Row]:
        """The step's rows, up to any failure. That is reported and noted, and ends nothing else."""
        try:
            yield from step(self, *arguments, **options)
        except Exception:
            self.failures.append(f"`{step.__module__}` at scale {self.scale:g}")
            typer.secho(
                f"FAILED: {self.failures[-1]}\n{traceback.format_exc()}", fg="red", err=True
            )

    def job_row(
        self,
        feature: str,
        given: str,
        *,
        page: Measurement,
        api: Measurement,
        command: Timing,
        python: Measurement | None = None,
        peers: Sequence[Peer] = (),
        is_variant: bool = False,
    ) -> Row:
        """For slow work that is one job by any interface.

        Only the command is timed if the input is large, or if another row has the same kind of job.
        """
        if (self.scale > 1 or is_variant) and not self.every_interface:
            return Row(feature, given, command=command, peers=peers)
        return Row(feature, given, page(), api(), command, python() if python else None, peers)


def counted(number: float, things: str) -> str:
    """
    >>> counted(5_955_257, "tokens"), counted(600_031, "tokens"), counted(1211, "words")
    ('6M tokens', '600k tokens', '1,211 words')
    """
    if number >= 999_500:
        return f"{float(f'{number / 1e6:.2g}'):g}M {things}"
    return f"{number / 1e3:.0f}k {things}" if number >= 10_000 else f"{number:,.0f} {things}"
