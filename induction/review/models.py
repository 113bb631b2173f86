"""Inventories, their adjectives, and the history of edits."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import msgspec
from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from huwic_base.models import HUNGARIAN_ORDER, Named, Stored
from induction.core.classes.candidates import passes_rules
from induction.core.corpus.spellings import Spellings
from induction.core.corpus.wording import worded, worded_noop
from induction.core.review.appraisals import Appraisal
from induction.core.review.edits.parsing import parse_edit
from induction.core.review.entries import Entry, EntryState
from induction.core.review.history import Change, HistoryStep, unaltered_senses
from induction.core.review.spellings import SpellingRuling, spellings_under
from induction.core.review.vague import in_relations_of
from induction.core.runs.methods.registry import may_find_cliques
from induction.parts_of_speech import pos_field
from induction.suggestions.models import StoredQuestion

STATES = {
    EntryState.OPEN.value: _("Not reviewed"),
    EntryState.STARTED.value: _("Started"),
    EntryState.POLYSEMOUS.value: _("Polysemous"),
    EntryState.NOT_POLYSEMOUS.value: _("Not polysemous"),
    EntryState.SET_ASIDE.value: _("Set aside"),
}
UNSETTLED = (EntryState.OPEN, EntryState.STARTED)
BULK_ACTIONS = {
    "accept_passing": worded_noop("Accept the open senses that have enough nouns (3.a, 3.b)"),
    "reject_failing": worded_noop("Reject the open senses that have too few nouns (3.a, 3.b)"),
    "set_aside": worded_noop("Set aside the unreviewed adjectives that are in a class"),
    "reject_open": worded_noop("Reject all open senses"),
    "accept_suggestions": worded_noop(
        "Accept the model's suggestions for unreviewed adjectives, unchecked"
    ),
}
MERGE = "merge"


class Inventory(Named):
    """Words of one part of speech, with their senses. It outlives the runs that proposed them."""

    language = models.CharField(max_length=8)
    pos = pos_field()
    vague_nouns = ArrayField(models.TextField(), default=list)
    ruled_spellings = models.JSONField(default=list)
    """A list of `SpellingRuling`."""
    corpora = models.ManyToManyField("induction.Corpus", related_name="inventories")
    """The corpora that give its counts and sentences."""
    vectors = models.ForeignKey(
        "induction.Vectors", models.PROTECT, null=True, related_name="inventories"
    )
    findings_basis = models.TextField(default="")
    """The `findings_basis` with which the rules were last applied to all its words, if any."""

    class Meta(Named.Meta):
        verbose_name = _("inventory")
        verbose_name_plural = _("inventories")

    def get_absolute_url(self) -> str:
        return reverse("inventory-detail", args=[self.name])

    @property
    def spelling_rulings(self) -> list[SpellingRuling]:
        return msgspec.convert(self.ruled_spellings, list[SpellingRuling])

    @cached_property
    def spellings(self) -> Spellings:
        return spellings_under(self.spelling_rulings, self.language)

    def set_spelling_rulings(self, rulings: Iterable[SpellingRuling]) -> None:
        self.ruled_spellings = msgspec.to_builtins(list(rulings))
        self.spellings = spellings_under(self.spelling_rulings, self.language)

    def lemmas_like(self, *words: str) -> list[str]:
        """The spellings of the words that have an entry."""
        key, lemmas = self.spellings.key, self.adjectives.values_list("lemma", flat=True)
        keys = set(map(key, words))
        return [lemma for lemma in lemmas if key(lemma) in keys]


class RunRecord(models.Model):
    """An inventory's own copy of how a run was made whose candidates it took."""

    inventory = models.ForeignKey(Inventory, models.CASCADE, related_name="run_records")
    name = models.TextField(db_collation=HUNGARIAN_ORDER)
    made_at = models.DateTimeField()
    """Tells apart runs that had the same name."""
    parameters = models.JSONField()
    """The method's own, with the names of the method, the corpus and the vectors."""
    figures = models.JSONField()

    class Meta:
        ordering = ["name", "made_at"]
        constraints = [models.UniqueConstraint("inventory", "name", "made_at", name="one_record")]

    def __str__(self) -> str:
        return self.name


