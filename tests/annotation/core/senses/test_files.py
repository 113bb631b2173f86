import pytest

from annotation.core.senses.keys import read_key, read_sense_map
from annotation.core.senses.sample import Lexeme, ListedSense
from annotation.core.senses.sense_table import read_senses
from annotation.core.senses.senseval_reading import read_sample
from huwic_base.errors import BadFile


def xml(context="A <head>line</head>.", doctype="", more=""):
    return (
        f'{doctype}<corpus lang="english">\n<lexelt item="line.n">\n'
        f'<instance id="1"><context>{context}</context></instance>{more}</lexelt></corpus>'
    )


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


def only_usage(path):
    return read_sample(path).words[0].usages[0].context


@pytest.mark.parametrize(
    "context",
    [
        "<s>One.</s><s>🙂 A\n <head> line </head>here.</s><s>Two.</s>",
        "One. 🙂 A <head>line</head>here. Two.",
        "\nOne.\n🙂 A <head>line</head> here. Two.\n",
    ],
)
def test_the_heads_sentence_stands_between_the_rest(write, context):
    usage = only_usage(write("a.xml", xml(context)))
    assert (usage.before, usage.text, usage.after) == ("One.", "🙂 A line here.", "Two.")
    assert usage.text[usage.start : usage.end] == "line"


def test_latin_1_is_read_as_windows_writes_it(write):
    text = '<?xml version="1.0" encoding="iso-8859-1"?>' + xml("é — <head>line</head>")
    assert only_usage(write("a.xml", text.encode("cp1252"))).text == "é — line"


@pytest.mark.parametrize("named", ["s.dtd", "/elsewhere/s.dtd", r"C:\data\s.dtd"])
def test_entities_come_from_the_dtd_beside_the_file(write, named):
    write("s.dtd", '<!ENTITY e "[e]">')
    text = xml("&e; <head>line</head>", f'<!DOCTYPE corpus SYSTEM "{named}">')
    assert only_usage(write("a.xml", text)).text == "[e] line"


@pytest.mark.parametrize(
    ("doctype", "cause"),
    [
        ('SYSTEM "../outer.dtd"', "Put the DTD that defines it beside the file"),
        ('SYSTEM "link.dtd"', "Put the DTD that defines it beside the file"),
        ('[<!ENTITY % p SYSTEM "{folder}/outer.dtd"> %p;]', "Entity 'e' not defined"),
        ('[<!ENTITY e SYSTEM "{folder}/outer.txt">]', "Only a DTD in its own folder"),
    ],
)
def test_nothing_is_read_from_outside_the_folder(write, tmp_path, doctype, cause):
    outer = write("outer.dtd", '<!ENTITY e "outside">')
    write("outer.txt", "outside")
    doctype = f"<!DOCTYPE corpus {doctype.format(folder=tmp_path)}>"
    path = write("inner/a.xml", xml("&e; <head>line</head>", doctype))
    (path.parent / "link.dtd").symlink_to(outer)
    with pytest.raises(BadFile, match=cause):
        read_sample(path)


def test_entities_that_multiply_are_refused(write):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    doctype = f'<!DOCTYPE corpus [<!ENTITY e0 "ha">{entities}]>'
    with pytest.raises(BadFile, match="entities multiply"):
        read_sample(write("a.xml", xml("&e10; <head>line</head>", doctype)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (xml("no head"), "a.xml, line 3: the instance “1” has no <context> with a word"),
        (xml(more='<instance id="1"/>'), "line 3: every <instance> needs an id of its own"),
        (xml()[:-5], "line 3: this is not well-formed XML"),
        ("", "not well-formed"),
        ("<TEI/>", "there is no <instance>"),
    ],
)
def test_faults_are_named_with_their_place(write, text, message):
    with pytest.raises(BadFile, match=message):
        read_sample(write("a.xml", text))


