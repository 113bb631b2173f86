"""Draws each word's usages: uniformly, and on request further ones spread over its classes."""

import random
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from msgspec.structs import replace

from annotation.core.campaigns.items import UsageDraft
from annotation.core.senses.plan import SamplePlan
from annotation.core.senses.sample import Lexeme, SampledUsage, WordWithUsages, as_id
from annotation.core.senses.spreading import spread_over
from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from huwic_base.words import word_key
from induction.core.corpus.collocates import VERB
from induction.core.corpus.folder import keep_open
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.relations.finding import verb_tokens
from induction.core.corpus.relations.tokens import NOWHERE, Places
from induction.core.corpus.sentences import TokenInContext
from induction.core.corpus.spellings import Spellings
from induction.core.corpus.usages import CorpusToken

if TYPE_CHECKING:
    from induction.core.classes.single_words import ClassedWord

CONTENT_WORDS = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})


class _Occurrences(NamedTuple):
    """A word's tokens in corpus order, and the token of each one's separated preverb, if any."""

    tokens: Places
    preverbs: Mapping[int, int] = {}


def draw(
    index: CorpusIndex,
    corpus: str,
    lexemes: Sequence[Lexeme],
    plan: SamplePlan,
    progress: Progress = SILENT,
    classed: Mapping[Lexeme, "ClassedWord"] | None = None,
    joins_preverbs: bool = True,
    spellings: Spellings | None = None,
) -> Iterator[WordWithUsages]:
    """Each word with its usages, drawn from the index of the corpus named `corpus`.

    A word's usages depend on the corpus and the plan, and not on the other words. The random ones
    are the same with or without `plan.spread`, which needs the words' classes in `classed`.
    Without `spellings`, each spelling is a word by itself.
    """
    found = _find(index, lexemes, joins_preverbs, spellings, progress)
    if absent := [str(lexeme) for lexeme in lexemes if not len(found[lexeme].tokens)]:
        message = _("{corpus} has no usage of {words}. Check the lemma and its part of speech.")
        message = message.format(corpus=corpus, words=", ".join(absent))
        raise BadInput(" ".join([message, *_spelling_hints(index, absent)]), field="words")

    progress.stage(_("Drawing usages"), len(lexemes))
    keep_open([index])
    for lexeme in lexemes:
        tokens, preverbs = found[lexeme]
        rng = random.Random(f"{plan.seed} {lexeme}")
        drawn = _at_random(lexeme, tokens, plan, rng, progress)
        spread = []
        if plan.spread:
            classes = classed[lexeme].class_tokens if classed else []
            available = set(tokens.tolist()).difference(drawn)
            turns = spread_over((own.tolist() for own in classes), available, rng)
            spread = list(islice(turns, plan.spread))
            _check_spread(lexeme, len(spread), len(drawn), plan, progress)

        overlaps = drawn | dict.fromkeys(spread)
        passages, name = index.passages(list(overlaps)), as_id(str(lexeme))
        usages = []
        for number, (token, overlap) in enumerate(overlaps.items(), 1):
            usage_id = f"{_as_xml_name(name)}.{number:04}"
            to_preverb = preverbs.get(token, token) - token
            usage = _usage(usage_id, passages[token], to_preverb, corpus, overlap)
            usages.append(replace(usage, is_spread=token not in drawn))
        if spread:  # An annotator must not be able to tell them by their place.
            rng.shuffle(usages)
            usages.sort(key=lambda usage: (None, 1, 0).index(usage.overlap))
        yield WordWithUsages(lexeme, name, usages=usages, frequency=len(tokens))
        progress.advance()


