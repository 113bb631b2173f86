"""Model-written files with the habits of well-known corpora and taggers."""

import gzip
from string import ascii_lowercase

import pytest

from huwic_base.errors import BadFile
from induction.core.corpus.building import build_index, build_part, plan_parts
from induction.core.corpus.formats.conll import CONLLU
from induction.core.corpus.layout import CorpusLayout
from induction.core.corpus.options import ReadingOptions
from tests.fixtures.texts import SENTENCES, TEXTS, Recorder, sentences_of, written_as

PAIRS = {"erős": {"kávé": 2, "szél": 1}}
PLAIN = "Case=Nom|Degree=Pos|Number=Sing"


def table(text):
    """Lines parted by ";", with cells parted by spaces."""
    return text.replace(" ", "\t").replace(";", "\n") + "\n"


def in_order(row, around="{}\n"):
    """`SENTENCES`, with the cells that `row` names."""

    def line(number, word):
        spaced = word.feats.replace("|", " ").replace("_", "-")
        cells = {"n": number, "zero": number - 1, "lower": word.form.lower(), "spaced": spaced}
        return table(row).format(**word._asdict(), **cells)

    lines = ("".join(line(*each) for each in enumerate(words, 1)) for words in SENTENCES)
    return "".join(map(around.format, lines))


def texts_of(index):
    return [sentence.text for sentence in sentences_of(index)]


def tei(body):
    words = {"ADJ": f'pos="Afp" msd="UPosTag=ADJ|{PLAIN}"', "NOUN": 'pos="Nc" msd="UPosTag=NOUN"'}
    return f"<TEI><text>{body.format(**words)}</text></TEI>"


@pytest.mark.parametrize(
    ("row", "around"),
    [
        ("{form} {msd} {lemma}", "<s>\n{}</s>\n"),
        ("{form} {humor} {lemma}-x {lower}", "<sentence n='1'>\n{}</sentence>\n"),
        ("{form} {form} {lemma} {upos} {spaced} t{n} det - DET -", "<s>\n{}</s>\n"),
        ("{form} {lemma} {upos} {emmorph} {feats}", "{}\n"),
        ("{n} {form} {lemma}-n {msd} 0 dep", "<s>\n{}</s>\n"),
        ("{n} {form} {lemma} {upos} {feats} 0 ROOT", "{}\n"),
        ("{n} {form} {lemma} {upos} _ {feats} 0 ROOT", "{}\n"),
        ("{n} {form} {lemma} {upos} _ {feats} _ _ _ _ B-ORG more", "{}\n"),
        ("{zero} {form} {lemma} {upos} _ {feats} _ _ _ _", "{}\n"),
        ("7.{n} {form} {lemma} {upos} _ {feats} _ _ _ _", "{}\n"),
        ("{n} {form} {lemma} {lemma} {upos} {upos} {feats} {feats} 0 0 ATT ATT _ _", "{}\n"),
        ("{n} {form} _ {lemma} _ {upos} _ {feats} _ 0 _ ATT _ _", "{}\n"),
    ],
)
def test_columns_are_recognised_in_any_order(indexed, row, around):
    index = indexed(in_order(row, around))
    assert (texts_of(index), index.pair_counts(["erős"])) == (TEXTS, PAIRS)
    assert index.adjective_freq(["gyenge"]) == {"gyenge": 0}


@pytest.mark.parametrize("columns", ["", "form,tag,lemma", "word,tag,lempos"])
def test_a_lempos_loses_its_suffix(indexed, columns):
    text = table("<s>;Dark JJ dark-j;x-rays NNS x-ray-n;. SENT .-x;</s>").replace("-n", "-n ")
    index = indexed(text, language="en", columns=columns)
    assert index.pair_counts(["dark"]) == {"dark": {"x-ray": 1}}


def test_ambiguous_columns_come_with_a_proposal_that_works(indexed):
    text = in_order("{form} {msd} {lemma} {lemma}2")
    with pytest.raises(BadFile, match=r"^text: .*columns 3, 4\. .* as form,tag,lemma$"):
        indexed(text)
    assert indexed(text, columns="form,tag,lemma").pair_counts(["erős"]) == PAIRS


