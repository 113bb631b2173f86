"""The relations of nouns and verbs, in model-written sentences."""

import json
import random
import re

import pytest

from huwic_base.errors import BadFile, BadInput
from induction.core.corpus.building import build_index
from induction.core.corpus.collocates import RELATIONS, Collocate
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.inflection import inflection
from induction.core.corpus.languages import LANGUAGES
from induction.core.corpus.relations.building import build_relations
from induction.core.corpus.relations.finding import verb_tokens
from induction.core.corpus.relations.view import RelationIndex
from induction.core.corpus.spellings import Spellings
from tests.fixtures.corpora import DEMO
from tests.fixtures.texts import FORMATS, sentence, written_as

PLAIN = {
    **dict.fromkeys(["a", "az", "the", "le", "la"], "DET"),
    **dict.fromkeys([",", "."], "PUNCT"),
    "és": "CCONJ",
    **dict.fromkeys(["után", "in", "sur"], "ADP"),
}
TAGS = {
    "V": "VERB\t_\tNumber=Sing|Person=3|VerbForm=Fin",
    "V1": "VERB\t_\tNumber=Sing|Person=1|VerbForm=Fin",
    "Cau": "VERB\t_\tNumber=Sing|Person=3|VerbForm=Fin|Voice=Cau",
    "Inf": "VERB\t_\tVerbForm=Inf",
    "Conv": "ADV\t_\tVerbForm=Conv",
    "A": "ADJ\t_\tCase=Nom|Degree=Pos",
    "Poss": "NOUN\t_\tCase=Nom|Person[psor]=3",
}


def conllu(*sentences):
    """Each token is a form, or form/lemma/tag, and in a parsed sentence then /head/label.

    A tag that is not in `TAGS` is a noun's case. A bare form is an adverb, unless it is in `PLAIN`.
    """

    def row(number, token):
        form, lemma, tag, head, label = [*token.split("/"), "", "", "", ""][:5]
        plain = f"{PLAIN.get(form.lower(), 'ADV')}\t_\t_"
        cells = TAGS.get(tag, f"NOUN\t_\tCase={tag}") if tag else plain
        return f"{number}\t{form}\t{lemma or form}\t{cells}\t{head or '_'}\t{label or '_'}\t_\t_\n"

    # A corpus has to have an adjective.
    rows = (enumerate(text.split(), 1) for text in (*sentences, "szép/szép/A"))
    return "".join("".join(row(*each) for each in tokens) + "\n" for tokens in rows)


def relations(index, pos):
    return build_relations(index, pos, index.folder.with_name(pos))


def all_usages(view):
    return list(view.usages_at(range(view.figures.occurrences)).values())


def phrases(index, pos):
    return {f"{usage.adjective} {usage.noun}" for usage in all_usages(relations(index, pos))}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a fiú/fiú/Nom vág/vág/V kenyeret/kenyér/Acc", "vág subject:fiú, vág object:kenyér"),
        ("ágyra/ágy/Sub ül/ül/V ebéd/ebéd/Nom után", "ül argument.sbl:ágy, ül argument.után:ebéd"),
        ("kést/kés/Acc fog/fog/V és fát/fa/Acc vág/vág/V", "fog object:kés, vág object:fa"),
        ("a fiú/fiú/Nom fog/fog/V fát/fa/Acc vágni/vág/Inf", "vág subject:fiú, vág object:fa"),
        ("a ház/ház/Nom ablaka/ablak/Poss csillog/csillog/V", "csillog subject:ablak"),
        ("a kertben/kert/Ine játszó/játszó/A fiú/fiú/Nom sír/sír/V", "sír subject:fiú"),
        ("fát/fa/Acc vágva/vág/Conv ül/ül/V a padon/pad/Sup", "ül argument.sup:pad"),
        ("katona/katona/Nom maradok/marad/V1", ""),
        ("este/este/Nom olvas/olvas/V", ""),
        ("boltba/bolt/Ill megy/megy/V enni/eszik/Inf", ""),
        ("a kertben/kert/Ine van/van/V", ""),
        ("látja/lát/V Farkast/farkas/Acc", ""),
        ("látja/lát/V a kutyust/_/Acc", ""),
        ("fát/fa/Acc vágat/vág/Cau", ""),
    ],
)
def test_cases_within_a_clause(indexed, text, expected):
    assert phrases(indexed(conllu(text)), "VERB") == set(filter(None, expected.split(", ")))


