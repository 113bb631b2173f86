"""Finds the nouns or the verbs of a corpus, shard by shard, with their collocates."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple, TypeVar

import numpy as np
import polars as pl

from huwic_base.progress import SILENT, Progress
from induction.core.corpus.collocates import ADJECTIVE, CASE_ENDINGS, RELATIONS, VERB
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.relations.clauses import Clauses
from induction.core.corpus.relations.grammar import Links, Relation
from induction.core.corpus.relations.preverbs import (
    MAX_DISTANCE,
    JoinedLemmas,
    joined_lemmas,
)
from induction.core.corpus.relations.tokens import NOWHERE, Mask, Places
from induction.core.corpus.relations.verb_lexicon import VerbLexicon
from induction.core.corpus.shard import Shard
from induction.core.corpus.threads import map_in_threads
from induction.core.corpus.word_classes import WordClass, word_class_of

_Found = TypeVar("_Found")

OFFSETS = ("collocate_offsets", "preverb_offsets")


@dataclass(frozen=True)
class AnalysedShard:
    """A shard with its clauses and lemmas worked out."""

    text: Clauses
    lemmas: JoinedLemmas
    first_token: int
    is_pronoun: Callable[[str], bool]
    """Tells the adjectives, such as "olyan", that say nothing of their noun."""

    @cached_property
    def is_word(self) -> Mask:
        """The tokens that can be a word or a collocate."""
        is_word = self.text.is_word & ~self.lemmas.is_doubtful
        is_word[self.lemmas.preverb] = False  # "létre" in "jött létre" may be tagged as a noun
        return is_word

    @cached_property
    def is_verb(self) -> Mask:
        """The verbs whose lemma is certain. Unlike `is_word`, it holds for auxiliaries too."""
        return self.text.tagged(VERB) & ~self.lemmas.is_doubtful

    def verb_counts(self) -> pl.DataFrame:
        """The `count` of each `lemma` among the tokens of `is_verb`."""
        lemmas = self.lemmas.keys.filter(self.is_verb).rename("lemma")
        return lemmas.value_counts().cast({"count": pl.Int64})

    def word_counts(self, pos: str) -> pl.DataFrame:
        """For each lemma: its `tokens` as a word, and how many `inner` ones are `capitalised`."""
        text, is_word = self.text, self.is_word
        places = np.flatnonzero(text.tagged(pos) & (is_word | text.is_name))
        inner = text.is_inner[places]
        counts = {
            "key": self.lemmas.keys.gather(places),
            "tokens": is_word[places],
            "inner": inner,
            "capitalised": inner & text.is_capitalised[places],
        }
        return pl.DataFrame(counts).group_by("key").agg(pl.all().sum().cast(pl.Int64))

    def usages(self, parts_of_speech: Collection[str]) -> dict[str, pl.DataFrame]:
        """The word (`adjective`), collocate (`noun`), `token` and `OFFSETS` of each usage."""
        found: dict[str, list[pl.DataFrame]] = {pos: [] for pos in parts_of_speech}
        for relation in self.text.grammar.relations:
            name, inverse = relation.name, f"{relation.name}_of"
            pos_of = {n: RELATIONS[n].word_pos for n in (name, inverse) if n in RELATIONS}
            wanted = [each for each in pos_of if pos_of[each] in found]
            for links in self._links(relation) if wanted else ():
                heads, dependents, markers = self._linked(name, links)
                ends = {name: (heads, dependents), inverse: (dependents, heads)}
                for each in wanted:
                    found[pos_of[each]].append(self._usages(each + markers, *ends[each]))
        # Two collocates of one token may be the same word, which is one usage.
        return {
            pos: pl.concat(tables)
            .unique(["token", "noun"], keep="first", maintain_order=True)
            .sort("token", maintain_order=True)
            for pos, tables in found.items()
        }

    def every_usage(self, pos: str) -> pl.DataFrame:
        """Like `usages`, with a row for each token of a word. Its collocate is the empty string."""
        places = np.flatnonzero(self.text.tagged(pos) & self.is_word)
        return self._table(places, pl.repeat("", len(places), eager=True), places)

    def _links(self, relation: Relation) -> Iterator[Links]:
        """What each of the relation's two rules finds in the sentences that it is for."""
        is_parsed = self.text.is_parsed
        for rule, applies in ((relation.rule, ~is_parsed), (relation.parsed_rule, is_parsed)):
            if applies.any():
                links = rule(self.text)
                yield links._replace(is_dependent=links.is_dependent & applies)

    def _linked(self, name: str, links: Links) -> tuple[Places, Places, pl.Series]:
        """The heads and dependents that are words of the right kind, and how each is marked."""
        text, is_word, kind = self.text, self.is_word, RELATIONS[name]
        is_linked = links.is_dependent & is_word & text.tagged(kind.collocate_pos)
        is_linked &= (is_word & text.tagged(kind.word_pos))[links.head]
        dependents = np.flatnonzero(is_linked & (abs(links.head - text.place) <= MAX_DISTANCE))
        markers = pl.repeat("", len(dependents), eager=True)
        is_telling = np.ones(len(dependents), bool)
        if links.adposition is not None:
            markers = self._markers(dependents, links.adposition[dependents])
            is_telling = markers.is_not_null().to_numpy()
        elif kind.collocate_pos == ADJECTIVE:
            keys = text.column("key", dependents)
            pronouns = list(filter(self.is_pronoun, keys.unique().to_list()))
            is_telling = ~keys.is_in(pronouns).to_numpy()
        dependents = dependents[is_telling]
        return links.head[dependents], dependents, markers.filter(is_telling)

    def _markers(self, arguments: Places, adpositions: Places) -> pl.Series:
        """A dot and each argument's adposition or else its case. Null if it has neither."""
        text = self.text
        cells = {"case": text.column("case", arguments), "word": text.column("key", adpositions)}
        case, word = pl.col("case"), pl.col("word")
        marker = (
            pl.when(pl.Series(adpositions == NOWHERE))
            .then(pl.when(case.is_in(list(CASE_ENDINGS))).then(case))
            .when(word.str.contains(r"^\p{L}+$"))
            .then(word)
        )
        return pl.DataFrame(cells).select("." + marker).to_series()

    def _usages(self, relations: pl.Series, words: Places, collocates: Places) -> pl.DataFrame:
        return self._table(words, relations + ":" + self.lemmas.keys.gather(collocates), collocates)

    def _table(self, words: Places, names: pl.Series, collocates: Places) -> pl.DataFrame:
        keys, preverbs = self.lemmas.keys, self.lemmas.preverb[words]
        offsets = collocates - words, np.where(preverbs == NOWHERE, 0, preverbs - words)
        return pl.DataFrame(
            {
                "adjective": keys.gather(words),
                "noun": names,
                "token": words + self.first_token,
                **{name: each.astype(np.int8) for name, each in zip(OFFSETS, offsets, strict=True)},
            }
        )


