"""Real files in every format, against the counts that were published with them."""

import re
from itertools import pairwise

import pytest

from induction.core.corpus.building import build_index
from tests.fixtures.texts import sentences_of

# File, format, tagset, sentences, tokens, occurrences.
SAMPLES = """
nerkor_fiction_tanarur_1.conllup        conllup   ud       201  2989  91
nerkor_legal_jrc_11.conllup             conllup   ud       123  3212  362
nerkor_news_newscrawl_1.conllup         conllup   ud       201  4760  292
nerkor_web_w1.conllup                   conllup   ud       35   515   37
nerkor_wikipedia_huwiki_200_7.conllup   conllup   ud       191  3036  199
ud_hu_szeged_dev_first300.conllu        conllu    ud       300  6984  575
ud_fr_gsd_dev_first200.conllu           conllu    ud       200  4793  155
ud_en_ewt_dev_first300.conllu           conllu    ud       300  5708  202
korkor_emtsv_globv_10.xtsv              emtsv     emmorph  11   243   25
korkor_coref_globv_27.xtsv              emtsv     ud       16   341   23
korkor_dep_huwiki_74.xtsv               emtsv     ud       27   547   57
emtsv_puzser.tsv                        emtsv     ud       2    29    1
mnsz2_humor_vframe.txt                  slash     humor    1000 8466  483
mnsz2_humor_nom_or_what.txt             slash     humor    1000 9317  629
slash_emmorph_nom_or_not.txt            slash     emmorph  100  2000  115
mnsz1_latin2.vert                       vertical  humor    20   416   29
noske_emagyardemo.vert                  vertical  ud       6    39    2
noske_susanne_en_first5docs.vert        vertical  claws    72   1634  57
regenykorpusz_HU15261.xml               tei       ud       731  8891  374
eltec_HU00879_excerpt.xml               tei       ud       196  3672  157
"""
ROWS = [line.split() for line in SAMPLES.strip().splitlines()]


@pytest.fixture(scope="module")
def sample(shared, tmp_path_factory):
    def build(name):
        language = re.search("_(en|fr)_", name)
        return build_index(
            [shared / "data/samples/corpus" / name],
            tmp_path_factory.mktemp("index"),
            language=language[1] if language else "hu",
            encoding="iso-8859-2" if "latin2" in name else "",
        )

    return build


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_counts(sample, row):
    name, format_, tagset, *counts = row
    index = sample(name)
    figures = index.figures
    assert (index.formats, index.tagsets) == ([format_], [tagset])
    assert [figures.sentences, figures.tokens, figures.occurrences] == list(map(int, counts))
    if "_fr_" not in name:
        for sentence in sentences_of(index):
            assert all(sentence.text[t.start : t.end] == t.form for t in sentence.tokens)


@pytest.mark.parametrize(
    ("name", "wanted", "pairs"),
    [
        ("nerkor_legal_jrc_11.conllup", "U", 272),
        ("ud_hu_szeged_dev_first300.conllu", "U", 458),
        ("regenykorpusz_HU15261.xml", "U", 379),
        ("slash_emmorph_nom_or_not.txt", "E", 114),
        ("mnsz2_humor_vframe.txt", "H", 401),
        ("mnsz2_humor_nom_or_what.txt", "H", 515),
        ("mnsz1_latin2.vert", "H1", 19),  # 17 in sentences, and 2 in a dateline
    ],
)
def test_tags_survive(sample, name, wanted, pairs):
    """The published pair counts follow narrower rules than ours, applied here to stored tags."""
    adjective, noun = {
        "U": (r"ADJ (?=.*Case=Nom)(?=.*Degree=Pos)(?!.*(VerbForm|NumType))", r"NOUN"),
        "E": (r"\[Adj\]\[Nom\]$", r"\[N\]"),
        "H": (r"MN\.NOM$", r"FN(\.|$)"),
        "H1": (r"A\.NOM$", r"N(\.|$)"),
    }[wanted]
    assert pairs == sum(
        bool(re.match(adjective, left.tag) and re.match(noun, right.tag))
        for sentence in sentences_of(sample(name))
        for left, right in pairwise(sentence.tokens)
    )


@pytest.mark.parametrize("name", [row[0] for row in ROWS if row[0].startswith("ud_")])
def test_text_is_the_treebanks_own(sample, shared, name):
    source = (shared / "data/samples/corpus" / name).read_text()
    texts = re.findall("^# text = (.*)", source, re.MULTILINE)
    rebuilt = [sentence.text for sentence in sentences_of(sample(name))]
    assert rebuilt == [text.replace("\xa0", " ") for text in texts]


def test_the_whole_corpus(shared, tmp_path):
    figures = build_index([shared / "data/corpus"], tmp_path).figures
    assert (figures.tokens, figures.sentences) == (5_955_257, 430_206)
    assert (figures.occurrences, figures.pair_types) == (283_558, 172_908)