@pytest.mark.parametrize("owner", ["ház/ház/Nom", "háznak/ház/Dat a"])
def test_a_noun_has_each_of_its_relations(indexed, owner):
    text = f"olyan/olyan/A {owner} kis/kis/A ablaka/ablak/Poss csillog/csillog/V"
    assert phrases(indexed(conllu(text)), "NOUN") == {
        "ablak adjective:kis",
        "ablak possessor:ház",
        "ablak subject_of:csillog",
        "ház possessor_of:ablak",
    }


@pytest.mark.parametrize(
    ("text", "verb", "preverb"),
    [
        ("tűnik/tűnik/V fel", "feltűnik", "fel"),
        ("tűnik/tűnik/V most föl", "feltűnik", "föl"),
        ("fel sem tűnik/tűnik/V", "feltűnik", "fel"),
        ("fel kell/kell/V tűnnie/tűnik/Inf", "feltűnik", "fel"),
        ("kezd/kezd/V el tűnni/tűnik/Inf", "tűnik", None),
        ("tűnik/feltűnik/V fel", "feltűnik", "fel"),
        ("feltűnik/fel+tűnik/V", "feltűnik", None),
        ("föltűnik/föltűnik/V", "feltűnik", None),
        ("tűnik/tűnik/V , fel", "tűnik", None),
        ("megy/megy/V haza", "hazamegy", "haza"),
        ("tűnik/tűnik/V haza", "tűnik", None),
        ("tűnik/tűnik/V fel el", None, None),
    ],
)
def test_a_separated_preverb_belongs_to_its_verb(indexed, text, verb, preverb):
    index = indexed(conllu(f"ködben/köd/Ine {text}", "hazamegy/hazamegy/V", "tűnik/tűnik/V"))
    usages = all_usages(relations(index, "VERB"))
    found = [(u.adjective, u.preverb_token and u.preverb_token.form) for u in usages]
    assert found == ([(verb, preverb)] if verb else [])
    assert phrases(index, "NOUN") == ({f"köd argument_of.ine:{verb}"} if verb else set())


def test_a_joined_form_corrects_the_lemma_of_a_separated_one(indexed):
    index = indexed(conllu("könyv/könyv/Nom jelent/jelent/V meg", "megjelent/megjelenik/V"))
    assert phrases(index, "VERB") == {"megjelenik subject:könyv"}


def test_a_verb_that_only_begins_like_an_old_preverb_keeps_its_lemma(indexed):
    text = conllu("fiú/fiú/Nom lép/lép/V be", "belép/belép/V", "belep/belep/V", "belep/belep/V")
    assert phrases(indexed(text), "VERB") == {"belép subject:fiú"}


def test_tokens_of_verbs_with_their_preverbs(indexed):
    index = indexed(conllu("tűnik/tűnik/V fel", "tűnik/tűnik/V", "feltűnik/feltűnik/V"))
    found = verb_tokens(index, ["feltűnik", "tűnik", "fut"])
    assert [[each.tolist() for each in own] for own in found] == [
        [[0, 3], [1, -1]],
        [[2], [-1]],
        [[], []],
    ]


IN_EVERY_TAGSET = sentence("""
    A a DET _ [/Det|Art.Def] DET Tf
    ház ház NOUN Case=Nom [/N][Nom] FN.NOM Nc-sn
    ura úr NOUN Case=Nom|Person[psor]=3 [/N][Poss.3Sg][Nom] FN.PSe3.NOM Nc-sn---s3
    fel fel ADV _ [/Prev] IK Rp
    akarja akar VERB Person=3|VerbForm=Fin [/V][Prs.Def.3Sg] IGE.Te3 Vmip3s---y
    tenni tesz VERB VerbForm=Inf [/V][Inf] IGE.INF Vmn
    a a DET _ [/Det|Art.Def] DET Tf
    nehéz nehéz ADJ Case=Nom [/Adj][Nom] MN.NOM Afp-sn
    ládát láda NOUN Case=Acc [/N][Acc] FN.ACC Nc-sa
    polcra polc NOUN Case=Sbl [/N][Subl] FN.SUB Nc-ss
""")


