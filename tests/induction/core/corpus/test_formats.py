import codecs
import csv
import io
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from huwic_base.errors import BadFile, BadInput
from induction.core.corpus import opening, streams
from induction.core.corpus.usages import Address, Context
from tests.fixtures.texts import FORMATS, SENTENCES, TEXTS, Word, sentences_of, written_as, zipped

every_format = pytest.mark.parametrize("format_", FORMATS)
DEBRIS = [b"", b"\xf5", *(bytes([byte]) for byte in b'\t\n\r /#<>"-'), b"\n1-9\t", b"</s>\n"]


def conllu(*rows):
    """Rows of ID FORM LEMMA UPOS FEATS MISC, split at commas; anything else as it is."""
    cells = (row.split(",") for row in rows)
    return "".join(
        ("{}\t{}\t{}\t{}\t_\t{}\t_\t_\t_\t{}".format(*row) if len(row) == 6 else row[0]) + "\n"
        for row in cells
    )


def tei(body):
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:id="d">{body}</TEI>'


@pytest.mark.parametrize(
    ("format_", "tagset"),
    [(format_, "emmorph") for format_ in FORMATS]
    + [(format_, tagset) for format_ in ("slash", "vertical") for tagset in ("humor", "msd")],
)
def test_one_text_gives_one_result(indexed, format_, tagset):
    index = indexed(written_as(format_, tagset=tagset))
    assert index.formats == [format_]
    assert [sentence.text for sentence in sentences_of(index)] == TEXTS
    assert index.adjective_freq(["erős", "gyenge", "hűvös"]) == {"erős": 3, "gyenge": 0, "hűvös": 1}
    assert index.pair_counts(["erős", "hűvös"]) == {"erős": {"kávé": 2, "szél": 1}, "hűvös": {}}


@every_format
def test_line_ends_and_byte_order_marks_change_nothing(indexed, format_):
    text = written_as(format_).encode()
    crlf = text.replace(b"\n", b"\r\n")
    expected = sentences_of(indexed(text))
    old_mac = text.replace(b"\n", b"\r")
    utf16 = old_mac.decode().encode("utf-16")
    for saved in (codecs.BOM_UTF8 + crlf, b"\n" + text.rstrip(), old_mac, utf16):
        assert sentences_of(indexed(saved)) == expected


def test_a_byte_order_mark_outranks_the_encoding_and_may_recur(indexed):
    index = indexed(written_as("slash").encode("utf-8-sig") * 2, encoding="iso-8859-2")
    assert [sentence.text for sentence in sentences_of(index)] == TEXTS * 2


@pytest.mark.parametrize(
    ("format_", "separator", "quoting", "title"),
    [
        ("emtsv", "\t", csv.QUOTE_ALL, "Korpusz\n\n"),
        ("emtsv", ";", csv.QUOTE_MINIMAL, "Korpusz\n"),
        ("conllu", ",", csv.QUOTE_MINIMAL, '# text = "Az", de\n'),
        ("vertical", "\t", csv.QUOTE_MINIMAL, '<doc n="1">\n'),
        ("slash", ",", csv.QUOTE_MINIMAL, ""),
    ],
)
def test_a_corpus_that_a_spreadsheet_has_saved(indexed, format_, separator, quoting, title):
    rows = [line.split("\t") for line in (title + written_as(format_)).splitlines()]
    width = max(map(len, rows))
    writer = csv.writer(saved := io.StringIO(), delimiter=separator, quoting=quoting)
    writer.writerows(row + [""] * (width - len(row)) for row in rows)
    assert sentences_of(indexed(saved.getvalue())) == sentences_of(indexed(written_as(format_)))


