import csv
import unicodedata

import openpyxl
import pytest

from annotation.campaigns.models import ItemUsage
from annotation.core.campaigns.items import ItemDraft, UsageDraft
from annotation.core.formats.reading import read_pairs
from annotation.core.formats.registry import FORMATS
from annotation.releases.models import Release
from huwic_base.errors import HuwicError
from tests.fixtures.campaigns import answer_all
from tests.fixtures.pairs import json_lines, settled_drafts

FILES = {
    "superglue": ["test.jsonl"],
    "jsonl": ["items.jsonl"],
    "wic": ["test.data.txt", "test.gold.txt"],
    "mclwic": ["test.hu-hu.data", "test.hu-hu.gold"],
    "hulu": ["test.json"],
    "durel": ["uses.csv", "instances.csv"],
    "xlsx": ["items.xlsx"],
}


def usage(marked):
    before, target, after = marked.split("|")
    return UsageDraft(before + target + after, len(before), len(before + target))


AWKWARD = [
    ItemDraft(lemma, (usage(first), usage(second)), final_label=label)
    for lemma, label, first, second in [
        ("szép", "same", "🙂 Ez egy |szép| ház.", unicodedata.normalize("NFD", "Ő |szép| nő.")),
        (
            "erős",
            "different",
            '- „Erős”, erős, 10 000 km/h: "|erős|" szél!',
            "=|Erős|, gyönyörű ű.",
        ),
    ]
]


@pytest.fixture
def awkward(campaign_of, release):
    made = release(campaign_of(AWKWARD), *FILES, split=(0, 0, 100))
    return {package.format: package.path for package in made.packages.all()}


def test_every_format_reads_back_unchanged(awkward):
    assert set(awkward) == set(FORMATS)
    for name, folder in awkward.items():
        read = {pair.lemma: pair for pair in read_pairs(*(folder / file for file in FILES[name]))}
        for written in AWKWARD:
            pair = read[written.lemma]
            assert pair.presupposed == written.final_label, name
            for got, wanted in zip(pair.usages, written.usages, strict=True):
                if name == "wic":  # which sets punctuation off, and counts tokens
                    assert parts(got, str.split) == parts(wanted, str.split)
                else:
                    assert parts(got, list) == parts(wanted, list), name


def parts(usage, split):
    cuts = usage.text[: usage.start], usage.text[usage.start : usage.end], usage.text[usage.end :]
    return ["".join(split(cut)) for cut in cuts]


def test_machine_formats_hold_literal_utf8_and_code_point_offsets(awkward):
    for name in FILES.keys() - {"xlsx"}:
        data = (awkward[name] / FILES[name][0]).read_bytes()
        assert not data.startswith(b"\xef\xbb\xbf")
        assert all(word.encode() in data for word in ("gyönyörű", "erős", "km/h")), name
    rows = {row["word"]: row for row in json_lines(awkward["superglue"] / "test.jsonl")}
    assert (rows["szép"]["start1"], rows["szép"]["end1"]) == (9, 13)
    assert (rows["szép"]["label"], rows["erős"]["label"]) == (1, 0)


def test_spreadsheet_cells_stay_text(awkward):
    sheet = openpyxl.load_workbook(awkward["xlsx"] / "items.xlsx").active
    kinds = {cell.value: cell.data_type for row in sheet for cell in row}
    assert [kinds[each.text] for each in AWKWARD[1].usages] == ["s", "s"]


@pytest.mark.parametrize("start", ["=", "- ", "@", '"', ' "', "'=", "'"])
def test_durel_cells_stay_text_and_offsets_right(open_campaign, anna, bela, release, start):
    campaign = open_campaign(2)
    for annotator in (anna, bela):
        answer_all(annotator, campaign, note=f"{start}Hm")
    text = f"{start}Ez szép."
    ItemUsage.objects.update(text=text, start=len(start) + 3, end=len(start) + 7)
    folder = release(campaign, "durel", balance=False, with_notes=True).packages.get().path

    def rows(name, quoting):
        lines = (folder / name).read_text().splitlines(keepends=True)
        return list(csv.DictReader(lines, delimiter="\t", quoting=quoting))

    for name, column in (("uses.csv", "context"), ("judgments.csv", "comment")):
        assert rows(name, csv.QUOTE_MINIMAL) == rows(name, csv.QUOTE_NONE)
        assert [row[column][0] for row in rows(name, csv.QUOTE_NONE)] == ["'"] * 4
    for use in rows("uses.csv", csv.QUOTE_NONE):
        for column, wanted in (("indexes_target_token", "szép"), ("indexes_target_sentence", text)):
            assert use["context"][slice(*map(int, use[column].split(":")))] == wanted
    for pair in read_pairs(folder / "uses.csv", folder / "instances.csv"):
        assert {(each.text, each.text[each.start : each.end]) for each in pair.usages} == {
            (text, "szép")
        }


@pytest.mark.parametrize(
    ("start", "end", "cause"), [(8, 11, "not a whole word"), (3, 6, "“egy” instead")]
)
def test_a_wrong_offset_fails_the_export(campaign_of, release, start, end, cause):
    campaign = campaign_of(settled_drafts(range(20)))
    ItemUsage.objects.filter(pk=ItemUsage.objects.first().pk).update(start=start, end=end)
    with pytest.raises(HuwicError, match=cause):
        release(campaign)
    assert not Release.objects.exists()


def test_a_part_of_a_compound_is_released_and_read_back(campaign_of, release):
    compound = ItemDraft(
        "key", (usage("A |key|."), usage("A lakás|kulcs|ot keresi.")), final_label="same"
    )
    made = release(campaign_of([compound, AWKWARD[1]]), "jsonl", split=(0, 0, 100))
    pairs = read_pairs(made.packages.get().path / "items.jsonl")
    assert compound.usages[1] in [each for pair in pairs for each in pair.usages]
