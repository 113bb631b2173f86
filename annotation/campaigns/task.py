"""What a task supplies. The rest of the app serves every task, and never asks which one it has.

A new task is a package with a line in `annotation.TASKS`. Its module `task` has an instance of a
`Task` under the name `task`. Its `models`, `urls`, `commands`, `jobs` and `tags` are found by
name, if it has any. It makes a campaign with `Campaign.create_named(name, task_name=...)` and
fills it with `services.items.add_items`. tests/annotation/toy_task is the smallest example.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from annotation import TASKS
from annotation.campaigns.tabs import DEFAULT_TABS, Tab
from annotation.core.campaigns.label_changes import LabelChanges
from annotation.core.campaigns.origins import Origin
from huwic_base.errors import Refused
from huwic_base.progress import Progress
from huwic_base.web.steps import NextStep

if TYPE_CHECKING:
    from annotation.campaigns.models import Campaign, Item
    from huwic_base.jobs.kinds import Step
    from huwic_base.models import Named

Json = Mapping[str, Any]


class Choice(NamedTuple):
    """A label, as a page offers it."""

    label: str
    text: str
    key: str
    """The key that chooses it."""
    abstains: bool = False
    definition: str = ""
    examples: str = ""
    group: str = ""


class LabelScale(NamedTuple):
    """The labels between which agreement is measured."""

    labels: tuple[str, ...]
    """Empty where each word has labels of its own."""
    is_ordered: bool = False


@dataclass(frozen=True)
class TaskPages:
    """How the pages of a campaign differ by its task. An empty name means that there is none."""

    tabs: tuple[Tab, ...] = DEFAULT_TABS
    stylesheet: str = ""
    settings: tuple[str, ...] = ()
    """Which of `scale`, `criterion` and `tie_break` an admin is offered."""
    shows_context: bool = False
    """Whether the text around a usage is shown from the start."""
    has_long_choices: bool = False
    """Whether choices are listed with their definitions, and not as a row of buttons."""

    items_route: str = ""
    """The page from which a campaign's items are opened."""
    filters_by_resolution: bool = False
    """Whether that page takes a resolution as `?only=`."""
    checks_help: StrOrPromise = ""
    """How an item is made a training or gold item."""
    item_actions_template: str = ""
    """Buttons above an `item`."""

    start_template: str = ""
    """The card on the list of campaigns from which one of this task is started."""
    starting_jobs: tuple[str, ...] = ()
    """The kinds of job that this list shows while they run."""
    overview_template: str = ""
    results_template: str = ""
    """Further sections of the overview. The second is only for those who may see results."""

    release_form: type[forms.Form] = forms.Form
    """Its fields are `formats` and the choices for `Releaser.arguments`."""
    releases_route: str = "campaign-releases"
    releases_template: str = "releases/list.html"
    release_jobs: tuple[str, ...] = ("release", "package")
    """The kinds of job that the list of releases shows while they run."""
    release_template: str = ""
    """The page of a single release."""


class Releaser(ABC):
    """Writes a campaign's labelled items as files. `annotation.releases` numbers and keeps them."""

    formats: Mapping[str, str]
    """The title of each format, by its name."""
    formats_with_presupposed: frozenset[str] = frozenset()
    """Only those who may see presupposed labels get these."""
    formats_with_notes: frozenset[str] = frozenset()
    """These have a place for the annotators' notes."""
    joins_campaigns = False
    """Whether a release can have the items of further campaigns, given as `with_campaigns`.

    The figures of such a release have `campaigns`, with a part for each.
    """

    def lasting_choices(self, campaigns: Sequence["Campaign"]) -> Json:
        """The choices that carry over from their releases, until a user changes them."""
        return {}

    @abstractmethod
    def arguments(self, campaign: "Campaign", choices: Json) -> Json:
        """Check what a user chose for a release, and give it as arguments of the job."""

    def uses(self, arguments: Json) -> list["Named"]:
        """What the job needs besides its campaigns, which cannot be deleted until it ends."""
        return []

    def prepare(self, campaign: "Campaign", step: "Step") -> None:
        """Store what `freeze` will need, since that can only read the database."""
        return

    @abstractmethod
    def freeze(
        self, campaign: "Campaign", arguments: Json, folder: Path, progress: Progress
    ) -> Json:
        """Write the items into an empty folder, and give the task's part of the datasheet.

        It must have `items`, their number, and a checksum of them: where the datasheet is that of
        the latest release, no new one is made.
        """

    def write_format(
        self, name: str, frozen: Path, datasheet: Json, folder: Path, progress: Progress
    ) -> None:
        """Write the data files of a format into an empty folder, from what `freeze` wrote.

        A task with one format needs no code here: `freeze` writes that format, and it is moved.
        """
        for file in frozen.iterdir():
            file.rename(folder / file.name)

    def has_notes(self, frozen: Path) -> bool:
        """Whether what `freeze` wrote has any annotator's note."""
        return False

    @abstractmethod
    def readme(self, datasheet: Json) -> str:
        """The datasheet as Markdown. It has the package's `format` and `checksums` by now."""

    def metadata_files(self, datasheet: Json) -> dict[str, str]:
        """The text of each file that describes a package to other programs, by its name."""
        return {}

    def documents(self, datasheet: Json) -> dict[str, str]:
        """All the files that are made of the datasheet alone."""
        return {"README.md": self.readme(datasheet), **self.metadata_files(datasheet)}

    def summary(self, datasheet: Json) -> Json:
        """The figures that the job and `huwic export` report."""
        return {"items": datasheet["items"]}

    def remarks(self, datasheet: Json) -> Iterable[str]:
        """What `huwic export` says in words, since its user does not see the release's page."""
        return []


