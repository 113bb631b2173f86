import io
import zipfile

import openpyxl
import pytest

from huwic_base.errors import BadFile, TooLarge
from huwic_base.files import workbooks
from huwic_base.files.sheets import Sheet, write_csv
from huwic_base.files.tables import TableFile
from huwic_base.files.text import decode
from huwic_base.files.xlsx import write_xlsx

AWKWARD = ["erős, gyönyörű", 'a "szó"', "=1+1", "- Igen.", "'=x", "007", "két\nsor", "#N/A"]


def written(write, what):
    out = io.BytesIO()
    write(what, out)
    return out.getvalue()


def words(data, **options):
    return [row["word"] for row in TableFile(data, "t").rows(["word", "the note"], **options)]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_text_as_people_save_it(separator, encoding):
    text = "Szavak\r\n\r\nThe_Note/ WORD \r\nelső/erős\r\n/\r\n/gyönyörű\r\n"
    assert words(text.replace("/", separator).encode(encoding)) == ["erős", "gyönyörű"]


def test_a_code_fence_is_no_row():
    fenced = b'```csv\nword,the note\nnagy,"a\n```\nb"\n```\n\n'
    assert words(fenced) == ["nagy"]
    with pytest.raises(BadFile, match="line 6: a Markdown code fence"):
        words(fenced + b"That is all.")


def test_cells_stay_text_in_both_formats():
    sheet = Sheet("Words", ["word", "the note"], [[word, 1] for word in AWKWARD])
    as_csv, as_xlsx = written(write_csv, sheet), written(write_xlsx, [sheet])
    assert words(as_csv) == words(as_xlsx) == AWKWARD
    assert as_csv.startswith(b"\xef\xbb\xbf")
    assert b"\n'=1+1," in as_csv
    assert {cell.data_type for cell in openpyxl.load_workbook(io.BytesIO(as_xlsx)).active["A"]} == {
        "s"
    }


def test_excels_escapes_are_read_and_text_that_looks_like_one_is_kept():
    workbook = openpyxl.Workbook()
    for row in (["word", "the note"], ["két_x000D_\nsor"], ["a_x000B_b_x0000_c"]):
        workbook.active.append(row)
    assert words(written(openpyxl.Workbook.save, workbook)) == ["két\r\nsor", "a b c"]

    texts = ["_x000D_", "_x0041_x0042_", "_x005F_"]
    ours = written(write_xlsx, [Sheet("a", ["word", "the note"], [[text] for text in texts])])
    assert words(ours) == texts


def test_a_workbook_holds_no_time_of_writing():
    with zipfile.ZipFile(io.BytesIO(written(write_xlsx, [Sheet("a", ["b"], [])]))) as archive:
        assert {part.date_time[0] for part in archive.infolist()} == {1980}


def test_the_table_is_found_on_a_later_sheet_and_numbers_become_text():
    sheets = [Sheet("Cover", ["Hello"], []), Sheet("Data", ["word", "the note"], [[3.0], [2.5]])]
    assert words(written(write_xlsx, sheets)) == ["3", "2.5"]


def test_quotation_marks_can_be_ordinary():
    assert words(b'word\tthe note\n"Igen\tx\nnem"\ty\n', quoted=False) == ['"Igen', 'nem"']


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"a,b\n1,2\n", "no header row has the columns word, the note"),
        (b"word,the note,Word\n", "line 1: two columns"),
        (b"word,the note\n\na,b,c\n", "line 3: 3 cells under 2 headings"),
        (b'word,the note\na,"b\nc,d\n', "line 2: .*quotation mark"),
        (b"PK\x03\x04cut short", "not a whole XLSX"),
        (bytes(range(256)), "neither text nor XLSX"),
    ],
)
def test_a_bad_file_is_explained(data, cause):
    with pytest.raises(BadFile, match=cause):
        words(data)


def test_limits(monkeypatch):
    with pytest.raises(TooLarge, match="32767"):
        written(write_xlsx, [Sheet("a", ["b"], [["x" * 40_000]])])
    workbook = written(write_xlsx, [Sheet("a", ["b"], [])])
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(TooLarge):
        TableFile(workbook, "t")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("text", ["óránként", "ütközött.\nkár,", "kár,\nújság", "1,Éva\n1,Ödön"])
def test_a_few_words_of_unicode_are_decoded_as_they_were_saved(text, encoding):
    assert decode(text.encode(encoding), "words.txt", "hu") == text


@pytest.mark.parametrize(
    ("language", "code_page", "text"),
    [
        ("hu", "cp1250", "word;sense\nerős;izmos\nsűrű;tömör"),
        ("fr-ca", "cp1252", "word;sense\nmère;celle qui a un enfant à élever"),
        ("ru", "cp1251", "word;sense\nключ;родник в лесу"),
    ],
)
def test_the_language_tells_the_code_page(language, code_page, text):
    assert decode(text.encode(code_page), "t.csv", language) == text
    with pytest.raises(BadFile, match="Save it as UTF-8"):
        decode(text.encode(code_page), "t.csv", "ja")


def test_utf_8_with_a_line_in_a_code_page_is_refused():
    data = "word,the note\nkemény,a sharp and hard thing\ntág,a wide and open place\n".encode()
    with pytest.raises(BadFile, match="line 4: the file mixes encodings"):
        words(data + "szűk,a narrow street\n".encode("cp1250"))


@pytest.mark.parametrize("last_row", ["\nkemény,hard", "\nsűrű köd,kemény"])
def test_a_code_page_with_a_cell_in_utf_8_is_refused(last_row):
    text = "word,the note\nszűk,egy keskeny utca\nerős,izmos ember\nsötét,fekete ég" + last_row
    with pytest.raises(BadFile, match="line 2: the file mixes encodings"):
        words(text.encode("cp1250").replace("kemény".encode("cp1250"), "kemény".encode()))


def test_letters_of_a_code_page_may_happen_to_be_utf_8():
    text = "word;note\nkávé;Azt mondta a pincérnek, hogy „kellene egy kávé…” és leült az asztalhoz."
    assert decode(text.encode("cp1250"), "t.csv", "hu") == text


def test_a_word_that_is_also_a_heading_is_no_repeated_header():
    assert words(b"word,the note\nword\nbank\n") == ["word", "bank"]


def test_files_joined_end_to_end():
    assert words("\ufeffword,the note\nép,1\n".encode() * 2) == ["ép", "ép"]


@pytest.mark.parametrize(
    "saved",
    [
        'word\tthe note\n"a ""jó"" bor"\tx\n',
        '"word"\t"the note"\n"a ""jó"" bor"\t1\n',
        'word;the note\n"a ""jó"" bor";x\n',
    ],
)
def test_a_format_without_quoting_that_a_spreadsheet_has_saved(saved):
    assert words(saved.encode(), quoted=False) == ['a "jó" bor']


def test_a_sentence_in_quotation_marks_keeps_them():
    assert words(b'word\tthe note\n"Igen."\tx\n', quoted=False) == ['"Igen."']