def in_each_shard(
    index: CorpusIndex, find: Callable[[AnalysedShard], _Found], progress: Progress = SILENT
) -> Iterator[_Found]:
    """What `find` gives for each shard, in order. A few are analysed at a time, in threads.

    Progress counts tokens.
    """
    language, lexicon = index.language, VerbLexicon(index, progress)
    is_pronoun = cache(lambda key: word_class_of(key, language.code) == WordClass.PRONOUN)

    def placed_shards() -> Iterator[tuple[Shard, int]]:
        first_token = 0
        for shard in index.shards():
            yield shard, first_token
            first_token += int(shard.starts[-1])

    def search(placed: tuple[Shard, int]) -> tuple[_Found, int]:
        shard, first_token = placed
        text = Clauses(shard, language)
        analysed = AnalysedShard(text, joined_lemmas(text, lexicon), first_token, is_pronoun)
        return find(analysed), int(shard.starts[-1])

    for found, tokens in map_in_threads(search, placed_shards()):
        yield found
        progress.advance(tokens)


class VerbTokens(NamedTuple):
    """The tokens of a verb in corpus order, and the token of each one's preverb, or else -1."""

    tokens: Places
    preverbs: Places


def verb_tokens(
    index: CorpusIndex,
    verbs: Sequence[str],
    progress: Progress = SILENT,
    key: Callable[[str], str] = str,
) -> list[VerbTokens]:
    """Like `CorpusIndex.tokens_of`, but "tűnik fel" is a token of "feltűnik", not of "tűnik".

    A token that may or may not have a preverb is left out. Auxiliaries are kept. Lemmas with
    the same `key` are one verb.
    """
    wanted = set(map(key, verbs))

    def find(shard: AnalysedShard) -> pl.DataFrame:
        keys, first, is_verb = shard.lemmas.keys, shard.first_token, shard.is_verb
        lemmas = [each for each in keys.filter(is_verb).unique() if key(each) in wanted]
        places = np.flatnonzero(keys.is_in(lemmas).to_numpy() & is_verb)
        preverbs = shard.lemmas.preverb[places]
        preverbs = shard.text.kept(preverbs + first, preverbs != NOWHERE)
        return pl.DataFrame({"key": keys[places], "token": places + first, "at": preverbs})

    table = pl.concat(in_each_shard(index, find, progress))
    key_of = {lemma: key(lemma) for lemma in table["key"].unique()}
    table = table.with_columns(pl.col("key").replace(key_of))
    own = (table.filter(key=key(verb)) for verb in verbs)
    return [VerbTokens(each["token"].to_numpy(), each["at"].to_numpy()) for each in own]
