"""What the API of inventories reads and gives. Those named `Output` only describe responses."""

from typing import Any

import msgspec
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import Direction
from rest_framework import serializers

from huwic_base.web.schema import COMPONENT_REF
from induction.core.corpus.collocates import PARTS_OF_SPEECH
from induction.core.corpus.word_classes import WordClass
from induction.core.review.edits.parsing import AnyEdit
from induction.core.review.formats.registry import FORMATS
from induction.core.review.rules import Rule
from induction.corpus.models import Corpus
from induction.review.models import BULK_ACTIONS, STATES, Adjective, Revision
from induction.review.selectors.queue import ANY, NONE, ORDERS, WAITING
from induction.runs.models import Run
from induction.vectors.models import Vectors


class InventorySerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    language = serializers.CharField()
    pos = serializers.ChoiceField(PARTS_OF_SPEECH)
    size = serializers.IntegerField()
    waiting = serializers.IntegerField()
    polysemous = serializers.IntegerField()


class RunChoiceSerializer(serializers.Serializer[Any]):
    run = serializers.SlugRelatedField("name", queryset=Run.objects.all())


class CreateSerializer(RunChoiceSerializer):
    name = serializers.CharField()
    accept_passing = serializers.BooleanField(default=False)
    top = serializers.IntegerField(default=None, allow_null=True, max_value=10**6)


class ImportSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    file = serializers.FileField()
    accept = serializers.BooleanField(default=False)
    language = serializers.CharField(default="hu")
    corpora = serializers.SlugRelatedField(
        "name", queryset=Corpus.objects.all(), many=True, required=False
    )


class EvidenceSerializer(serializers.Serializer[Any]):
    corpora = serializers.SlugRelatedField("name", queryset=Corpus.objects.all(), many=True)
    vectors = serializers.SlugRelatedField("name", queryset=Vectors.objects.all(), allow_null=True)
    vague_nouns = serializers.ListField(child=serializers.CharField(max_length=200))


class FormatSerializer(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, "serializers.Field[Any, Any, Any, Any]"]:
        return {"as": serializers.ChoiceField(list(FORMATS), default="json")}  # a Python keyword


class FilterSerializer(serializers.Serializer[Any]):
    search = serializers.CharField(required=False, allow_blank=True)
    state = serializers.ChoiceField([WAITING, *STATES], required=False)
    finding = serializers.ChoiceField([NONE, *map(str, Rule)], required=False)
    word_class = serializers.ChoiceField([ANY, NONE, *map(str, WordClass)], required=False)
    reviewer = serializers.CharField(required=False)
    min_frequency = serializers.IntegerField(required=False)
    max_frequency = serializers.IntegerField(required=False)
    has_suggestion = serializers.BooleanField(required=False, allow_null=True)
    order = serializers.ChoiceField(list(ORDERS), required=False)


class BulkSerializer(FilterSerializer):
    action = serializers.ChoiceField(list(BULK_ACTIONS))


class ConfirmedBulkSerializer(BulkSerializer):
    expected = serializers.IntegerField()


class LemmaSerializer(serializers.Serializer[Any]):
    lemma = serializers.CharField()


class PageSerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(default=1)


class VersionSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(min_value=0)


class _EditSchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    """The body of an edit holds the version, and the keys of the edit, which msgspec reads."""

    target_class = VersionSerializer

    def get_name(self, auto_schema: AutoSchema, direction: Direction) -> str:
        return "Edit"

    def map_serializer(self, auto_schema: AutoSchema, direction: Direction) -> dict[str, Any]:
        version = super().map_serializer(auto_schema, direction)
        (edit,), edits = msgspec.json.schema_components([AnyEdit], ref_template=COMPONENT_REF)
        return {"allOf": [version, edit], "$defs": _loosened(edits)}


def _loosened(schema: Any) -> Any:
    """Drop patterns, which are in Python's dialect, and allow further keys, for the version."""
    if isinstance(schema, list):
        return list(map(_loosened, schema))
    if not isinstance(schema, dict):
        return schema
    return {
        key: _loosened(value)
        for key, value in schema.items()
        if key != "pattern" and (key, value) != ("additionalProperties", False)
    }


class LinesSerializer(serializers.Serializer[Any]):
    noun = serializers.CharField()
    member = serializers.CharField(source="word", required=False)
    offset = serializers.IntegerField(min_value=0, max_value=2**31, default=0)


class LineSerializer(serializers.Serializer[Any]):
    corpus = serializers.CharField()
    document = serializers.CharField(source="usage.sentence.address.document")
    number = serializers.IntegerField(source="usage.sentence.address.number")
    text = serializers.CharField(source="usage.sentence.text")
    start = serializers.IntegerField(source="usage.adjective_token.start")
    end = serializers.IntegerField(source="usage.adjective_token.end")
    preverb_start = serializers.IntegerField(source="usage.preverb_token.start", allow_null=True)
    preverb_end = serializers.IntegerField(source="usage.preverb_token.end", allow_null=True)
    good = serializers.BooleanField(allow_null=True)


class AdjectiveSerializer(serializers.ModelSerializer[Adjective]):
    reviewer = serializers.CharField(allow_null=True)
    entry = serializers.JSONField(source="content")
    appraisal = serializers.JSONField(source="appraised")

    class Meta:
        model = Adjective
        fields = [
            *("id", "lemma", "version", "state", "promise", "frequency", "findings"),
            *("word_class", "has_suggestion", "reviewer", "entry", "appraisal"),
        ]


class RevisionSerializer(serializers.ModelSerializer[Revision]):
    author = serializers.SerializerMethodField()
    description = serializers.CharField(source="__str__")

    class Meta:
        model = Revision
        fields = ["version", "author", "created_at", "description", "edit", "undoes"]

    def get_author(self, step: Revision) -> str | None:
        return step.who or None


class InventoryOutput(EvidenceSerializer):
    name = serializers.CharField()
    language = serializers.CharField()
    pos = serializers.ChoiceField(PARTS_OF_SPEECH)
    adjectives = serializers.IntegerField()
    senses = serializers.IntegerField()
    nouns = serializers.IntegerField()
    ambiguous = serializers.IntegerField()
    after_rules = serializers.IntegerField()
    progress = serializers.DictField(child=serializers.IntegerField())


class AdditionsOutput(serializers.Serializer[Any]):
    new_adjectives = serializers.IntegerField()
    extended_adjectives = serializers.IntegerField()
    unsettled_adjectives = serializers.IntegerField()
    senses = serializers.IntegerField()
    nouns = serializers.IntegerField()


class CountOutput(serializers.Serializer[Any]):
    count = serializers.IntegerField()


class BatchOutput(CountOutput):
    id = serializers.IntegerField()


class UndoneBatchOutput(serializers.Serializer[Any]):
    kept = serializers.ListField(child=serializers.CharField())


class LinesOutput(CountOutput):
    results = LineSerializer(many=True)


class AssessedAdjectiveOutput(AdjectiveSerializer):
    suspended = serializers.ListField(child=serializers.ListField(child=serializers.IntegerField()))
    suggestion = serializers.DictField(
        allow_null=True, help_text="A language model's: the `edit` that takes it, and `left_out`."
    )
    evidence = serializers.DictField(
        help_text="`findings`, `crossings`, `word_class`, `collocates` and `sorting`."
    )

    class Meta(AdjectiveSerializer.Meta):
        fields = [*AdjectiveSerializer.Meta.fields, "suspended", "suggestion", "evidence"]