@every_format
def test_an_encoding_has_to_be_named(indexed, format_):
    text = written_as(format_, SENTENCES[:2])
    line = text[: text.index("ő")].count("\n") + 1
    with pytest.raises(BadFile, match=f"^text, line {line}: .*(UTF-8|encoding)"):
        indexed(text.encode("iso-8859-2"))
    for encoding in ("iso-8859-2", "utf-16-le"):
        assert sentences_of(indexed(text.encode(encoding), encoding=encoding))[0].text == TEXTS[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (written_as("conllu").encode("utf-16-le"), "line 1: .*in UTF-16"),
        (written_as("conllu").replace("teát", "te\0t"), "line 8: there is a NUL byte"),
        (written_as("slash") * 400 + "\0", "line 1201: there is a NUL byte"),
        ("Ez csak nyers szöveg.\n", "plain text.*Choose a tagger"),
        ("form\twsafter\nEz\t' '\n", "a form, a lemma and a tag are needed"),
        (written_as("slash") + "szép/szép ház/ház/FN\n", "line 4: “szép/szép” is not of the form"),
        (written_as("vertical") + "szép\n", "line 28: expected 3 columns .* found 1"),
        (conllu("1,a,a,DET,_,_", "2,b\tc,b,X,_,_"), "line 2: expected 10 columns .* found 11"),
        (conllu("1,a,a,DET,_,_", "2,,b,X,_,_"), "line 2: the word form is empty"),
        (
            conllu("# c", "1,a,a,DET,_,_", "2,jó,jó,ADJ,Case=Nom|Pos,_"),
            "line 3: .*“Pos” has no “=”",
        ),
        (written_as("conllup") + "# global.columns = LEMMA FORM UPOS\n", "line 26: the columns"),
        (written_as("tei").replace("Mood=Ind", "Mood=Ind|Plur"), "line 6: the feature “Plur”"),
        (written_as("tei")[:-20], "not well-formed XML"),
        (tei("<text><p>Nincs elemezve.</p></text>"), "no tagged words"),
        (tei("<div>" * 5000), "not well-formed XML"),
        ("", "no tagged words in text"),
        ("a\t[]\ta\t[/Det]\n" + written_as("emtsv"), "line 1: something stands above"),
        ("Cím\n\n" + written_as("emtsv") + "szép\n", "line 28: expected 4 columns"),
        (zipped({"[Content_Types].xml": "<a/>"}), "a workbook or a document"),
        ("a/a/DET " * 100_001, "line 1: a sentence of more than 100,000 tokens"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_bad_files_name_place_and_cause(indexed, tmp_path, content, cause):
    with pytest.raises(BadInput, match=cause):
        indexed(content)
    assert [path.name for path in (tmp_path / "0").iterdir()] == ["text"]


def test_a_tagset_that_finds_no_adjective_lists_the_tags(indexed):
    with pytest.raises(BadInput, match=r"No adjective .* in text\. .* tags are: MN\.NOM, WPUNCT"):
        indexed(written_as("slash", tagset="humor"), tagset="emmorph")


def test_ranges_and_empty_nodes_are_not_words(indexed):
    text = conllu(
        "# text = 10 000 du, vin rouge",
        "1,10 000,10 000,NUM,_,_",
        "2-3,du,_,_,_,SpaceAfter=No",
        "2,de,de,ADP,_,_",
        "3,le,le,DET,_,_",
        "4,:,:,PUNCT,_,_",
        "4.1,est,être,AUX,_,_",
        "5,vins,vin,NOUN,Number=Plur,_",
        "6,rouges,rouge,ADJ,Number=Plur,_",
    )
    index = indexed(text, language="fr")
    [usage] = index.concordance("rouge", "vin")
    sentence = usage.sentence
    assert (index.figures.tokens, sentence.text) == (6, "10 000 du: vins rouges")
    written = [sentence.text[token.start : token.end] for token in sentence.tokens]
    assert written == ["10 000", "du", "du", ":", "vins", "rouges"]
    assert (usage.noun_token.form, usage.adjective_token.form) == ("vins", "rouges")


@every_format
def test_awkward_tokens_survive(indexed, format_):
    forms = ['"', "#", "<", "null", "/", "km/h", "#címke", "_", "<s>", "form"]
    words = [Word(form, form, "X", "_", "[/X]", "", "") for form in forms]
    index = indexed(written_as(format_, [*SENTENCES, words]).rstrip())
    last = sentences_of(index)[-1].tokens
    assert [token.form for token in last] == [token.lemma for token in last] == forms


def test_decomposed_accents_give_the_same_lemma(indexed):
    text = conllu("1,Ero\u030bs,Ero\u030bs,ADJ,_,_", "2,szél,_,NOUN,_,_")
    [usage] = indexed(text).concordance("erős", "szél")
    assert (usage.adjective, usage.adjective_token.end) == ("erős", 5)


def test_humor_lemmas_are_cleaned(indexed):
    text = "szikrázó/szikrázik/IGE._OKEP.NOM tempó/tempó|tempo/FN.NOM|FN.NOM A_&amp;_B/x/TULN.NOM"
    [usage] = indexed(text).concordance("szikrázó", "tempó")
    assert usage.sentence.text == "szikrázó tempó A & B"


def test_emtsv_files_joined_end_to_end(indexed):
    text = 'form\twsafter\tlemma\txpostag\nJó\t""\tjó\t[/Adj][Nom]\n""""\t"\\n\\n"\t""""\t[Punct]\n'
    index = indexed(text + text)
    assert [sentence.text for sentence in sentences_of(index)] == ['Jó"', 'Jó"']
    assert index.contexts([Address("text", 2)]) == [Context("", "")]


def test_vertical_columns_can_be_named(indexed):
    text = "Jó\t1\tMN.NOM\tjó\nborok\t2\tFN.PL.NOM\tbor\n"
    assert indexed(text, columns="word, -, tag, lemma").pair_counts(["jó"]) == {"jó": {"bor": 1}}


def test_vertical_without_sentence_tags(indexed):
    tokens = '<doc id="a&amp;b">|<p>|Good JJ|<g/>|. YF|<g/>|" YIR|Mr NNS|. YF|x NN|<p>|End NN'
    text = tokens.replace("|", "\n").replace(" JJ", "\t-\tJJ")
    for tag in ("YF", "YIR", "NNS", "NN"):
        text = text.replace(f" {tag}", f"\t-\t{tag}")
    texts = [sentence.text for sentence in indexed(text, language="en").document("a&b")]
    assert texts == ['Good."', "Mr . x", "End"]


def test_tei_leaves_out_what_is_not_text(indexed):
    text = tei("""
        <teiHeader><p><s><w pos="NOUN">fejléc</w></s></p></teiHeader>
        <text><body><p><s>
          <w lemma="gyönyörű" pos="ADJ">gyö<hi>nyö</hi>rű<note>jegyzet</note></w>
          <note><s><w pos="NOUN">jegyzet</w></s></note>
          <choice><sic><w pos="X">házz</w></sic><corr><name><w pos="NOUN">h<lb break="no"/>
            áz</w></name></corr></choice>
          <pc join="left">!</pc>
        </s></p></body></text>""")
    [usage] = indexed(text).concordance("gyönyörű", "ház")
    assert (usage.sentence.text, usage.sentence.address) == ("gyönyörű ház!", ("d", 1))


@pytest.mark.parametrize("encoding", ["iso-8859-2", "utf-16"])
def test_tei_declares_its_own_encoding(indexed, encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?>' + written_as("tei", SENTENCES[:1])
    assert sentences_of(indexed(text.encode(encoding)))[0].text == TEXTS[0]


@pytest.mark.parametrize("chunk_bytes", [1, 7, 1 << 20])
def test_tei_markup_of_every_kind_however_it_is_cut(indexed, monkeypatch, chunk_bytes):
    monkeypatch.setattr(streams, "_CHUNK_BYTES", chunk_bytes)
    monkeypatch.setattr(opening, "HEAD_BYTES", 60)
    text = """<t:TEI xmlns:t="http://www.tei-c.org/ns/1.0"><t:text><?pi <w>?><t:s>
        <!-- <t:w pos="NOUN">megjegyzés</t:w> --><t:note n='>'/><t:w pos="X"/>
        <t:w lemma='>' pos="SYM"><![CDATA[<&>]]></t:w>
        <t:note><t:note>a</t:note><t:w pos="NOUN">jegyzet</t:w></t:note>
        <t:w
          pos = 'ADJ' lemma="er&#337;s">Er&#x151;s</t:w ><t:w pos="NOUN">A&amp;<!-- -->B</t:w>
        </t:s></t:text></t:TEI>"""
    [usage] = indexed(text, tagset="ud").concordance("erős", "a&b")
    assert usage.sentence.text == "<&> Erős A&B"


def test_tei_reads_no_other_file(indexed, tmp_path):
    (secret := tmp_path / "secret").write_text("titok")
    doctype = f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    with pytest.raises(BadFile, match="declares entities"):
        indexed(doctype + tei('<text><w pos="ADJ">&x;</w></text>'))


def test_a_large_tei_file_is_streamed_whole(indexed):
    head, _, rest = written_as("tei").partition("\n")
    paragraph = f"<div><p>{rest.removesuffix('</text></TEI>' + chr(10))}</p></div>"
    index = indexed(f"{head}{paragraph * 2000}</text></TEI>")
    assert [sentence.text for sentence in sentences_of(index)] == TEXTS * 2000
    contexts = index.contexts(Address("text", number) for number in range(2, 6000, 3))
    assert set(contexts) == {Context(TEXTS[0], TEXTS[2])}


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    format_=st.sampled_from(FORMATS),
    edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30), st.sampled_from(DEBRIS))),
)
def test_a_damaged_file_is_read_or_refused(indexed, format_, edits):
    text = written_as(format_).encode()
    for share, length, debris in edits:
        place = int(share * len(text))
        text = text[:place] + debris + text[place + length :]
    try:
        index = indexed(text)
    except BadInput:
        return
    assert sum(len(sentence.tokens) for sentence in sentences_of(index)) == index.figures.tokens
    for adjective, nouns in index.pair_counts(index.counts().adjectives).items():
        assert Counter(usage.noun for usage in index.concordance(adjective)) == nouns
