"""Draws each word's usages uniformly, so that its senses keep the shares that they have in text."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence

from annotation.core.campaigns.items import UsageDraft
from annotation.core.senses.plan import SamplePlan
from annotation.core.senses.sample import Lexeme, SampledUsage, WordWithUsages, as_id
from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from huwic_base.words import word_key
from induction.core.corpus.folder import keep_open
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.sentences import Passage
from induction.core.corpus.usages import CorpusToken

CONTENT_WORDS = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})


def draw(
    index: CorpusIndex,
    corpus: str,
    lexemes: Sequence[Lexeme],
    plan: SamplePlan,
    progress: Progress = SILENT,
) -> Iterator[WordWithUsages]:
    """Each word with its usages, drawn from the index of the corpus named `corpus`.

    A word's usages depend on the corpus and the plan, and not on the other words.
    """
    progress.stage(_("Finding the words"), index.figures.tokens)
    found = dict(zip(lexemes, index.tokens_of(lexemes, progress), strict=True))
    if absent := [str(lexeme) for lexeme, tokens in found.items() if not len(tokens)]:
        message = _("{corpus} has no usage of {words}. Check the lemma and its part of speech.")
        raise BadInput(message.format(corpus=corpus, words=", ".join(absent)), field="words")

    progress.stage(_("Drawing usages"), len(lexemes))
    keep_open([index])
    overlaps = plan.overlaps()
    for lexeme, tokens in found.items():
        if len(tokens) < len(overlaps):
            message = _("{word} has only {count:,} usages, and all were taken.")
            progress.log(message.format(word=lexeme, count=len(tokens)))
        rng = random.Random(f"{plan.seed} {lexeme}")
        drawn = tokens[rng.sample(range(len(tokens)), min(len(tokens), len(overlaps)))].tolist()
        passages, name = index.passages(drawn), as_id(str(lexeme))
        usages = [
            _usage(f"{_as_xml_name(name)}.{number:04}", passages[token], corpus, overlap)
            for number, (token, overlap) in enumerate(zip(drawn, overlaps, strict=False), 1)
        ]
        yield WordWithUsages(lexeme, name, usages=usages, frequency=len(tokens))
        progress.advance()


def _usage(name: str, passage: Passage, corpus: str, overlap: int | None) -> SampledUsage:
    before, sentence, place, after = passage
    target, (document, number) = sentence.tokens[place], sentence.address
    left = [*(token for each in before for token in each.tokens), *sentence.tokens[:place]]
    right = [*sentence.tokens[place + 1 :], *(token for each in after for token in each.tokens)]
    context = UsageDraft(
        sentence.text,
        target.start,
        target.end,
        before=" ".join(each.text for each in before),
        after=" ".join(each.text for each in after),
        tokens=tuple(token[1:] for token in sentence.tokens),
        corpus=corpus,
        source=sentence.source,
        document=document,
        sentence_number=number,
    )
    return SampledUsage(
        name,
        context,
        overlap=overlap,
        lemmas=(_content_lemmas(left), _content_lemmas(right)),
        attributes={"docsrc": f"{document}#{number}"},
    )


def _as_xml_name(text: str) -> str:
    """Senseval's DTD wants the id of each <instance> to be an XML name.

    >>> _as_xml_name("jár.v"), _as_xml_name("20%-os.a")
    ('jár.v', '_20_x25_-os.a')
    """
    name = re.sub(r"[^\w.-]", lambda sign: f"_x{ord(sign[0]):X}_", text)
    return name if name[0].isalpha() else f"_{name}"


def _content_lemmas(tokens: Iterable[CorpusToken]) -> list[str]:
    return [
        word_key(token.lemma) if token.pos in CONTENT_WORDS else ""
        for token in tokens
        if token.pos != "PUNCT"
    ]
