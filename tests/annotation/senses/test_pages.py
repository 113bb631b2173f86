"""The steps that the browser test leaves out, through pages and the API."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotation.campaigns.models import Campaign
from annotation.campaigns.services.campaigns import configure
from annotation.senses.services.imports import senses_in_file
from huwic_base.jobs.models import Job
from tests.fixtures.campaigns import take
from tests.fixtures.samples import sense_named

FILES = {
    "file": (
        "bank.xml",
        '<!DOCTYPE corpus SYSTEM "my.dtd"><corpus lang="en"><lexelt item="bank.n">'
        + "".join(
            f'<instance id="{n}"><context>&the; <head>bank</head> {n}</context></instance>'
            for n in range(3)
        )
        + "</lexelt></corpus>",
    ),
    "dtd": ("my.dtd", '<!ENTITY the "The">'),
    "key": ("bank.key", "bank 0 shore firm\nbank 1 shore\n"),
}


def test_uploaded_senseval_files_are_retagged_and_measured(client_of, admin, finish_job):
    client = client_of(admin)
    files = {part: SimpleUploadedFile(name, text.encode()) for part, (name, text) in FILES.items()}
    client.post("/api/v1/samples/import/", {"name": "bank", **files}, format="multipart")
    assert finish_job(Job.objects.get()) == {"items": 3, "words": 1}
    configure(Campaign.objects.get(), adjudicators=[admin])

    usages = client.get(f"/api/v1/words/senses/{sense_named('shore').pk}/usages/").json()["results"]
    doubtful = next(usage for usage in usages if usage["text"] == "The bank 0")
    client.put(f"/api/v1/items/{doubtful['id']}/decision/", {"label": "bank.n.other"})
    report = client.get("/api/v1/campaigns/bank/report/").json()
    assert report["words"][0]["senses"] == {"U": 1, "shore": 1, "firm": 0}
    assert (report["words"][0]["entropy"], report["table"]["NOUN"]["unannotated"]) == (1, 1)

    client.post("/campaigns/bank/baselines/")
    finish_job(Job.objects.latest("pk"))
    assert client.get("/api/v1/campaigns/bank/baselines/").json()["accuracy"]["mfs"] == 0.5
    assert "all word forms were used" in client.get("/campaigns/bank/baselines/").text
    assert b"1.00 bits" in client.get("/campaigns/bank/baselines/polysemy.svg").content


def test_a_faulty_table_changes_nothing_and_the_downloaded_one_fits(
    draw_sample, client_of, linguist
):
    draw_sample()
    client, address = client_of(linguist), "/campaigns/sample/words/"
    table = SimpleUploadedFile("t.csv", "word,sense\nvíz.n,sea\nvíz,rain".encode())
    assert "t.csv, line 3" in client.post(address, {"file": table}, format="multipart").text

    workbook = b"".join(client.get("/campaigns/sample/senses.xlsx").streaming_content)
    table = SimpleUploadedFile("t.xlsx", workbook)
    response = client.post(address, {"file": table}, format="multipart", follow=True)
    assert "Senses added: 0. Updated: 7." in response.text


def test_senses_are_changed_on_their_pages(open_sample, client_of, linguist):
    open_sample()
    client, heavy, thick = client_of(linguist), sense_named("heavy"), sense_named("thick")

    def post(sense, action, **data):
        address = f"/words/senses/{sense.pk}/{action}"
        return client.post(address, data, format="multipart", follow=True).text

    assert "already has a sense named" in post(heavy, "edit/", name="Hard")
    assert "merged into heavy" in post(thick, f"merge/?target={heavy.pk}")
    assert "merged into" not in post(thick, "state/", restore="")
    assert "retired" in post(heavy, "split/", names="of things\r\n\r\nof people")
    assert sense_named("of people").coarse == "physical"


def test_a_usage_outlasts_its_corpus(open_sample, demo_corpus, client_of, anna):
    assignment = take(anna, open_sample())
    client, address = client_of(anna), f"/api/v1/assignments/{assignment.pk}/"
    text = client.get(address).json()["usages"][0]["text"]
    paragraphs = client.get(f"{address}document/").json()["paragraphs"]
    assert text in [sentence["text"] for paragraph in paragraphs for sentence in paragraph]
    demo_corpus.delete()
    assert "corpus is not here" in client.get(f"{address}document/").json()["detail"]
    assert client.get(address).json()["usages"][0]["text"] == text


def test_a_misspelt_word_of_a_table_is_named_at_every_entrance(
    draw_sample, client_of, admin, huwic, tmp_path
):
    client, table = client_of(admin), tmp_path / "senses.csv"
    table.write_text("word,sense\nvíz.n,sea\ntud.v,know\nbank.n,shore\nnehez.a,heavy")

    def log():
        return " ".join(Job.objects.latest("pk").log_lines())

    campaign = draw_sample(words=["víz.n", "nehéz.a"], senses=senses_in_file(table, "hu"))
    assert ": bank.n, nehez.a, tud.v. Check" in log()
    added = {"words": "tud.v", "senses": table.open("rb"), "double": 1, "single": 0}
    address = reverse("sample-words-add", args=["sample"])
    client.post(address, added | {"unannotated": 0, "seed": 0}, format="multipart")
    assert Job.objects.latest("pk").arguments["left_out"] == ["bank.n", "nehez.a"]

    upload = {"file": table.open("rb")}
    page = client.post("/campaigns/sample/words/", upload, format="multipart", follow=True)
    assert ": bank.n, nehez.a, tud.v. Check" in page.text
    assert "nehez.a" in huwic("sample", "senses", "sample", table)
    (tmp_path / "bank.xml").write_text(FILES["file"][1].replace("&the;", "The").split(">", 1)[1])
    huwic("sample", "import", "bank", tmp_path / "bank.xml", "--senses", table)
    assert ": nehez.a, tud.v, víz.n. Check" in log()

    usages = client.get(campaign.words.first().get_absolute_url()).text
    assert usages.count("Kept unannotated") == 1
