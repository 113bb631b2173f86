import csv

import pytest

from annotation.core.agreement.files import MAX_LABELS, read_judgments
from annotation.core.agreement.levels import Level
from annotation.core.agreement.measures import Agreement
from huwic_base.errors import BadFile

TABLE = "item,annotator,label\n"
DUREL = "identifier1\tidentifier2\tannotator\tjudgment\tcomment\tlemma\n"


def read(text, **options):
    return read_judgments(text.encode(), "answers.csv", **options)


def test_the_published_alphas_of_nordiachange(shared):
    folder = shared / "data/samples/judgments"
    with (folder / "stats_agreement_5words.csv").open(encoding="utf-8") as file:
        published = list(csv.DictReader(file, delimiter="\t"))
    assert len(published) == 5
    for word in published:
        data = (folder / word["data"].replace("ø", "oe") / "judgments.csv").read_bytes()
        agreement = Agreement(read_judgments(data, "judgments.csv"))
        assert agreement.overall.alpha.value == pytest.approx(float(word["kri_full"]))
        assert agreement.abstentions == int(word["judgment_0.0"])


def test_a_table_as_a_spreadsheet_saves_it():
    saved = "\ufeffPilot;;\r\n\r\nLabel;Item;Annotator\r\nSame;1;Ödön\r\n;;\r\n same. ;1.0;Bea\r\n"
    assert read(saved).table.equals(read(f"{TABLE}1,Ödön,same\n1,Bea,same\n").table)


def test_numbers_are_ordered_as_numbers_however_they_are_written():
    judgments = read(f'{TABLE}1,a,10\n1,b,2.0\n2,a,"2,0"\n2,b,0\n', level=Level.ORDINAL)
    assert judgments.scale == ("0", "2", "10")


@pytest.mark.parametrize(
    ("labels", "options", "scale"),
    [
        (["same", "bad", "undecided", "", "NA"], {}, ("same",)),
        (["good", "bad"], {}, ("bad", "good")),
        (["yes", "Skip"], {"abstentions": ["SKIP"]}, ("yes",)),
    ],
)
def test_what_counts_as_an_abstention(labels, options, scale):
    rows = "".join(f"{item},a,{label}\n" for item, label in enumerate(labels))
    assert read(TABLE + rows, **options).scale == scale


def test_ids_belong_to_their_lemma():
    judgments = read("item,annotator,label,lemma\n1,a,x,éles\n1,b,x,éles\n1,a,y,mély\n")
    assert len(Agreement(judgments).items) == 1


def test_durel_pairs_are_unordered_and_an_annotators_median_stands():
    rows = ["u\tv\ta\t1", "v\tu\ta\t3", "u\tv\ta\t0", "v\tu\tb\t2.0", "u\tv\tc\t0"]
    agreement = Agreement(read(DUREL + "\n".join(rows)))
    assert agreement.judgments.level == Level.ORDINAL
    assert (agreement.overall.observed.value, agreement.abstentions) == (1, 1)
    assert "earlier one: 2" in agreement.notes[0]


def test_a_median_between_two_degrees_is_an_abstention():
    judgments = read(f"{DUREL}u\tv\ta\t3\nu\tv\ta\t4\nu\tv\tb\t4\nu\tv\tc\t4\n")
    assert judgments.scale == ("1", "2", "3", "4")
    agreement = Agreement(judgments)
    assert (agreement.overall.observed.value, agreement.abstentions) == (1, 1)


def test_durel_knows_no_quoting():
    rows = 'u\tv\ta\t1\t"odd\tw\nu\tv\tb\t1\t"so" it is\tw\nu\tx\ta\t2\tsaid"\tw\n'
    assert read(DUREL + rows).table["label"].to_list() == ["1", "1", "2"]


def test_a_spreadsheet_may_have_quoted_a_durel_comment_of_two_lines():
    rows = 'u\tv\ta\t1\t"odd\r\nindeed"\tw\r\nu\tv\tb\t2\t\tw\r\n'
    assert read(DUREL + rows).table.select("label", "lemma").rows() == [("1", "w"), ("2", "w")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,who,what\n1,a,x\n", "no header row has the columns item, annotator, label, or"),
        (TABLE, "no judgments"),
        (f"{TABLE}1,,x\n", "line 2: the column “annotator” is empty"),
        (f"{TABLE}1,a,x\n1,a,x\n1,a,y\n", "line 4: a gave item 1 another label on line 2"),
        (f"{TABLE}1,a,low\n1,b,mid\n1,c,high\n", "“high” is not a number"),
        ("item,annotator,label,lemma\n1,a,x,éles\n1,b,x,\n", "line 3: some rows have a lemma"),
        (f"{TABLE}1,a,#REF!\n", "line 2: “#REF!” is the error of a formula"),
        (f"{TABLE}1.23457E+11,a,1\n", "line 2: .*only the first digits"),
        (f"{DUREL}u\tv\ta\t5\n", "line 2: “5” is not a judgment"),
        (TABLE + "".join(f"{n},a,{n}\n" for n in range(MAX_LABELS + 1)), "the right column"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_its_cause(text, message):
    with pytest.raises(BadFile, match=f"answers.csv.*{message}"):
        read(text, level=Level.ORDINAL)


@pytest.mark.parametrize("spelt", ["1200.0", "1200,00", "1\xa0200", "1.2E+03", "\uff11\uff1200"])
def test_an_id_as_spreadsheets_spell_numbers(spelt):
    assert read(f'{TABLE}1200,a,x\n"{spelt}",b,x\n').table["item"].n_unique() == 1


def test_ids_that_only_look_like_one_number_stay_apart():
    ids = ["1", "01", "1.1", "1.10", "1.000", "1000"]
    assert read(TABLE + "".join(f"{each},a,x\n" for each in ids)).table["item"].n_unique() == 6


def test_names_in_another_case_are_the_same_and_a_note_says_so():
    judgments = read("item,annotator,label,lemma\n1,Anna,x,Ép\n1,b,x,ép\n2,anna,x,ép\n3,anna,x,ép")
    assert set(judgments.table["annotator"]) == {"anna", "b"}
    assert set(judgments.table["lemma"]) == {"ép"}
    assert len(Agreement(judgments).items) == 1
    assert "anna = Anna" in judgments.notes[0]


def test_each_lemma_may_have_labels_of_its_own():
    rows = "".join(f"1,a,sense{n},word{n}\n" for n in range(MAX_LABELS + 1))
    assert len(read(f"item,annotator,label,lemma\n{rows}").scale) == MAX_LABELS + 1