def test_an_msd_code_may_be_spelt_out(indexed):
    rows = [
        "1 Jobb jó jó A A {0}c|Num=s|Cas=n {0}c|Num=s|Cas=n 3 3 ATT ATT _ _",
        "2 édes édes édes A A {0}p|Num=s|Cas=n|NumP=none _ 3 3 ATT ATT _ _",
        "3 bort bor bor N N SubPOS=c|Num=s|Cas=a _ 0 0 OBJ OBJ Y bor A0",
        "4 ! ! ! ! ! _ _ 0 0 PUNCT PUNCT _ _",
    ]
    index = indexed(table(";".join(rows)).format("SubPOS=f|Deg="))
    [sentence] = sentences_of(index)
    assert [token.tag for token in sentence.tokens] == ["Afc-sn", "Afp-sn", "Nc-sa", "!"]
    assert index.figures.adjectives == 1


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_blank_lines_outrank_full_stops(indexed, line_end):
    text = table('" " ";Jó jó Afp-sn;bor bor Nc-sn;! ! !;" " ";Péter Péter Np-sn;. . .;')
    index = indexed((text * 3).replace("\n", line_end), shard_bytes=50)
    assert texts_of(index) == ['"Jó bor!" Péter.'] * 3


def test_a_stray_blank_line_makes_no_endless_sentence(indexed):
    text = table("Jó jó Afp-sn;bor bor Nc-sn;. . .") * 100
    assert indexed(f"{text}\n{text}").figures.sentences == 200


def test_tokens_outside_sentences_are_kept(indexed):
    heading = table("<head>;Új új Afp-sn;rovat rovat Nc-sn;</head>")
    index = indexed(heading + written_as("vertical", tagset="msd") + table("Vége vég Nc-sn"))
    assert texts_of(index) == ["Új rovat", *TEXTS, "Vége"]


@pytest.mark.parametrize("format_", ["vertical", "conllu", "slash"])
def test_rows_cannot_hide_behind_other_line_ends(indexed, format_):
    text = written_as(format_)
    first_hidden = text.count("\n") + 1
    with pytest.raises(BadFile, match=f"^text, line {first_hidden}: lines end in a carriage"):
        indexed(text + text.replace("\n", "\r"))


def test_a_carriage_return_in_a_comment_is_harmless(indexed):
    assert texts_of(indexed("# sent_id = 1\n# note = a\rb\n" + written_as("conllu"))) == TEXTS


@pytest.mark.parametrize("odd", ["_\tB-ORG", "_\t\tremark"])
def test_a_cell_after_the_last_column_is_passed_over(indexed, odd):
    text = in_order("{n} {form} {lemma} {upos} _ {feats} _ _ _ _").replace("_\n", f"{odd}\n", 2)
    assert texts_of(indexed(text)) == TEXTS


@pytest.mark.parametrize(
    "row",
    [
        f"2 na gyon nagyon ADJ _ {PLAIN} _ _ _ _",
        "2 jobb jó ADJ _  Degree=Cmp _ _ _ _",
        "2 ma ma ADV _ _ _ _ _ _3 is is ADV _ _ _ _ _ _",
    ],
)
def test_a_row_with_shifted_cells_or_a_second_word_is_refused(indexed, row):
    sound = "1 Ma ma ADV _ _ _ _ _ _;"
    with pytest.raises(BadFile, match=r"^text, line 4: expected 10 columns"):
        indexed(table(sound * 3 + row))


def test_a_malformed_feature_that_nothing_reads_is_passed_over(indexed):
    index = indexed(table(f"Jó jó ADJ {PLAIN}|Typo;bor bor NOUN Foreign:Yes;van van VERB x"))
    assert index.pair_counts(["jó"]) == {"jó": {"bor": 1}}


@pytest.mark.parametrize("features", ["Case=Nom|Cmp", "Degree=Pos|Case:Acc", "Afc-sn"])
def test_a_malformed_feature_that_would_decide_is_refused(indexed, features):
    with pytest.raises(BadFile, match=r"^text, line 2: the feature .* has no “=”"):
        indexed(table(f"Jó jó ADJ {PLAIN};jobb jó ADJ {features}"))


def test_values_that_nothing_uses_refuse_nothing(indexed):
    text = table(
        f"id form lemma upostag feats;#N/A Ma ma ADV odd;_2 jó jó ADJ {PLAIN}; bor bor NOUN -"
    )
    assert texts_of(indexed(text)) == ["Ma jó bor"]


