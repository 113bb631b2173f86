"""What an app writes to add a kind of job."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar
from uuid import uuid4

from huwic_base.jobs.queues import Queue
from huwic_base.models import Named
from huwic_base.progress import Progress

Json = dict[str, Any]


@dataclass
class Step:
    """One attempt at a job's plan, at one of its parts or at its finish.

    It runs in a transaction. Its rows and kept folders appear together, and only if the job is
    still wanted and this attempt has not been given up for dead.
    """

    arguments: Json
    user_id: int | None
    folder: Path
    """Empty, this attempt's own, and deleted when the job ends."""
    progress: Progress
    kept: dict[str, Path] = field(default_factory=dict)

    def keep(self, folder: Path, area: str) -> str:
        """Move a folder into the store on success. Gives the value for `Stored.folder`."""
        key = f"{area}/{uuid4().hex}"
        self.kept[key] = folder
        return key


@dataclass(frozen=True)
class Output:
    """What one part left for the finish. Read or link its files, but leave them for a retry."""

    result: Json
    folder: Path


@dataclass(frozen=True)
class Outcome:
    result: Json
    page: tuple[str | int | Named, ...]
    """The route that shows what the job made, and its arguments, with the thing itself in place
    of its name. A URL would break when the sub-path changes, and building one would make a command
    import every view."""

    def job_fields(self) -> Json:
        identities = (each.identity for each in self.page if isinstance(each, Named))
        return {
            "result": self.result,
            "result_page": [each.name if isinstance(each, Named) else each for each in self.page],
            "result_identity": next(identities, ""),
        }


class JobKind(ABC):
    """Subclassing registers the kind. Work that does not split needs only `finish`."""

    name: ClassVar[str]
    queue: ClassVar[Queue] = Queue.LONG
    has_low_priority: ClassVar[bool] = False
    """Its waiting parts let those of other kinds go first, since nobody waits for it."""
    makes: ClassVar[type[Named] | None] = None
    """What it makes under the name `arguments["name"]`, which it holds until it ends."""
    registry: ClassVar[dict[str, type["JobKind"]]] = {}

    def __init_subclass__(cls) -> None:
        JobKind.registry[cls.name] = cls

    def do_chores(self) -> None:  # noqa: B027 (most kinds have none)
        """Its queue's workers call this every few seconds, to tidy up or start what is due."""

    def plan(self, step: Step) -> list[Json]:
        """Describe the parts, which may run in any order, side by side, on any worker."""
        return []

    def work(self, step: Step, part: Json) -> Json:
        raise NotImplementedError(f"{self.name} planned parts, but cannot work on them")

    def around_finish(self, step: Step) -> AbstractContextManager[None]:
        """Entered before the finish's transaction and left after it, as to read a `snapshot`."""
        return nullcontext()

    @abstractmethod
    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        """Join the parts' outputs, which come in the plan's order, and store the result."""