class Task(ABC):
    """What the items of a campaign ask, and all that follows from that."""

    title: StrOrPromise
    releaser: Releaser
    pages = TaskPages()
    origins: tuple[type[Origin], ...] = ()
    """The kinds of origin that its campaigns can have."""

    has_presupposed_labels = False
    has_revisable_labels = False
    """Whether an adjudicator may change a final label that nobody disputed."""
    has_changing_choices = False
    """Whether choices can come and go while an item is on an annotator's screen."""
    goes_word_by_word = False
    """Whether each annotator gets a word's items in one run, and not shuffled among all."""
    word_field = "lemma"
    """The lookup, from an item, of the name of its word."""
    bad_example_text: StrOrPromise = _("Bad example")
    jobs_without_results: tuple[str, ...] = ()
    """The kinds of job on a campaign that its own annotators may read."""

    @abstractmethod
    def final_choices(self, campaign: "Campaign", item: "Item") -> list[Choice]:
        """What the item's final label can be."""

    def answer_choices(
        self, campaign: "Campaign", item: "Item", *, withdrawn: bool
    ) -> list[Choice]:
        """What an annotator can answer, abstentions aside.

        With `withdrawn`, also the labels that were on offer earlier.
        """
        return self.final_choices(campaign, item)

    @abstractmethod
    def label_names(self, campaign: "Campaign") -> dict[str, str]:
        """The text for each label that an answer or a final label can have."""

    def votes(self, campaign: "Campaign", item: "Item | None" = None) -> Mapping[str, str]:
        """The final label that an answer counts for, wherever that is not the answer itself.

        With an item, its own labels are enough. `core.campaigns.resolution` counts the votes.
        """
        return {}

    def label_changes(self, campaign: "Campaign", item: "Item | None" = None) -> LabelChanges:
        """Which labels have been withdrawn, split or added. With an item, its own are enough."""
        return LabelChanges()

    def scale(self, campaign: "Campaign") -> LabelScale:
        return LabelScale(tuple(self.label_names(campaign)))

    @abstractmethod
    def suggested_guidelines(self, campaign: "Campaign", language: str) -> str:
        """The text that a campaign starts with."""

    def first_step(self, campaign: "Campaign", *, may_prepare: bool) -> NextStep | None:
        """What a linguist does with a draft first. If it `is_next`, opening waits for it."""
        return None

    def obstacle_to_opening(self, campaign: "Campaign") -> str:
        """Why the campaign cannot be opened yet, or nothing."""
        return ""

    def warnings(self, campaign: "Campaign", *, sees_presupposed: bool) -> list[str]:
        """What an admin should know of a campaign that has not closed."""
        return []

    def has_documents(self, campaign: "Campaign") -> bool:
        """Whether people can open the whole document of an item's usage."""
        return False


def task_named(name: str) -> Task:
    if name not in TASKS:
        message = gettext("There is no task “{name}”. Choose from: {known}.")
        raise Refused(message.format(name=name, known=", ".join(TASKS)))
    task: Task = import_module(f"{TASKS[name]}.task").task
    return task
