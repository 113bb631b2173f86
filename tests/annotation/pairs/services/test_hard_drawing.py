from collections import Counter

import pytest

from annotation.campaigns.models import Campaign, ItemUsage
from annotation.campaigns.selectors.progress import warnings_about
from annotation.core.pairs.bands import band_of
from annotation.pairs.selectors.ruled_out import ruled_out_items
from annotation.pairs.selectors.sources import alternatives_to
from annotation.pairs.services.drafts import swap_sentence
from huwic_base.errors import HuwicError
from huwic_base.jobs.models import Job
from induction.core.corpus.word_classes import WordClass
from induction.core.review.edits.decisions import Reject, SetAsideOrKeep
from induction.core.review.edits.notes import MarkSentence
from induction.core.review.edits.shaping import DropNouns, MergeSenses, MoveNouns
from induction.review.models import Adjective
from induction.review.services.inventories import create_inventory
from induction.runs.models import StoredSpace
from induction.runs.selectors import stored_space
from tests.annotation.pairs.services.test_drawing import assert_constraints
from tests.fixtures.inventories import edit


@pytest.fixture
def widened(accepted_inventory):
    """Each of its adjectives has unlike nouns in one sense: half of each sense changed places."""
    with_common_nouns = ["hideg", "nehéz", "éles", "tiszta", "sötét", "drága"]
    accepted_inventory.adjectives.exclude(lemma__in=with_common_nouns).delete()
    for row in accepted_inventory.adjectives.all():
        one, other = row.entry.accepted
        edit(row, MoveNouns(one.id, one.nouns[::2], other.id))
        edit(Adjective.objects.get(pk=row.pk), MoveNouns(other.id, other.nouns[::2], one.id))
    return accepted_inventory


def test_a_narrow_draft_says_how_to_widen_it(generate, linguist, client_of):
    campaign = generate()
    [advice] = warnings_about(campaign)
    assert "too narrow for hard pairs" in advice
    assert advice in Job.objects.latest("pk").log_lines()
    assert advice in client_of(linguist).get("/campaigns/drawn/items/").text
    assert warnings_about(generate("papers", difficulty="any")) == []


def test_a_swap_keeps_the_similarity_true_and_in_its_band(widened, generate, demo_corpus):
    campaign = generate(per_adjective=2, different_percent=50, min_score=0)
    assert warnings_about(campaign) == []
    space, swapped = stored_space(demo_corpus, widened.vectors), 0
    for item in campaign.items.all()[:8]:
        usage, partner = item.usages.all()
        band = band_of(item.similarity)
        offers = [each for each in alternatives_to(usage).usages if each.usage.noun != usage.noun]
        assert {band_of(space.similarity_of(o.usage.noun, partner.noun)) for o in offers} <= {band}
        for offer in offers[:1]:
            swap_sentence(usage, offer.key)
            swapped += 1
        item.refresh_from_db()
        nouns = item.usages.values_list("noun", flat=True)
        assert item.similarity == pytest.approx(space.similarity_of(*nouns))
    assert swapped
    assert_constraints(campaign)


def test_a_top_up_fills_the_bands_once(widened, generate, huwic):
    campaign = generate(per_adjective=2, different_percent=50, min_score=0)
    overturned = list(campaign.items.order_by("similarity")[4:7])
    campaign.items.filter(pk__in=[item.pk for item in overturned]).update(final_label="same")

    assert huwic("pairs", "top-up", "drawn", "--decoys", 0, "--json") == {"items": 3}
    added = campaign.items.filter(ordinal__gte=campaign.size)
    assert Counter((item.presupposed, band_of(item.similarity)) for item in added) == Counter(
        ("different", band_of(item.similarity)) for item in overturned
    )
    assert_constraints(campaign)
    with pytest.raises(HuwicError, match="Neither label is short"):
        huwic("pairs", "top-up", "drawn")


def test_vague_nouns_give_no_items(generate, accepted_inventory):
    first = generate()
    usage = ItemUsage.objects.filter(item__campaign=first).first()
    accepted_inventory.vague_nouns = [usage.noun]
    accepted_inventory.save()
    assert not generate("second").items.filter(usages__noun=usage.noun).exists()
    assert ruled_out_items(Campaign.objects.named("drawn"))[usage.item_id] == "noun"


def test_the_criterion_is_that_of_the_method(generate, accepted_inventory):
    assert generate().criterion == "substitution"
    for row in accepted_inventory.adjectives.all():
        row.appraised["method"] = "classes"
        row.save()
    assert generate("of-classes").criterion == "dictionary"


def test_the_draw_builds_a_missing_space(generate):
    StoredSpace.objects.all().delete()
    assert generate().items.exclude(similarity=None).exists()
    assert StoredSpace.objects.count() == 1


def test_one_draw_builds_a_space_for_each_set_of_vectors(
    huwic, accepted_inventory, demo_run, demo_vectors
):
    other = create_inventory(name="other", run=demo_run, accept_passing=True)
    other.vectors = demo_vectors
    other.save()
    StoredSpace.objects.all().delete()
    inventories = ["--inventory", accepted_inventory, "--inventory", other]
    huwic("pairs", "generate", "both", *inventories, "--corpus", "demo")
    assert {space.vectors for space in StoredSpace.objects.all()} == {demo_vectors, None}


def test_an_unknown_difficulty_is_refused(huwic, accepted_inventory):
    arguments = ["--inventory", "accepted", "--corpus", "demo", "--difficulty", "easy"]
    with pytest.raises(HuwicError, match="must be hard or any"):
        huwic("pairs", "generate", "first", *arguments)


def test_what_the_review_rules_out_is_flagged_and_dropped(
    generate, accepted_inventory, linguist, client_of, huwic
):
    campaign, client = generate(per_adjective=2, different_percent=50), client_of(linguist)
    changes = {
        "word": lambda a, b: SetAsideOrKeep(next(iter(WordClass)), True),
        "sense": lambda a, b: Reject(int(a.sense), "not a sense"),
        "merged": lambda a, b: MergeSenses(int(a.sense), int(b.sense)),
        "moved": lambda a, b: MoveNouns(int(a.sense), (a.noun,), int(b.sense)),
        "noun": lambda a, b: DropNouns(int(a.sense), (a.noun,)),
        "sentence": lambda a, b: MarkSentence(
            a.corpus, a.document, a.sentence_number, a.noun, False
        ),
    }
    expected = {}
    for (reason, change), item in zip(
        changes.items(), campaign.items.filter(presupposed="different"), strict=False
    ):
        one, other = item.usages.all()
        edit(accepted_inventory.adjectives.get(lemma=item.lemma), change(one, other))
        expected[item.pk] = reason
        same = campaign.items.get(lemma=item.lemma, presupposed="same")
        if reason == "word" or (reason == "sense" and same.usages.first().sense == one.sense):
            expected[same.pk] = reason
    assert ruled_out_items(campaign) == expected

    assert f"ruled out since they were drawn: {len(expected)}." in "".join(warnings_about(campaign))
    assert "Its senses were merged" in client.get("/campaigns/drawn/items/?only=ruled_out").text
    listed = client.get("/api/v1/campaigns/drawn/items/?ruled_out=1").json()["results"]
    assert {item["id"] for item in listed} == set(expected)
    assert client.delete("/api/v1/campaigns/drawn/ruled-out/").json() == {"dropped": len(expected)}
    assert campaign.items.count() == 24 - len(expected)
    assert huwic("pairs", "drop-ruled-out", "drawn", "--json") == {"dropped": 0}
