from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from huwic_base.accounts.access import user_of
from huwic_base.deleting import delete_unless_used
from huwic_base.jobs.api import JOB_ACCEPTED, job_accepted
from huwic_base.uploads import Files, received, received_earlier
from huwic_base.web.api import validated
from huwic_base.web.views import LinguistsReadView, LinguistsView
from induction.core.corpus.collocates import ADJECTIVE
from induction.core.corpus.options import ReadingOptions
from induction.core.corpus.plain_text.pipelines import installed_pipelines
from induction.core.corpus.tagsets.analysis import UNIVERSAL_TAGS
from induction.core.corpus.usages import Usage
from induction.corpus import services
from induction.corpus.models import Corpus
from induction.corpus.selectors.concordance import SORT_REACH, Concordance
from induction.corpus.selectors.indexes import stored_index
from induction.corpus.selectors.sketches import search_word
from induction.parts_of_speech import POS_LABELS


class CorpusSerializer(serializers.ModelSerializer[Corpus]):
    class Meta:
        model = Corpus
        fields = [*Corpus.FIGURES, "licence", "citation", "tagger", "created_at"]


class CorpusFiles(serializers.Serializer[None]):
    file = serializers.ListField(child=serializers.FileField(), default=list)
    path = serializers.CharField(default="", help_text="Within the import folder.")
    upload = serializers.CharField(default="", help_text="As a preview gave it.")
    language = serializers.CharField(default="hu")
    format = serializers.CharField(default="", allow_blank=True)
    tagset = serializers.CharField(default="", allow_blank=True)
    encoding = serializers.CharField(default="", allow_blank=True)
    columns = serializers.CharField(default="", allow_blank=True)
    tagger = serializers.CharField(
        default="", allow_blank=True, help_text="For plain text: an installed spaCy pipeline."
    )


class CorpusCredit(serializers.Serializer[None]):
    licence = serializers.CharField(required=False, allow_blank=True)
    citation = serializers.CharField(required=False, allow_blank=True)


class NewCorpus(CorpusFiles, CorpusCredit):
    name = serializers.CharField()


class NewDownload(serializers.Serializer[None]):
    corpus = serializers.CharField()
    name = serializers.CharField(default="")


class ConcordanceQuery(serializers.Serializer[None]):
    adjective = serializers.CharField(help_text="The word, of any part of speech.")
    noun = serializers.CharField(default="", allow_blank=True, help_text="Its collocate.")
    pos = serializers.ChoiceField(list(POS_LABELS), default=ADJECTIVE)
    source = serializers.CharField(default="", allow_blank=True)  # type: ignore[assignment]
    sort = serializers.ChoiceField(list(SORT_REACH), default="corpus")


class SketchQuery(serializers.Serializer[None]):
    lemma = serializers.CharField(help_text="With or without its accents.")
    pos = serializers.ChoiceField(list(POS_LABELS), required=False)
    relation = serializers.CharField(default="", allow_blank=True)
    order = serializers.ChoiceField(["log_dice", "count"], default="log_dice")


class LemmaQuery(serializers.Serializer[None]):
    pos = serializers.ChoiceField(UNIVERSAL_TAGS)
    limit = serializers.IntegerField(default=100, min_value=1, max_value=1_000_000)


@contextmanager
def _reading(wanted: dict[str, Any]) -> Iterator[tuple[Files, ReadingOptions]]:
    options = ReadingOptions.among(wanted)
    if wanted["upload"]:
        yield received_earlier(wanted["upload"], ""), options
    else:
        with received(wanted["file"], wanted["path"]) as files:
            yield files, options


class PreviewOutput(serializers.Serializer[Any]):
    """The format, tagset and first sentences or paragraphs that were found."""

    upload = serializers.CharField(allow_null=True)


class TaggersOutput(serializers.Serializer[Any]):
    taggers = serializers.ListField(child=serializers.CharField())


class ConcordanceLineOutput(serializers.Serializer[Any]):
    document = serializers.CharField()
    source = serializers.CharField()  # type: ignore[assignment]
    text = serializers.CharField()
    adjective = serializers.CharField()
    noun = serializers.CharField()
    number = serializers.IntegerField()
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    noun_start = serializers.IntegerField(allow_null=True)
    noun_end = serializers.IntegerField(allow_null=True)
    preverb_start = serializers.IntegerField(allow_null=True)
    preverb_end = serializers.IntegerField(allow_null=True)


class FoundWordOutput(serializers.Serializer[Any]):
    lemma = serializers.CharField()
    pos = serializers.CharField()
    frequency = serializers.IntegerField()
    spellings = serializers.DictField(child=serializers.IntegerField())


class SketchRowOutput(serializers.Serializer[Any]):
    collocate = serializers.CharField(help_text="What the concordance takes as `noun`.")
    lemma = serializers.CharField(source="collocate.lemma")
    count = serializers.IntegerField(source="usages")
    log_dice = serializers.FloatField()


class RelationOutput(serializers.Serializer[Any]):
    relation = serializers.CharField()
    count = serializers.IntegerField(source="usages")
    collocates = SketchRowOutput(source="rows", many=True)


class SketchOutput(serializers.Serializer[Any]):
    word = FoundWordOutput(allow_null=True)
    words = FoundWordOutput(many=True, help_text="All that the lemma may be.")
    relations = RelationOutput(many=True)


class LemmaCountOutput(serializers.Serializer[Any]):
    lemma = serializers.CharField()
    count = serializers.IntegerField()


