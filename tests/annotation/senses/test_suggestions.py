"""A language model's suggestions for a lexical sample."""

from annotation.core.senses.sample import Lexeme, ListedSense
from annotation.senses.models import SampleWordQuestion
from annotation.senses.services import proposals


def test_a_model_proposes_senses_and_only_examples_for_those_of_a_linguist(
    draw_sample, suggest, linguist, admin, client_of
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

    assert client_of(admin).delete("/api/v1/campaigns/sample/").status_code == 204
    assert not SampleWordQuestion.objects.exists()
