import random
from statistics import mean

import numpy as np
import pytest

from annotation.core.pairs.words import SenseToPair, WordToPair
from induction.core.corpus.collocates import Collocate
from induction.core.corpus.relations.building import build_relations
from tests.annotation.core.pairs.test_drawing import draw, space_of

CASES = ("Acc", "Ine", "Sub")
OBSERVED = {
    "relation": lambda usage: Collocate.parse(usage.noun).relation,
    "form": lambda usage: usage.text[usage.start : usage.end],
}


@pytest.mark.parametrize("seed", range(3))
def test_grammar_tells_no_label_though_senses_lean_to_a_relation_and_a_case(tagged_index, seed):
    rng, text, words, collocates = random.Random(seed), [], [], set()

    def usage(word, collocate, case):
        lemma, filler = (
            collocate.lemma,
            " ".join(f"szó{rng.random()}"[:12].replace(".", "") for _ in range(4)),
        )
        noun = f"{word}{case.lower()}/NOUN/{word}/Case={case}"
        if collocate.relation == "adjective":
            return f"Ma {lemma}/ADJ {noun} , {filler} van/VERB/van/VerbForm=Fin ."
        return f"Ma {noun} {lemma}/VERB/{lemma}/VerbForm=Fin|Person=1 {filler} ."

    for word in (f"ház{letter}" for letter in "abcdefghijklmnopqrst"):
        senses = []
        for sense, usual, verbs in (("x", "Ine", 2), ("y", "Sub", 12)):
            own = [
                Collocate("object_of" if place < verbs else "adjective", f"{sense}ol{letter}")
                for place, letter in enumerate("abcdefghijklmnop")
            ]
            for each in own:
                cases = [usual] * 3 + rng.sample(CASES, 2)
                text += [
                    usage(word, each, case if each.relation == "adjective" else "Acc").replace(
                        "Ma ", "Ma " + "már " * place
                    )
                    for place, case in enumerate(cases)
                ]
            senses.append(SenseToPair(sense, [word], list(map(str, own))))
            collocates.update(senses[-1].collocates)
        words.append(WordToPair(word, senses))
    index = tagged_index(text=text)
    view = build_relations(index, "NOUN", index.folder.with_name("nouns"))
    vectors = np.random.default_rng(seed).normal(size=(len(collocates), 40))
    space = space_of(dict(zip(sorted(collocates), vectors, strict=True)))

    items, _yields = draw(
        words, view, space, difficulty="hard", per_adjective=6, different_percent=50
    )

    assert len(items) == 120
    assert {item.pos for item in items} == {"NOUN"}
    for observed in OBSERVED.values():
        same, different = (
            mean(len(set(map(observed, i.usages))) == 1 for i in items if i.presupposed == label)
            for label in ("same", "different")
        )
        assert same == pytest.approx(different, abs=0.05)
