from pathlib import Path

import msgspec
from django.conf import settings
from django.utils.translation import gettext as _

from huwic_base.jobs.kinds import JobKind, Json, Outcome, Output, Step
from induction.core.corpus.catalogue import fetch, public_corpus
from induction.core.corpus.collocates import NOUN, VERB
from induction.core.corpus.options import ReadingOptions
from induction.corpus.models import Corpus
from induction.corpus.services import word_index


class AddCorpus(JobKind):
    name = "add-corpus"
    makes = Corpus

    def plan(self, step: Step) -> list[Json]:
        from induction.core.corpus.building import plan_parts

        paths = self.paths(step)
        step.progress.stage(_("Finding the files"))
        options = ReadingOptions(**step.arguments["options"])
        parts = plan_parts(paths, options, progress=step.progress)
        return [msgspec.to_builtins(part) for part in parts]

    def paths(self, step: Step) -> list[Path]:
        return [Path(path) for path in step.arguments["paths"]]

    def work(self, step: Step, part: Json) -> Json:
        from induction.core.corpus.building import IndexPart, build_part

        planned = msgspec.convert(part, IndexPart)
        step.progress.stage(_("Reading the text"), planned.size)
        build_part(planned, step.folder, progress=step.progress)
        return {}

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        from induction.core.corpus.merging import merge_parts
        from induction.core.corpus.sources import listed

        step.progress.stage(_("Counting words and pairs"))
        index = merge_parts(
            [output.folder for output in outputs],
            step.folder / "index",
            language=step.arguments["options"]["language"],
            files=listed(
                [Path(path) for path in step.arguments.get("paths", [step.arguments["name"]])]
            ),
            progress=step.progress,
        )
        corpus = Corpus.create_named(
            step.arguments["name"],
            language=index.language.code,
            folder=step.keep(index.folder, "corpora"),
            **{name: getattr(index.figures, name) for name in Corpus.COUNTS},
            **step.arguments["credit"],
            # Workers on several machines may have different versions.
            tagger=", ".join(sorted({output.result.get("tagger", "") for output in outputs})),
        )
        figures = {name: getattr(corpus, name) for name in corpus.FIGURES}
        return Outcome(figures, ("corpus-detail", corpus))


class TagCorpus(AddCorpus):
    name = "tag-corpus"

    def plan(self, step: Step) -> list[Json]:
        from induction.core.corpus.plain_text.parts import plan_text_parts

        step.progress.stage(_("Reading the text"))
        options = ReadingOptions(**step.arguments["options"])
        parts = plan_text_parts(self.paths(step), options, step.folder, progress=step.progress)
        return [msgspec.to_builtins(part) for part in parts]

    def work(self, step: Step, part: Json) -> Json:
        from induction.core.corpus.plain_text.parts import TextPart, tag_part

        planned = msgspec.convert(part, TextPart)
        step.progress.stage(_("Tagging the text"), planned.size)
        return {"tagger": tag_part(planned, step.folder, progress=step.progress)}


class GetCorpus(AddCorpus):
    name = "get-corpus"

    def paths(self, step: Step) -> list[Path]:
        corpus = public_corpus(step.arguments["key"])
        return [fetch(corpus, step.folder, host=settings.GITHUB_URL, progress=step.progress)]


class FindRelations(JobKind):
    name = "find-relations"

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        corpus = Corpus.objects.get(pk=step.arguments["corpus"])
        words = {pos: word_index(step, corpus, pos).figures.adjectives for pos in (NOUN, VERB)}
        return Outcome({"words": words}, ("corpus-sketch", corpus))
