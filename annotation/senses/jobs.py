from pathlib import Path

import msgspec

from annotation.campaigns.models import Campaign
from annotation.core.formats.labels import PAIR_LABELS
from annotation.core.pairs.from_samples import Pairing
from annotation.core.senses.plan import Plan
from annotation.core.senses.sample import Lexeme, Sense
from annotation.senses.models import Word
from annotation.senses.selectors.results import word_of, words_to_score
from annotation.senses.services import baselines as sample_results
from annotation.senses.services import drawing as samples
from annotation.senses.services.imports import import_sample
from huwic_base.jobs.kinds import JobKind, Json, Outcome, Output, Step
from induction.corpus.models import Corpus


class DrawSample(JobKind):
    name = "draw_sample"

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        return _made(samples.draw_sample(step.arguments["name"], **_drawing(step)))


class AddWords(JobKind):
    name = "add_words"

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        samples.add_words(campaign := _campaign(step), **_drawing(step))
        return _made(campaign)


class ImportSample(JobKind):
    name = "import_sample"

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        arguments = dict(step.arguments)
        paths: Json = {part: Path(path) for part, path in arguments.pop("paths").items()}
        return _made(import_sample(**arguments, **paths, progress=step.progress))


class Baselines(JobKind):
    name = "baselines"

    def plan(self, step: Step) -> list[Json]:
        return [{"word": word.pk} for word in words_to_score(_campaign(step))]

    def work(self, step: Step, part: Json) -> Json:
        from annotation.core.senses.baselines import score_word

        return dict(msgspec.to_builtins(score_word(word_of(Word.objects.get(pk=part["word"])))))

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        campaign = _campaign(step)
        campaign.evaluations.create(scores=[output.result for output in outputs])
        return Outcome({"words": len(outputs)}, ("sample-baselines", campaign.name))


class PairSample(JobKind):
    name = "sample_pairs"

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        pairing = Pairing(**step.arguments["pairing"])
        campaign = sample_results.make_pairs(_campaign(step), step.arguments["name"], pairing)
        counts = {label: campaign.items.filter(presupposed=label).count() for label in PAIR_LABELS}
        return Outcome({"items": campaign.size, **counts}, ("campaign-detail", campaign.name))


def _campaign(step: Step) -> Campaign:
    return Campaign.objects.named(step.arguments["campaign"])


def _drawing(step: Step) -> Json:
    arguments = step.arguments
    return {
        "corpus": Corpus.objects.named(arguments["corpus"]),
        "lists": dict(msgspec.convert(arguments["words"], list[tuple[Lexeme, list[Sense]]])),
        "plan": Plan(**arguments["plan"]),
        "progress": step.progress,
    }


def _made(campaign: Campaign) -> Outcome:
    figures = {"items": campaign.size, "words": campaign.words.count()}
    return Outcome(figures, ("sample-words", campaign.name))
