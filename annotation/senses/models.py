"""The words and senses of a lexical sample. Its usages are the campaign's items."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.campaigns.models.campaigns import Campaign
from annotation.campaigns.models.items import MAX_LABEL_LENGTH, Item
from annotation.core.senses.sample import MAX_NAME_LENGTH, OTHER, Lexeme, name_from_words
from huwic_base.models import HUNGARIAN_ORDER
from induction.core.corpus.collocates import briefly
from induction.parts_of_speech import POS_LABELS
from induction.suggestions.models import StoredQuestion

POS_NAMES = POS_LABELS | {"ADV": _("Adverbs"), "X": _("Other words")}


class SampleWord(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="words", db_index=False)
    lemma = models.TextField(db_collation=HUNGARIAN_ORDER)
    pos = models.CharField(max_length=10)
    name = models.TextField()
    """What Senseval files call it."""
    frequency = models.PositiveBigIntegerField(null=True)
    """In the corpus that it was drawn from."""
    offers_second_look = models.BooleanField(default=False)
    """A sense has been added since tagging began, so usages tagged "other" may belong to it."""

    class Meta:
        db_table = "annotation_word"
        ordering = ["pos", "lemma"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "lemma", "pos"], name="one_word")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("word-detail", args=[self.pk])

    @property
    def has_sketch(self) -> bool:
        return self.pos in POS_LABELS

    @property
    def lexeme(self) -> Lexeme:
        return Lexeme(self.lemma, self.pos)


class SampleSense(models.Model):
    """Answers keep its label for good, whether it is renamed, merged or retired."""

    word = models.ForeignKey(SampleWord, models.CASCADE, related_name="senses", db_index=False)
    number = models.PositiveSmallIntegerField()
    """It gives the sense its key. 0 is "other"."""
    label = models.CharField(max_length=MAX_LABEL_LENGTH)
    senseid = models.CharField(max_length=MAX_NAME_LENGTH)
    """What Senseval files call it."""

    name = models.CharField(_("Name"), max_length=MAX_NAME_LENGTH)
    definition = models.TextField(_("Definition"), blank=True)
    examples = models.TextField(_("Examples"), blank=True)
    translation = models.TextField(_("Translation"), blank=True)
    wordnet = models.TextField(_("WordNet id"), blank=True)
    coarse = models.TextField(_("Coarse sense"), blank=True)

    retired = models.BooleanField(default=False)
    merged_into = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    split_from = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    added_at = models.DateTimeField(null=True)
    """Only if tagging had begun."""
    suggested = models.JSONField(null=True)
    """If a language model proposed it: the `model`, and the name and descriptions that it gave."""

    class Meta:
        db_table = "annotation_sense"
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["word", "number"], name="one_sense_number")]

    def __str__(self) -> str:
        return gettext("Other") if self.is_other else self.name

    def get_absolute_url(self) -> str:
        return reverse("word-sense", args=[self.pk])

    @property
    def is_other(self) -> bool:
        return self.senseid == OTHER

    @property
    def is_offered(self) -> bool:
        return not self.retired and self.merged_into_id is None


class SenseProposal(models.Model):
    """A guess at a sense of a word, or at examples for one. Annotators never see it."""

    word = models.ForeignKey(SampleWord, models.CASCADE, related_name="proposals")
    collocates = models.JSONField()
    definition = models.TextField(blank=True)
    model = models.TextField(blank=True, default="")
    """The language model that suggested it, if one did."""
    sense = models.ForeignKey(SampleSense, models.CASCADE, null=True, related_name="+")
    """The sense whose examples it would add to, if it is no new one."""

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        if self.sense:
            return self.sense.name
        return (
            self.definition
            if self.model and self.definition
            else name_from_words([], self.collocates)
        )

    def as_sense(self) -> dict[str, str]:
        """The fields of the sense that it would become, in the reader's language."""
        definition = "" if self.model else self.definition  # A model's gloss is the name.
        return {"name": str(self), "definition": definition, "examples": briefly(*self.collocates)}


class SampleWordQuestion(StoredQuestion):
    word = models.ForeignKey(SampleWord, models.CASCADE, related_name="questions", db_index=False)


class SampleItem(models.Model):
    """What an item of a lexical sample has besides its usage."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="sample_item")
    word = models.ForeignKey(SampleWord, models.CASCADE, related_name="sample_items")
    lemmas = models.JSONField(null=True)
    markup = models.TextField(blank=True)
    attributes = models.JSONField(default=dict)
    imported_labels = models.JSONField(default=list)
    imported_annotation = models.CharField(max_length=15)
    imported_split = models.CharField(max_length=5, blank=True, db_default="", default="")
    is_spread = models.BooleanField(db_default=False, default=False)
    """It was drawn for its class of collocates, not at random."""

    class Meta:
        db_table = "annotation_instance"

    def __str__(self) -> str:
        return str(self.item)


class Evaluation(models.Model):
    """The baselines' results on the tags as they stood. The latest one is shown."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="evaluations")
    scores = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.campaign}, {self.created_at}"