class CorpusList(LinguistsReadView, generics.ListAPIView[Corpus]):
    """List the corpora."""

    queryset = Corpus.objects.all()
    serializer_class = CorpusSerializer

    @extend_schema(request=NewCorpus, responses=JOB_ACCEPTED)
    def post(self, request: Request) -> Response:
        """Import a corpus."""
        wanted = validated(NewCorpus, request)
        with _reading(wanted) as (files, options):
            job = services.add_corpus(
                name=wanted["name"],
                files=files,
                options=options,
                licence=wanted.get("licence", ""),
                citation=wanted.get("citation", ""),
                user=user_of(request),
            )
        return job_accepted(request, job)


class Previews(APIView):
    @extend_schema(request=CorpusFiles, responses=PreviewOutput)
    def post(self, request: Request) -> Response:
        """See how files would be read."""
        with _reading(validated(CorpusFiles, request)) as (files, options):
            preview = services.preview_corpus(files, options)
        return Response({**asdict(preview), "upload": files.upload or None})


class Taggers(APIView):
    @extend_schema(responses=TaggersOutput)
    def get(self, request: Request) -> Response:
        """List the installed spaCy pipelines, which can tag plain text."""
        return Response({"taggers": installed_pipelines()})


class Downloads(APIView):
    @extend_schema(request=NewDownload, responses=JOB_ACCEPTED)
    def post(self, request: Request) -> Response:
        """Download and import a public corpus."""
        wanted = validated(NewDownload, request)
        job = services.get_corpus(key=wanted["corpus"], name=wanted["name"], user=user_of(request))
        return job_accepted(request, job)


class CorpusDetail(LinguistsReadView):
    @extend_schema(responses=CorpusSerializer)
    def get(self, request: Request, name: str) -> Response:
        """Get a corpus's figures."""
        return Response(CorpusSerializer(Corpus.objects.named(name)).data)

    @extend_schema(request=CorpusCredit, responses=CorpusSerializer)
    def patch(self, request: Request, name: str) -> Response:
        """Change a corpus's licence or citation."""
        corpus = Corpus.objects.named(name)
        services.set_credit(corpus, **validated(CorpusCredit, request))
        return Response(CorpusSerializer(corpus).data)

    def delete(self, request: Request, name: str) -> Response:
        """Delete a corpus that nothing uses."""
        delete_unless_used(Corpus.objects.named(name))
        return Response(status=status.HTTP_204_NO_CONTENT)


class ConcordanceLines(LinguistsView, generics.GenericAPIView[Any]):
    @extend_schema(
        parameters=[ConcordanceQuery],
        responses={status.HTTP_200_OK: ConcordanceLineOutput(many=True), **JOB_ACCEPTED},
    )
    def get(self, request: Request, name: str) -> Response:
        """List a word's sentences.

        Sorted by `left` or `right`, they are at most 1,000, evenly spread over the corpus.
        """
        corpus, wanted = Corpus.objects.named(name), validated(ConcordanceQuery, request)
        index = stored_index(corpus, wanted.pop("pos"))
        if index is None:
            return job_accepted(request, services.find_relations(corpus, user_of(request)))
        found = Concordance(index, wanted.pop("adjective"), wanted.pop("noun"), **wanted)
        return self.page_of(found, _line)


class Sketch(LinguistsView):
    @extend_schema(
        parameters=[SketchQuery], responses={status.HTTP_200_OK: SketchOutput, **JOB_ACCEPTED}
    )
    def get(self, request: Request, name: str) -> Response:
        """Get a word's collocates by relation."""
        corpus, wanted = Corpus.objects.named(name), validated(SketchQuery, request)
        found = search_word(corpus, wanted["lemma"], pos := wanted.get("pos", ""))
        if not found.is_complete and pos not in found.indexes:
            return job_accepted(request, services.find_relations(corpus, user_of(request)))
        relations = found.sketch(wanted["relation"], by_count=wanted["order"] == "count")
        sketch = {"word": found.word, "words": found.words, "relations": relations}
        return Response(SketchOutput(sketch).data)


def _line(usage: Usage) -> dict[str, Any]:
    collocate, preverb = usage.noun_token if usage.noun else None, usage.preverb_token
    return {
        **usage.sentence.address._asdict(),
        "source": usage.sentence.source,
        "text": usage.sentence.text,
        "adjective": usage.adjective,
        "start": usage.adjective_token.start,
        "end": usage.adjective_token.end,
        "noun": usage.noun,
        "noun_start": collocate and collocate.start,
        "noun_end": collocate and collocate.end,
        "preverb_start": preverb and preverb.start,
        "preverb_end": preverb and preverb.end,
    }


class Lemmas(LinguistsView):
    @extend_schema(
        parameters=[LemmaQuery],
        responses=inline_serializer("LemmasOutput", {"lemmas": LemmaCountOutput(many=True)}),
    )
    def get(self, request: Request, name: str) -> Response:
        """List the commonest lemmas."""
        counts = Corpus.objects.named(name).index.frequency_list(**validated(LemmaQuery, request))
        return Response({"lemmas": [{"lemma": lemma, "count": n} for lemma, n in counts.items()]})


urls = [
    path("corpora/", CorpusList.as_view(), name="api-corpus-list"),
    path("corpora/<name>/", CorpusDetail.as_view(), name="api-corpus-detail"),
    path("corpora/<name>/concordance/", ConcordanceLines.as_view(), name="api-corpus-concordance"),
    path("corpora/<name>/sketch/", Sketch.as_view(), name="api-corpus-sketch"),
    path("corpora/<name>/lemmas/", Lemmas.as_view(), name="api-corpus-lemmas"),
    path("corpus-previews/", Previews.as_view(), name="api-corpus-preview"),
    path("corpus-taggers/", Taggers.as_view(), name="api-corpus-taggers"),
    path("corpus-downloads/", Downloads.as_view(), name="api-corpus-get"),
]
