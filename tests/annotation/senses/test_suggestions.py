"""A language model's suggestions for a lexical sample."""

from annotation.core.senses.sample import Lexeme, ListedSense
from annotation.senses.models import SampleWordQuestion
from annotation.senses.services import proposals
from annotation.senses.services.sense_lists import edit_sense


def test_a_model_proposes_senses_and_only_examples_for_those_of_a_linguist(
    draw_sample, suggest, linguist, client_of, huwic, tmp_path
):
    senses = {Lexeme("víz", "NOUN"): [ListedSense("lake", examples="mély víz")]}
    bare, defined = draw_sample(words=["nehéz.a", "víz.n"], senses=senses).words.all()
    assert suggest("sample", "sample")["words"] == 2
    assert (bare.senses.count(), defined.senses.count()) == (1, 2)
    assert (
        "Suggested by the model stand-in" in client_of(linguist).get(bare.get_absolute_url()).text
    )

    assert [proposals.take(each).name for each in bare.proposals.all()] == ["gloss 1", "gloss 2"]
    more = defined.proposals.get()
    added = more.as_sense()["examples"]
    lake = proposals.take(more)
    assert (lake.name, lake.examples) == ("lake", f"mély víz\n{added}")
    assert defined.senses.count() == 2

    edit_sense(bare.senses.get(number=1), name="mine")
    huwic("export", "sample", tmp_path / "out", "--format", "senseval")
    assert "kept 1 as they were, changed 1 and" in (tmp_path / "out/README.md").read_text()


def test_a_samples_questions_are_deleted_with_it(draw_sample, suggest, admin, client_of):
    draw_sample()
    assert suggest("sample", "sample", "--word", "nehéz.a")["words"] == 1
    assert client_of(admin).delete("/api/v1/campaigns/sample/").status_code == 204
    assert not SampleWordQuestion.objects.exists()
