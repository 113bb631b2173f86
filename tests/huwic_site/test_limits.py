"""The limits of docs/limits.md that more than one entrance has to apply."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.campaigns.models import Campaign
from annotation.core.senses.sample import Lexeme, ListedSense
from annotation.senses.services import drawing
from huwic_base.errors import BadInput, HuwicError
from huwic_base.jobs.models import Job
from tests.fixtures.samples import label_of, sense_named


@pytest.mark.parametrize(("field", "limit"), [("licence", 200), ("citation", 5000)])
@pytest.mark.parametrize(
    ("command", "addresses"),
    [
        ("pairs", ["/api/v1/pairs/import/"]),
        ("sample", ["/api/v1/samples/import/", "/new/senseval/"]),
    ],
)
def test_the_credit_of_imported_items(
    admin, client_of, huwic, tmp_path, command, addresses, field, limit
):
    text, cause = "x" * (limit + 1), f"can have {limit:,} at most"
    for address in addresses:
        form = {"name": "new", "file": SimpleUploadedFile("f.txt", b"x"), field: text}
        assert cause in client_of(admin).post(address, form).text
    (tmp_path / "f.txt").write_text("x")
    with pytest.raises(BadInput, match=cause):
        huwic(command, "import", "new", tmp_path / "f.txt", f"--{field}", text)
    assert not Job.objects.exists()


def test_no_name_begins_with_an_underscore(db, huwic):
    with pytest.raises(BadInput, match="beginning with a letter or digit"):
        huwic("user", "add", "_x", "--role", "admin")
    with pytest.raises(BadInput, match="beginning with a letter or digit"):
        Campaign.free_name("_x")
    assert Campaign.free_name("ő_x") == "ő_x"


def test_a_senses_descriptions(draw_sample, admin, client_of, huwic, tmp_path):
    draw_sample(words=["nehéz.a"])
    client, heavy = client_of(admin), sense_named("heavy")
    long, cause = {"name": "new", "definition": "x" * 10_001}, "can have 10,000 at most"
    for reply in (
        client.post(f"/words/{heavy.word_id}/", long),
        client.post(f"/words/senses/{heavy.pk}/edit/", long),
        client.post(f"/api/v1/words/{heavy.word_id}/senses/", long),
        client.patch(f"/api/v1/words/senses/{heavy.pk}/", long, format="json"),
    ):
        assert cause in reply.text
    (tmp_path / "t.csv").write_text(f"word,sense,definition\nnehéz.a,new,{long['definition']}")
    with pytest.raises(BadInput, match=f"t.csv, line 2: .*{cause}"):
        huwic("sample", "senses", "sample", tmp_path / "t.csv")
    assert not heavy.word.senses.filter(name="new").exists()


def test_a_training_explanation(draw_sample, admin, client_of):
    item = draw_sample(words=["nehéz.a"]).items.first()
    form = {"purpose": "training", "expected": label_of(item, 1), "explanation": "x" * 5001}
    client = client_of(admin)
    assert "5,000 at most" in client.post(item.get_absolute_url(), form).text
    reply = client.put(f"/api/v1/items/{item.pk}/purpose/", form, format="json")
    assert (reply.status_code, "5,000 at most" in reply.text) == (400, True)


def test_a_samples_words(draw_sample, demo_corpus, monkeypatch):
    with pytest.raises(BadInput, match="can have 80 at most"):
        draw_sample(senses={Lexeme("x" * 81, "NOUN"): [ListedSense("a")]})
    monkeypatch.setattr(drawing, "MAX_WORDS", 3)
    with pytest.raises(BadInput, match="up to 3 drawn words"):
        drawing.launch_addition(draw_sample(), corpus=demo_corpus, words=["év.n"], user=None)


def test_a_senseval_sentence(db, huwic, tmp_path):
    context = f"<context>{'word ' * 4000}<head>line</head></context>"
    xml = f'<corpus><lexelt item="line.n"><instance id="1">{context}</instance></lexelt></corpus>'
    (tmp_path / "s.xml").write_text(xml)
    with pytest.raises(HuwicError, match="line 1: a sentence is longer than 20000"):
        huwic("sample", "import", "new", tmp_path / "s.xml")
    assert not Campaign.objects.exists()


def test_a_vague_noun(typed_inventory):
    from induction.review.services.inventories import change_evidence

    with pytest.raises(BadInput, match="can have 200 at most"):
        change_evidence(
            inventory=typed_inventory, corpora=[], vectors=None, vague_nouns=["x" * 201]
        )
