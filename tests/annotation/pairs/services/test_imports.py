import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.campaigns.models import Campaign
from huwic_base.errors import HuwicError
from huwic_base.jobs.models import Job

PAIRS = "word,sentence1,sentence2,label\nszép,Ez egy szép ház.,Szép tett.,F\n"


@pytest.mark.parametrize("address", ["/api/v1/pairs/import/", "/new/campaign/import/"])
def test_uploaded_pairs_become_a_draft(address, linguist, client_of, finish_job):
    files = {
        "file": SimpleUploadedFile("pairs.csv", PAIRS.encode()),
        "gold": SimpleUploadedFile("gold.txt", b"T\n"),
    }
    client_of(linguist).post(address, {"name": "own", "language": "hu", **files})
    assert finish_job(Job.objects.get()) == {"items": 1}
    assert Campaign.objects.named("own").items.get().presupposed == "same"


def test_a_bad_import_leaves_nothing(huwic, tmp_path):
    (tmp_path / "pairs.csv").write_text(PAIRS + "rút,Ez egy szép ház.,Rút tett.,F\n")
    with pytest.raises(HuwicError, match=r"pairs.csv, line 3: sentence1 has 0 words"):
        huwic("pairs", "import", "own", tmp_path / "pairs.csv")
    assert not Campaign.objects.exists()


def test_a_table_is_read_in_the_code_page_of_its_language(huwic, tmp_path):
    table = "word;sentence1;sentence2\nmère;Sa mère est là.;La maison mère ferme.\n"
    (tmp_path / "pairs.csv").write_text(table, encoding="cp1252")
    huwic("pairs", "import", "own", tmp_path / "pairs.csv", "--language=fr")
    assert Campaign.objects.named("own").items.get().lemma == "mère"
