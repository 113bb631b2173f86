import pytest

from annotation.campaigns.models import Campaign
from annotation.campaigns.services.campaigns import configure
from annotation.core.senses.sense_table import read_senses
from annotation.documents import selectors
from annotation.senses.services.drawing import launch_draw
from tests.fixtures.campaigns import take


@pytest.mark.parametrize(
    ("opens_paragraph", "paragraphs", "is_warned"),
    [({"szép", "ég"}, [[4, 5], [6]], False), (set(), [[4], [5], [6]], True)],
)
def test_a_document_opens_at_the_usage_and_warns_if_it_may_be_shuffled(
    opens_paragraph,
    paragraphs,
    is_warned,
    add_corpus,
    finish_job,
    client_of,
    anna,
    tmp_path,
    monkeypatch,
):
    monkeypatch.setattr(selectors, "SENTENCES_A_PAGE", 3)
    tags = {"szép": "ADJ", "ház": "NOUN", "kő": "NOUN", "<b>": "X", "víz": "NOUN", "ég": "NOUN"}
    sentences = (
        "# newpar\n" * (word in opens_paragraph) + f"1\t{word}\t{word}\t{tag}" + "\t_" * 6
        for word, tag in tags.items()
    )
    (path := tmp_path / "words.conllu").write_text("\n\n".join(sentences), "utf-8")
    corpus = add_corpus("words", path, language="hu")
    senses = read_senses("word,sense\nvíz.n,liquid\nvíz.n,lake".encode(), "senses.csv")
    finish_job(launch_draw(name="sample", corpus=corpus, senses=senses, user=None))
    campaign = Campaign.objects.named("sample")
    configure(campaign, state="open", annotators=[anna], overlap=1)
    client, address = client_of(anna), f"/assignments/{take(anna, campaign).pk}/"

    [usage] = client.get(f"/api/v1{address}").json()["usages"]
    document = client.get(f"/api/v1{address}document/").json()
    assert usage["context_may_be_unrelated"] == document["may_be_shuffled"] == is_warned
    assert [[each["number"] for each in part] for part in document["paragraphs"]] == paragraphs

    page = client.get(f"{address}document/").text
    assert ("may be unrelated" in page) == is_warned
    assert "<mark>víz</mark>" in page
    assert "&lt;b&gt;" in page
    assert "?page=1" in page
    assert "ház" in client.get(f"{address}document/?page=1").text
