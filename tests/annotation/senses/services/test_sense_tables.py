"""A table of senses renames none unasked."""

import lxml.html
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.core.senses.sense_table import read_senses
from annotation.senses.models import SampleSense
from annotation.senses.services.sense_tables import import_senses
from huwic_base.errors import BadFile, BadInput, Refused

HEADER = "word,sense,id\n"
FOREIGN = f"{HEADER}nehéz.a,sad,nehéz.a.1\n"
BEFORE = ["other", "heavy", "thick", "hard"]


def names():
    return list(SampleSense.objects.values_list("name", flat=True))


def upload(text):
    return SimpleUploadedFile("t.csv", text.encode())


@pytest.fixture
def sample(draw_sample):
    return draw_sample(words=["nehéz.a"])


def test_an_id_may_not_be_repeated_within_a_word():
    table = f"{HEADER}ház.n,épület,1\njár.v,megy,1\nház.n,burkolat,1.0"
    with pytest.raises(BadFile, match="line 4: “burkolat” has the id 1, as “épület” has"):
        read_senses(table.encode(), "t.csv")


def test_a_renumbered_table_is_refused(sample, huwic, tmp_path):
    (tmp_path / "t.csv").write_text(f"{HEADER}nehéz.a,sad,nehéz.a.1\n,heavy,nehéz.a.2\n")
    with pytest.raises(BadInput, match="here that is the id of “thick”"):
        huwic("sample", "senses", "sample", tmp_path / "t.csv", "--rename")
    assert names() == BEFORE


def test_the_command_and_the_api_rename_only_when_asked(sample, huwic, tmp_path, admin, client_of):
    (tmp_path / "t.csv").write_text(FOREIGN)
    with pytest.raises(Refused, match="heavy → sad"):
        huwic("sample", "senses", "sample", tmp_path / "t.csv")
    client, address = client_of(admin), "/api/v1/campaigns/sample/senses/"
    assert client.post(address, {"file": upload(FOREIGN)}).status_code == 409
    assert names() == BEFORE
    client.post(address, {"file": upload(FOREIGN), "rename": True})
    assert names() == ["other", "sad", "thick", "hard"]


@pytest.mark.parametrize(
    ("button", "after"), [({"rename": ""}, ["other", "sad", *BEFORE[2:]]), ({}, [*BEFORE, "sad"])]
)
def test_the_page_shows_renames_first(sample, admin, client_of, button, after):
    client = client_of(admin)
    page = client.post("/campaigns/sample/words/", {"file": upload(FOREIGN)}).text
    assert "<td>heavy</td><td>sad</td>" in page
    assert names() == BEFORE
    (table,) = lxml.html.fromstring(page).xpath("//input[@name='table']/@value")
    client.post("/campaigns/sample/words/renames/", {"table": table, **button})
    assert names() == after


def test_a_row_does_not_rename_the_sense_that_another_row_made(draw_sample):
    draw_sample(senses=read_senses(f"{HEADER}nehéz.a,heavy,\n,sad,nehéz.a.1".encode(), "t.csv"))
    assert names() == ["other", "heavy", "sad"]


def test_a_sense_whose_id_is_its_name_is_not_renamed_unasked(draw_sample):
    campaign = draw_sample(senses=read_senses(f"{HEADER}nehéz.a,heavy,heavy".encode(), "t.csv"))
    with pytest.raises(Refused, match="heavy → sad"):
        import_senses(campaign, read_senses(f"{HEADER}nehéz.a,sad,heavy".encode(), "t.csv"))


def test_a_retired_sense_stays_retired_and_the_page_says_so(sample, admin, client_of):
    SampleSense.objects.filter(name="heavy").update(retired=True)
    table = {"file": upload(f"{HEADER}nehéz.a,heavy,\n,thick,")}
    page = client_of(admin).post("/campaigns/sample/words/", table, follow=True).text
    assert "stay retired or merged until restored: 1." in page
    assert SampleSense.objects.get(name="heavy").retired
