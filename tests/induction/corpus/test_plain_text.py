from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from annotation.campaigns.selectors.origins import credit_of
from annotation.core.campaigns.origins import Origin
from annotation.core.releases import sections
from huwic_base.jobs.models import Job
from induction.corpus.models import Corpus
from tests.fixtures.pipelines import COFFEE, PIPELINE, WIND

TEXT = f"{WIND} {COFFEE}"
TITLE = "hu_tiny 1.2.0 (spaCy 3."


def test_the_command_takes_a_folder_and_the_datasheet_names_it(huwic, pipeline, tmp_path):
    (file := tmp_path / "a.txt").write_text(TEXT)
    assert huwic("corpus", "add", "a", file, "--tagger", pipeline, "--json")["tokens"] == 11
    origin = Origin(corpora=(credit_of(Corpus.objects.get()),))
    told = list(sections.texts({"language": "hu", "origin": origin.as_json()}))[-1]
    assert "“a” were found automatically, by hu_tiny 1.2.0" in told.replace("\\", "")


def test_the_api_takes_only_installed_pipelines(admin, client_of, finish_job, pipeline):
    api = client_of(admin)

    def post(route, tagger):
        file = SimpleUploadedFile("a.txt", TEXT.encode())
        wanted = {"name": "a", "file": file, "tagger": tagger}
        return api.post(f"/api/v1/{route}/", wanted, format="multipart")

    assert PIPELINE in api.get("/api/v1/corpus-taggers/").json()["taggers"]
    for route in ("corpus-previews", "corpora"):
        assert "not a spaCy pipeline that can be used here" in post(route, str(pipeline)).text
    [sample] = post("corpus-previews", PIPELINE).json()["samples"]
    assert (sample["paragraphs"], sample["sentences"]) == ([TEXT], [])
    finish_job(Job.objects.get(pk=post("corpora", PIPELINE).json()["id"]))
    assert api.get("/api/v1/corpora/a/").json()["tagger"].startswith(TITLE)


def test_from_a_text_file_to_a_corpus(admin, page_of, finish_job, pipeline, tmp_path):
    (file := tmp_path / "a.txt").write_text(TEXT)
    page = page_of(admin)
    page.goto("/new/corpus/")
    page.get_by_label("Files").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#preview")).to_contain_text("Choose a tagger")
    page.get_by_label("Tagger").select_option(PIPELINE)
    expect(page.locator("#preview .word")).to_have_text([TEXT])
    page.get_by_role("button", name="Import").click()
    page.wait_for_url("**/jobs/**")
    finish_job(Job.objects.get())
    expect(page.locator(".facts")).to_contain_text(TITLE)