class Adjective(models.Model):
    """One `Entry`, which is locked, edited and versioned as a whole.

    The columns after `version` are derived, for the queue to filter and order by.
    """

    inventory = models.ForeignKey(Inventory, models.CASCADE, related_name="adjectives")
    lemma = models.TextField(db_collation=HUNGARIAN_ORDER)
    run = models.ForeignKey("induction.Run", models.SET_NULL, null=True, related_name="+")
    """The surest run that proposed a sense. The page shows its graph."""
    content = models.JSONField()
    """An `Entry`."""
    appraised = models.JSONField(default=dict)
    """An `Appraisal`. It comes from runs, so it is no part of the entry or its history."""
    version = models.PositiveIntegerField(default=0)

    search_key = models.TextField()
    reviewer = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)
    promise = models.FloatField(default=0)
    """Its `queue_priority` when its candidates arrived. Edits do not reorder the queue."""
    frequency = models.PositiveBigIntegerField(default=0)
    state = models.CharField(max_length=20, choices=STATES)
    word_class = models.CharField(max_length=20, blank=True)
    findings = ArrayField(models.CharField(max_length=3), default=list)
    sense_count = models.PositiveIntegerField(default=0)
    noun_count = models.PositiveIntegerField(default=0)
    passes_rules = models.BooleanField(default=False)
    has_suggestion = models.BooleanField(default=False)
    """Whether a language model's suggestion waits to be taken."""

    class Meta:
        ordering = ["-promise", "lemma"]
        constraints = [models.UniqueConstraint("inventory", "lemma", name="one_entry_a_lemma")]
        indexes = [models.Index(fields=["inventory", "-promise", "lemma"], name="review_queue")]

    def __str__(self) -> str:
        return self.lemma

    def get_absolute_url(self) -> str:
        return reverse("adjective-detail", args=[self.inventory.name, self.pk])

    @cached_property
    def entry(self) -> Entry:
        return msgspec.convert(self.content, Entry)

    @cached_property
    def appraisal(self) -> Appraisal:
        return msgspec.convert(self.appraised, Appraisal)

    @property
    def has_cliques(self) -> bool:
        """Whether its senses may have been found by their near-synonyms."""
        return may_find_cliques(self.appraisal.method)

    @cached_property
    def current_appraisal(self) -> Appraisal:
        """Without the confidences of senses that were reshaped. For many, prefetch `revisions`."""
        changes = [step.change for step in self.revisions.all()]
        return self.appraisal.limited_to(unaltered_senses(self.entry, reversed(changes)))

    def set_appraisal(self, appraisal: Appraisal) -> None:
        self.appraisal, self.appraised = appraisal, msgspec.to_builtins(appraisal)

    def set_entry(self, entry: Entry) -> None:
        """Stores the entry, and the derived columns that need no corpus."""
        self.entry, self.content = entry, msgspec.to_builtins(entry)
        counted = [] if entry.is_set_aside else entry.live
        self.state = entry.state.value
        self.sense_count = len(counted)
        self.noun_count = sum(len(sense.nouns) for sense in counted)
        nouns = (noun for sense in counted for noun in sense.nouns)
        vague_nouns = in_relations_of(nouns, frozenset(self.inventory.vague_nouns))
        self.passes_rules = passes_rules(
            (sense.nouns for sense in counted), vague_nouns, self.inventory.spellings.key
        )


class AdjectiveQuestion(StoredQuestion):
    word = models.ForeignKey(Adjective, models.CASCADE, related_name="questions", db_index=False)


class Preview(models.Model):
    """What merging a run, or else a bulk action, would change. It is kept for its pages."""

    inventory = models.ForeignKey(Inventory, models.CASCADE, related_name="previews")
    run = models.ForeignKey("induction.Run", models.CASCADE, null=True, related_name="+")
    query = models.JSONField()
    """What was asked, as the parameters of the page that shows it."""
    lemmas = ArrayField(models.TextField())
    figures = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Preview {self.pk}"


class Export(Stored):
    """The file of an inventory that was too large to export within a request."""

    inventory = models.ForeignKey(Inventory, models.CASCADE, related_name="exports")
    suffix = models.CharField(max_length=10)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.inventory}.{self.suffix}"

    def get_absolute_url(self) -> str:
        return reverse("inventory-export-file", args=[self.inventory.name, self.pk])

    @property
    def file(self) -> Path:
        return self.path / f"inventory.{self.suffix}"


class Batch(models.Model):
    """A bulk action or the merging of a run, which is undone as one."""

    inventory = models.ForeignKey(Inventory, models.CASCADE, related_name="batches")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    action = models.CharField(max_length=30)
    size = models.PositiveIntegerField()
    """The number of adjectives that it changed or, once partly undone, in which it still holds."""
    is_undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        if self.action == MERGE:
            return gettext("Merge a run")
        return worded(BULK_ACTIONS[self.action], self.inventory.pos)


class Revision(models.Model):
    """One step in an adjective's history: an edit, the undoing of a step, or a merged run."""

    adjective = models.ForeignKey(Adjective, models.CASCADE, related_name="revisions")
    version = models.PositiveIntegerField()
    """The adjective's version after this step."""
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)
    imported_author = models.TextField(blank=True, default="")
    """The author's name in an imported file. Anyone can edit a file, so it links to no account."""
    created_at = models.DateTimeField(default=timezone.now)
    difference = models.JSONField()
    """A `Change`."""
    edit = models.JSONField(null=True)
    undoes = models.PositiveIntegerField(null=True)
    """The version that this step undid."""
    displaced = models.JSONField(null=True)
    """The `Ranking` that this step replaced, if it merged a run or undid a merge.

    A merge into an adjective that was there already also has the key `was_listed`.
    """
    batch = models.ForeignKey(Batch, models.SET_NULL, null=True, related_name="revisions")

    class Meta:
        ordering = ["-version"]
        constraints = [models.UniqueConstraint("adjective", "version", name="one_step_a_version")]

    def __str__(self) -> str:
        if self.edit is not None:
            done = parse_edit(self.edit).describe_for(self.adjective.inventory.pos)
            removed = ", ".join(self.change.removed_near_synonyms)
            message = gettext("{done}; removed {near_synonyms}")
            return message.format(done=done, near_synonyms=removed) if removed else done
        if self.undoes is not None:
            return gettext("Undid step {version}").format(version=self.undoes)
        run = self.change.after.senses[0].origin
        return gettext("Added candidates of the run “{run}”").format(run=run)

    @property
    def change(self) -> Change:
        return msgspec.convert(self.difference, Change)

    @property
    def who(self) -> str:
        """The author's name. It is empty if a command made the step."""
        return self.author.username if self.author else self.imported_author

    @property
    def step(self) -> HistoryStep:
        edit = None if self.edit is None else parse_edit(self.edit)
        return HistoryStep(self.who, self.created_at, self.change, edit, self.undoes)
