from functools import partial

import msgspec

from annotation.campaigns.models import Campaign
from annotation.core.senses.plan import SamplePlan
from annotation.core.senses.sample import Lexeme, ListedSense
from annotation.core.senses.sense_table import left_out_warning
from annotation.senses.models import SampleWord
from annotation.senses.selectors.plain_words import word_of
from annotation.senses.selectors.results import words_to_score
from annotation.senses.services.drawing import DrawRequest, add_words, draw_sample
from annotation.senses.services.imports import import_sample
from annotation.senses.services.proposals import classed_words
from huwic_base.jobs.kinds import JobKind, Json, Outcome, Output, Step
from induction.corpus.models import Corpus
from induction.review.models import Inventory
from induction.vectors.models import Vectors


class DrawSample(JobKind):
    name = "draw_sample"
    makes = Campaign

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        return _made(draw_sample(step.arguments["name"], _wanted(step), step.progress))


class AddWords(JobKind):
    name = "add_words"

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        add_words(campaign := _campaign(step), _wanted(step), step.progress)
        return _made(campaign)


class ImportSample(JobKind):
    name = "import_sample"
    makes = Campaign

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        return _made(import_sample(**step.arguments, progress=step.progress))


class Baselines(JobKind):
    name = "baselines"

    def plan(self, step: Step) -> list[Json]:
        return [{"word": word.pk} for word in words_to_score(_campaign(step))]

    def work(self, step: Step, part: Json) -> Json:
        from annotation.core.senses.baselines import score_word

        word = word_of(SampleWord.objects.get(pk=part["word"]))
        return msgspec.structs.asdict(score_word(word))

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        campaign = _campaign(step)
        campaign.evaluations.create(scores=[output.result for output in outputs])
        return Outcome({"words": len(outputs)}, ("sample-baselines", campaign))


def _campaign(step: Step) -> Campaign:
    return Campaign.objects.named(step.arguments["campaign"])


def _wanted(step: Step) -> DrawRequest:
    arguments = step.arguments
    if left_out := arguments.get("left_out"):
        step.progress.log(left_out_warning(left_out))
    corpus = Corpus.objects.named(arguments["corpus"])
    vectors = Vectors.objects.named(arguments["vectors"]) if "vectors" in arguments else None
    return DrawRequest(
        corpus,
        dict(msgspec.convert(arguments["words"], list[tuple[Lexeme, list[ListedSense]]])),
        SamplePlan(**arguments["plan"]),
        Inventory.objects.named(arguments["inventory"]) if "inventory" in arguments else None,
        partial(classed_words, step, corpus, vectors),
    )


def _made(campaign: Campaign) -> Outcome:
    figures = {"items": campaign.size, "words": campaign.words.count()}
    return Outcome(figures, ("sample-words", campaign))