@pytest.mark.parametrize(
    ("format_", "tagset"),
    [*((each, "emmorph") for each in FORMATS), ("slash", "humor"), ("vertical", "msd")],
)
def test_every_format_and_tagset_gives_the_same(indexed, format_, tagset):
    assert phrases(indexed(written_as(format_, [IN_EVERY_TAGSET], tagset)), "NOUN") == {
        "ház possessor_of:úr",
        "úr possessor:ház",
        "úr subject_of:feltesz",
        "láda adjective:nehéz",
        "láda object_of:feltesz",
        "polc argument_of.sbl:feltesz",
    }


@pytest.mark.parametrize("tagset", ["ud", "emmorph", "humor", "msd", "penn", "claws", ""])
def test_any_tag_has_an_inflection(tagset):
    assert {inflection(tagset, tag).case for tag in ["", "_", "V", "N", "[", "|", "?=="]} == {""}


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "en",
            "the/the/DT bus/bus/NN driver/driver/NN opened/open/VBD his/his/PRP$ old/old/JJ "
            "door/door/NN ,/,/, a/a/DT girl/girl/NN 's/'s/POS dog/dog/NN was/be/VBD "
            "sleeping/sleep/VBG in/in/IN the/the/DT sun/sun/NN",
            "driver subject_of:open, door object_of:open, door adjective:old, dog possessor:girl, "
            "girl possessor_of:dog, sun argument_of.in:sleep",
        ),
        (
            "fr",
            conllu("la fille/fille/Nom ouvre/ouvrir/V la porte/porte/Nom verte/vert/A"),
            "fille subject_of:ouvrir, porte object_of:ouvrir, porte adjective:vert",
        ),
    ],
)
def test_word_order(indexed, language, text, expected):
    assert phrases(indexed(text, language=language), "NOUN") == set(expected.split(", "))


@pytest.mark.parametrize(
    "parsed",
    [
        "fiú/fiú/Nom/5/nsubj ,///1/punct ebéd/ebéd/Nom/5/obl után///3/case tűnik/tűnik/V/0/root "
        ",///5/punct fel///5/compound:preverb",
        "fiú/fiú/Nom/5/SUBJ ,///1/PUNCT ebéd/ebéd/Nom/4/ATT után///5/TLOCY tűnik/tűnik/V/0/ROOT "
        ",///5/PUNCT fel///5/PREVERB",
    ],
)
def test_dependencies_reach_across_commas_and_other_sentences_go_by_case(indexed, parsed):
    index = indexed(conllu(parsed, "fát/fa/Acc vág/vág/V"))
    assert phrases(index, "VERB") == {
        "feltűnik subject:fiú",
        "feltűnik argument.után:ebéd",
        "vág object:fa",
    }


@pytest.mark.parametrize("head", ["3", "99", "70000", "-1", "x"])
def test_a_head_outside_its_sentence_is_unknown(indexed, head):
    parsed = f"fát/fa/Acc/{head}/obj most///1/advmod"
    assert phrases(indexed(conllu(parsed, "vág/vág/V/0/root")), "VERB") == set()


def test_a_corpus_without_dependencies_stores_none(indexed):
    assert not list(indexed(conllu("fát/fa/Acc vág/vág/V")).folder.rglob("heads.npy"))


def test_spellings_of_words_and_of_collocates(indexed):
    index = indexed(
        conllu(
            "arczot/arcz/Acc ir/ir/V",
            "arcot/arc/Acc ír/ír/V",
            "orcát/orca/Acc ír/ír/V",
            "kort/kor/Acc ír/ír/V",
            "kórt/kór/Acc ír/ír/V",
        )
    )
    view = relations(index, "VERB")
    joined = view.joined(Spellings("hu", {"orca": "arc"}))
    assert joined.pairs.nouns_of("ír", ["object:arc"]) == {
        "object:arc": 3,
        "object:kor": 1,
        "object:kór": 1,
    }
    lines = joined.concordance("ír", "object:arc")
    assert [usage.noun_token.form for usage in lines] == ["arczot", "arcot", "orcát"]
    assert joined.adjective_freq(["ír"]) == {"ír": 5}
    assert view.counts().with_spellings_joined("hu").pairs.toarray().tolist() == [[2, 1, 1, 1]]