@pytest.mark.parametrize(("space", "shard_bytes"), [("\n", 999), ("\n\n", 1), (" ", 999)])
def test_white_space_is_no_token(indexed, space, shard_bytes):
    text = (
        f"# text = Jó{space}bor\n"
        f"1\tJó\tjó\tADJ\t_\t{PLAIN}\t3\tamod\t_\tSpaceAfter=No\n"
        f"2\t{space}\t{space}\tSPACE\t_SP\t_\t1\tdep\t_\tSpaceAfter=No\n"
        "3\tbor\tbor\tNOUN\t_\t_\t0\troot\t_\t_\n\n"
    )
    index = indexed(gzip.compress(text.encode() * 3), shard_bytes=shard_bytes)
    assert (texts_of(index), index.figures.occurrences) == (["Jó bor"] * 3, 3)
    columns = ("id", "form", "lemma", "upos", "-", "feats", "head", "deprel", "-", "misc")
    batch = CONLLU.parse(text.encode(), CorpusLayout("conllu", "ud", columns, parsed=True))
    assert batch.without_spaces().dependencies.heads.tolist() == [1, 0]
    line = text.count("\n") + 1
    with pytest.raises(BadFile, match=f"^text, line {line}: expected 10"):
        indexed(text + "1\tcut\n")


def test_a_participle_is_not_its_verb(indexed):
    rows = f"Sült sül ADJ {PLAIN}|VerbForm=PartPast;futók futó ADJ {PLAIN}|VerbForm=PartPres"
    index = indexed(table(f"{rows};író ír ADJ Case=Nom|VerbForm=PartPres"))
    assert sorted(index.counts().adjectives) == ["futó", "sült", "író"]


def test_a_rare_verb_lemma_among_participles_is_taken_at_its_word(indexed):
    words = [f"{letter}{other}ó" for letter in ascii_lowercase for other in "abcde"]
    rows = [f"{word} {word}" for word in words] + ["sült sül", "futót futó"]
    index = indexed(table(";".join(f"{row} ADJ Case=Nom|VerbForm=Part" for row in rows)))
    assert set(index.counts().adjectives).difference(words) == {"sül", "futó"}


@pytest.mark.parametrize("comma", ["<c>,</c><c> </c>", ", ", "<hi>,</hi>"])
def test_tei_punctuation_parts_words_however_it_is_marked(indexed, comma):
    words = f"<w {{ADJ}}>Zöld</w>{comma}<w {{NOUN}}>fa</w><gap><desc>zaj</desc></gap>"
    index = indexed(tei(f"<speaker>Elnök</speaker><p><s>{words} nincs</s></p>"))
    assert (texts_of(index), index.figures.occurrences) == (["Zöld, fa nincs"], 0)


def test_tei_segments_of_sentences_are_paragraphs(indexed):
    sentence = "<s><w {ADJ}>Zöld</w> <seg><w {NOUN}>fa</w></seg></s>"
    index = indexed(tei(f"<u><seg>{sentence * 2}</seg><seg>{sentence}</seg></u><u>{sentence}</u>"))
    assert (index.paragraph_starts("text"), index.tagsets) == ([True, False, True, True], ["ud"])


def test_the_log_counts_the_words_of_notes(tmp_path):
    (file := tmp_path / "a.xml").write_text(tei("<w {ADJ}>jó</w><note><w>a</w><w>b</w></note>"))
    [part] = plan_parts([file], ReadingOptions())
    build_part(part, tmp_path / "part", progress=(progress := Recorder()))
    assert progress.lines == ["Words left out of a.xml, in its header, notes and variants: 2."]


def test_an_encoding_may_not_garble_the_files_beside_it(tmp_path):
    (folder := tmp_path / "files").mkdir()
    plain = table("<s>;nagy nagy Afp-sn;fa fa Nc-sn;</s>")
    text = written_as("vertical", SENTENCES[:2], "msd")
    (folder / "ascii").write_text(plain)
    (folder / "old").write_text(text, "iso-8859-2")
    assert build_index([folder], tmp_path / "index", encoding="latin2").figures.occurrences == 3
    for new in (text.encode(), text.encode() + text.encode("iso-8859-2")):
        (folder / "new").write_bytes(plain.encode() * 40_000 + new)
        with pytest.raises(BadFile, match=r"^new, line 160003: this is UTF-8, .* ISO8859-2"):
            build_index([folder], tmp_path / "refused", encoding="latin2")
