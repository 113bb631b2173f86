import pytest
from playwright.sync_api import expect

from huwic_base.jobs.models import Job
from induction.corpus.models import Corpus
from tests.fixtures.texts import SENTENCES, TEXTS, written_as


@pytest.mark.usefixtures("nerkor_online")
def test_the_nerkor_button_is_offered_until_used(admin, client_of, finish_job):
    client = client_of(admin)
    assert all("Download NerKor" in client.get(url).text for url in ("/corpora/", "/new/corpus/"))
    client.post("/new/corpus/download/nerkor/")
    finish_job(Job.objects.get())
    assert "Download NerKor" not in client.get("/corpora/").text


def test_the_form_says_where_the_import_folder_is(admin, client_of, settings):
    assert str(settings.IMPORT_FOLDER) in client_of(admin).get("/new/corpus/").text


def test_corpus_text_stays_text(admin, client_of, add_corpus, tmp_path):
    script = SENTENCES[1][1]._replace(form="<script>", lemma="<b>")
    (tmp_path / "<i>").write_text(written_as("conllu", [[SENTENCES[1][0], script]]))
    corpus, client = add_corpus("a", tmp_path), client_of(admin)
    for query in ("", "?adjective=erős", "?adjective=<b>", "context/1/?in=<i>"):
        content = client.get(corpus.get_absolute_url() + query).text.split("<main")[-1]
        assert "&lt;" in content
        assert not any(markup in content for markup in ("<script>", "<b>", "<td><i>"))


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("adjective=nincs", "is not an adjective"),
        ("adjective=éles&noun=nincs", "never stands with"),
    ],
)
def test_an_empty_concordance_says_why(demo_corpus, linguist, client_of, query, said):
    assert said in client_of(linguist).get(f"/corpora/demo/?{query}").text


def test_from_upload_to_concordance(admin, page_of, finish_job, tmp_path):
    file = tmp_path / "régi szöveg.vert"
    file.write_text(written_as("vertical", tagset="humor"), encoding="cp1250")
    page = page_of(admin)
    page.goto("/corpora/")
    page.get_by_role("link", name="Add a corpus").click()
    page.get_by_label("Files").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#preview")).to_contain_text("line 3: the byte 0xF5 is not UTF-8")

    page.get_by_label("Encoding").fill("windows-1250")
    page.get_by_label("Tagset").select_option("msd")
    expect(page.locator("#preview")).to_contain_text("No adjective was found")
    page.get_by_label("Tagset").select_option("")
    expect(page.locator(".target .word")).to_have_text(["erős", "Erős", "hűvös", "erős"])

    page.get_by_label("Name").fill("a/b")
    page.get_by_role("button", name="Import").click()
    expect(page.locator(".errorlist")).to_contain_text("cannot be a name")
    page.get_by_label("Name").fill("régi")
    page.get_by_role("button", name="Import").click()
    page.wait_for_url("**/jobs/**")
    finish_job(Job.objects.get())

    page.get_by_role("link", name="erős").click()
    page.get_by_role("link", name="szél").click()
    page.locator("summary").click()
    expect(page.locator("blockquote")).to_contain_text(" ".join(TEXTS))

    page.get_by_role("link", name="Edit licence").click()
    page.get_by_label("Licence").fill("CC0")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".facts")).to_contain_text("CC0")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete").click()
    expect(page.locator(".empty")).to_contain_text("No corpus yet")
    assert not Corpus.objects.exists()