@pytest.mark.parametrize("pos", ["NOUN", "VERB"])
def test_counts_locations_and_usages_agree_however_the_corpus_is_cut(tmp_path, pos):
    whole = relations(build_index([DEMO], tmp_path / "a" / "index"), pos)
    view = relations(build_index([DEMO], tmp_path / "b" / "index", shard_bytes=20_000), pos)
    assert view.shard_count > whole.shard_count
    assert all_usages(view) == all_usages(whole)

    counts = view.counts()
    assert counts.pairs.sum(axis=0).tolist() == counts.noun_freq.tolist()
    for word in random.Random(1).sample(counts.adjectives, 30):
        wanted = {(word, noun): count for noun, count in view.pairs.nouns_of(word).items()}
        for phrase, locations in view.usage_locations(wanted, per_pair=1000).items():
            usages = view.usages_at(each.number for each in locations).values()
            assert len(usages) == wanted[phrase]
            for usage, location in zip(usages, locations, strict=True):
                assert (usage.adjective, usage.noun) == phrase
                assert (usage.adjective_index, usage.adjective_token.pos) == (location.place, pos)
                assert usage.noun_token.pos == Collocate.parse(usage.noun).pos
        tokens = view.tokens_at(view.usage_numbers(word)).tolist()
        assert tokens == sorted(tokens)


def test_a_corpus_without_verbs_has_empty_tables(indexed):
    view = relations(indexed(conllu()), "VERB")
    assert view.counts().pairs.shape == (0, 0)
    assert view.joined().concordance("fut") == []


def test_refusals(indexed, tmp_path):
    index, other = indexed(conllu("fát/fa/Acc vág/vág/V")), indexed(conllu())
    with pytest.raises(BadInput, match="not for “ADV”"):
        relations(index, "ADV")
    with pytest.raises(BadFile, match="no relations"):
        RelationIndex(index.folder, tmp_path)
    tables = relations(index, "VERB").tables
    with pytest.raises(BadFile, match="another corpus"):
        RelationIndex(other.folder, tables)
    (tables / "relations.json").write_text(json.dumps({"version": 99}))
    with pytest.raises(BadFile, match="newer version"):
        RelationIndex(index.folder, tables)


@pytest.mark.parametrize("text", ["kés", "12:30", "object:", "object:a:b", "argument.után:ebéd"])
def test_a_collocate_is_written_as_it_was_read(text):
    assert str(Collocate.parse(text)) == text


def test_every_profile_names_known_relations():
    for language in LANGUAGES.values():
        assert {relation.name for relation in language.grammar.relations} <= set(RELATIONS)


@pytest.mark.parametrize(
    ("name", "language", "least"),
    [
        ("ud_hu_szeged_dev_first300", "hu", 0.92),
        ("ud_en_ewt_dev_first300", "en", 0.87),
        ("ud_fr_gsd_dev_first200", "fr", 0.9),
    ],
)
def test_rules_agree_with_treebanks(indexed, shared, name, language, least):
    parsed = (shared / f"data/samples/corpus/{name}.conllu").read_text()
    unparsed = re.sub(r"(?m)^((?:[^\t\n]*\t){6})[^\t]*\t[^\t]*", r"\1_\t_", parsed)
    right, found = (
        set(all_usages(relations(indexed(text, language=language), "NOUN")))
        for text in (parsed, unparsed)
    )
    assert len(found & right) >= least * len(found) > 250


def test_an_index_of_version_1_has_relations_too(indexed):
    folder = indexed(conllu("fát/fa/Acc vág/vág/V")).folder
    manifest, summary = folder / "index.json", folder / "shards/0/shard.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"version": 1}))
    summary.write_text(summary.read_text().replace(',"labels":[]', ""))
    assert "labels" not in json.loads(summary.read_text())
    assert phrases(CorpusIndex(folder), "VERB") == {"vág object:fa"}