def _find(
    index: CorpusIndex,
    lexemes: Sequence[Lexeme],
    joins_preverbs: bool,
    spellings: Spellings | None,
    progress: Progress,
) -> dict[Lexeme, _Occurrences]:
    found = {}
    if verbs := [each for each in lexemes if joins_preverbs and each.pos == VERB]:
        progress.stage(_("Finding the words"), index.figures.tokens)
        key = spellings.key if spellings else str
        located = verb_tokens(index, [verb.lemma for verb in verbs], progress, key)
        for verb, (tokens, preverbs) in zip(verbs, located, strict=True):
            apart = preverbs != NOWHERE
            pairs = zip(tokens[apart].tolist(), preverbs[apart].tolist(), strict=True)
            found[verb] = _Occurrences(tokens, dict(pairs))
    if others := [each for each in lexemes if each not in found]:
        progress.stage(_("Finding the words"), index.figures.tokens)
        spelt = _as_spelt(index, others, spellings)
        lemmas = sorted(set().union(*spelt.values()))
        tokens_of = dict(zip(lemmas, index.tokens_of(lemmas, progress), strict=True))
        for lexeme, own in spelt.items():
            found[lexeme] = _Occurrences(np.sort(np.concatenate([tokens_of[each] for each in own])))
    return found


def _as_spelt(
    index: CorpusIndex, lexemes: Sequence[Lexeme], spellings: Spellings | None
) -> dict[Lexeme, set[Lexeme]]:
    """Each word, and the other spellings that the corpus has of it."""
    spelt = {lexeme: {lexeme} for lexeme in lexemes}
    if spellings:
        for pos in {lexeme.pos for lexeme in lexemes}:
            words = [lexeme.lemma for lexeme in lexemes if lexeme.pos == pos]
            for word, lemmas in index.lemma_spellings(pos, words, spellings).items():
                spelt[Lexeme(word, pos)].update(Lexeme(lemma, pos) for lemma in lemmas)
    return spelt


def _spelling_hints(index: CorpusIndex, words: Sequence[str]) -> Iterator[str]:
    for variant, usual in index.language.grammar.preverb_spellings.items():
        if any(word.startswith(variant) and word.endswith(".v") for word in words):
            yield _("Write the preverb “{variant}” as “{usual}”.").format(
                variant=variant, usual=usual
            )


def _at_random(
    lexeme: Lexeme, tokens: Places, plan: SamplePlan, rng: random.Random, progress: Progress
) -> dict[int, int | None]:
    """The drawn tokens, each with its overlap."""
    overlaps = plan.overlaps()
    if len(tokens) < len(overlaps):
        message = _("{word} has only {count:,} usages, and all were taken.")
        progress.log(message.format(word=lexeme, count=len(tokens)))
    drawn = tokens[rng.sample(range(len(tokens)), min(len(tokens), len(overlaps)))].tolist()
    return dict(zip(drawn, overlaps, strict=False))


def _check_spread(
    lexeme: Lexeme, spread: int, at_random: int, plan: SamplePlan, progress: Progress
) -> None:
    if not spread + at_random:
        message = _("{word} has too few collocates for classes. Draw its usages at random.")
        raise BadInput(message.format(word=lexeme), field="spread")
    if spread < plan.spread:
        message = _("The classes of {word} gave only {count:,} further usages.")
        progress.log(message.format(word=lexeme, count=spread))


def _usage(
    name: str, passage: TokenInContext, to_preverb: int, corpus: str, overlap: int | None
) -> SampledUsage:
    before, sentence, place, after, around = passage
    preverb = sentence.tokens[place + to_preverb] if to_preverb else None
    target, (document, number) = sentence.tokens[place], sentence.address
    left = [*(token for each in before for token in each.tokens), *sentence.tokens[:place]]
    right = [*sentence.tokens[place + 1 :], *(token for each in after for token in each.tokens)]
    context = UsageDraft(
        sentence.text,
        target.start,
        target.end,
        before=around.before,
        after=around.after,
        tokens=tuple(token[1:] for token in sentence.tokens),
        corpus=corpus,
        source=sentence.source,
        document=document,
        sentence_number=number,
        preverb_start=preverb.start if preverb else None,
        preverb_end=preverb.end if preverb else None,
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