def test_a_key_may_omit_the_part_of_speech_and_give_several_answers(write):
    key = write("a.key", "\ufeffline 1\t P phone !! unsure\r\n\r\nline 2 cord\r\n")
    sense_map = write("a.map", "cord\nphone 2 wire 3 thing\n")
    word = read_sample(write("a.xml", xml()), key=key, sense_map=sense_map).words[0]
    assert (word.usages[0].senses, word.usages[0].sense) == (("P", "phone"), "phone")
    assert {sense.id: sense.coarse for sense in word.senses} == {"P": "", "phone": "thing"}


def test_wrong_keys_and_maps_are_refused(write):
    with pytest.raises(BadFile, match="Is it its key"):
        read_sample(write("a.xml", xml()), key=write("a.key", "bank 1 shore"))
    with pytest.raises(BadFile, match="line 2: expected a word"):
        read_key(write("b.key", "line 1 a\nline 2"))
    with pytest.raises(BadFile, match="line 1: expected a sense alone"):
        read_sense_map(write("a.map", "line 1.x phone"))


def test_a_sense_table_is_read_as_people_save_it():
    text = "Jelentések\r\nWord;Part of speech;Sense;Gloss\r\n"
    text += "Erős;ADJ;hot;of food\r\n;;strong\r\njár.v;;go"
    assert read_senses(text.encode("cp1250"), "t.csv") == {
        Lexeme("erős", "ADJ"): [ListedSense("hot", definition="of food"), ListedSense("strong")],
        Lexeme("jár", "VERB"): [ListedSense("go")],
    }


@pytest.mark.parametrize(
    ("rows", "message"),
    [("jár,go", "line 2: give the word"), ("jár.v,go\njár.v,Go", "line 3: jár.v has two senses")],
)
def test_a_faulty_sense_table_is_refused(rows, message):
    with pytest.raises(BadFile, match=message):
        read_senses(f"word,sense\n{rows}".encode(), "t.csv")


def test_ids_match_however_their_accents_are_stored(tmp_path):
    (tmp_path / "a.xml").write_text(
        '<corpus><lexelt item="ép.a"><instance id="e\u0301p.1">'
        "<context><head>ép</head></context></instance></lexelt></corpus>"
    )
    (tmp_path / "a.key").write_text('"ép.a"\t"ép.1"\t"ege\u0301sz"\r')
    [word] = read_sample(tmp_path / "a.xml", key=tmp_path / "a.key").words
    assert [(each.id, each.senses) for each in word.usages] == [("ép.1", ("egész",))]


def test_a_sense_map_saved_as_csv_is_not_taken_for_one_without_groups(tmp_path):
    (tmp_path / "map").write_text("cord;2;thing\n")
    with pytest.raises(BadFile, match="line 1: separate the fields with spaces"):
        read_sense_map(tmp_path / "map")


def test_a_sense_keeps_its_id_where_pandas_has_made_a_float_of_it():
    [senses] = read_senses(b"word,sense,id\nline.n,cord,38201.0\nline.n,new,\n", "a.csv").values()
    assert [sense.id for sense in senses] == ["38201", ""]


@pytest.mark.parametrize(
    ("lines", "senses"),
    [
        ("lyne lyne.2 cord", [(), ("cord",)]),
        (
            "line.n 1 cord/0.25 text/.75 queue/0\nline.n lyne.2 cord/1",
            [("cord", "text"), ("cord",)],
        ),
        ("bank 1 shore\nline lyne.2 cord", [(), ("cord",)]),
    ],
    ids=["another spelling", "weights", "another word's number"],
)
def test_an_instances_id_decides_and_a_weight_is_no_part_of_a_sense(write, lines, senses):
    more = '<instance id="lyne.2"><context>My <head>line</head>.</context></instance>'
    (word,) = read_sample(write("a.xml", xml(more=more)), key=write("a.key", lines)).words
    assert [usage.senses for usage in word.usages] == senses
    assert {sense.id for sense in word.senses} == {sense for own in senses for sense in own}
