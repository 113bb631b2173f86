"""What became of a language model's suggestions for a lexical sample."""

from collections import Counter
from collections.abc import Iterator

from annotation.campaigns.models import Campaign
from annotation.senses.models import SampleSense, SampleWordQuestion
from induction.core.suggestions.uptake import Uptake, uptakes


def uptakes_in(campaign: Campaign) -> tuple[Uptake, ...]:
    return uptakes(_tallies(campaign))


def _tallies(campaign: Campaign) -> Iterator[tuple[str, Counter[str]]]:
    untaken: Counter[str] = Counter()
    answered = SampleWordQuestion.objects.filter(word__campaign=campaign).exclude(replied_at=None)
    for row in answered.defer("content"):
        untaken[row.model] += sum(sense.number is None for sense in row.suggestion)
    for sense in SampleSense.objects.filter(word__campaign=campaign):
        if sense.suggested and sense.is_offered:
            fields = dict(sense.suggested)
            model = fields.pop("model")
            untaken[model] -= 1
            is_unchanged = all(getattr(sense, name) == text for name, text in fields.items())
            yield model, Counter(["unchanged" if is_unchanged else "changed"])
    yield from ((model, Counter(discarded=count)) for model, count in untaken.items())
