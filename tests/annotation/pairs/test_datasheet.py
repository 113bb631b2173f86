"""What a datasheet computes for its reviewer."""

import re

import pytest
from msgspec.structs import replace

from annotation.campaigns.models import ItemUsage
from annotation.pairs.selectors.inventories import provenance_of, words_to_pair
from annotation.pairs.selectors.sources import alternatives_to
from annotation.pairs.services.drafts import swap_sentence
from induction.core.review.edits.decisions import Accept, AcceptOpen, FollowRules
from induction.core.review.edits.shaping import DescribeSense
from induction.core.review.edits.suggestions import NounsToTake, TakeSuggestion
from induction.review.services.adjectives import undo
from tests.fixtures.campaigns import answer_all
from tests.fixtures.inventories import CLIQUES, edit
from tests.fixtures.pairs import settled_drafts


def readme_of(release):
    return (release.packages.get().path / "README.md").read_text()


def section(readme, heading):
    return readme.split(f"\n## {heading}\n")[1].split("\n## ")[0]


def counts_of(inventory):
    counted = provenance_of(inventory, words_to_pair(inventory))
    return counted.reviewed, counted.by_rule, counted.imported


def test_senses_are_counted_by_who_accepted_them(demo_inventory, admin):
    first, second, third = demo_inventory.adjectives.filter(passes_rules=True)[:3]
    edit(first, Accept(first.entry.senses[0].id), user=admin)
    by_person = 1 + len(edit(second, AcceptOpen(), user=admin).entry.accepted)
    ruled = edit(third, FollowRules(), user=admin).entry.accepted
    assert counts_of(demo_inventory) == (by_person, len(ruled), 0)

    glossed = edit(third, DescribeSense(ruled[0].id, gloss="A gloss"), user=admin)
    assert counts_of(demo_inventory) == (by_person + 1, len(ruled) - 1, 0)
    undone = undo(adjective=third, version=glossed.version, user=admin)
    assert counts_of(demo_inventory) == (by_person, len(ruled), 0)
    undo(adjective=third, version=undone.version, user=admin)
    assert counts_of(demo_inventory) == (by_person + 1, len(ruled) - 1, 0)


def test_senses_accepted_with_their_file_count_as_imported(inventory_of):
    inventory = inventory_of(CLIQUES, accept=True)
    accepted = sum(len(row.entry.accepted) for row in inventory.adjectives.all())
    assert counts_of(inventory) == (0, 0, accepted) != (0, 0, 0)


def test_a_drawn_release_tells_how_far_its_senses_were_reviewed(
    generate, accepted_inventory, release, admin
):
    row = accepted_inventory.adjectives.filter(passes_rules=True).first()
    edit(row, DescribeSense(row.entry.accepted[0].id, gloss="A gloss"), user=admin)
    total = sum(len(each.entry.accepted) for each in accepted_inventory.adjectives.all())
    campaign = generate(min_score=0)
    edit(row, DescribeSense(row.entry.accepted[1].id, gloss="After the draw"), user=admin)

    readme = readme_of(release(campaign, presupposed=True))
    glance, limitations = section(readme, "At a glance"), section(readme, "Limitations")
    assert f"1 reviewed by people; {total - 1} accepted by rule" in glance
    assert "**Best shortcut:**" in glance
    assert (
        f"{total - 1} of the {total} senses behind the pairs were accepted by rule" in limitations
    )
    assert "The method “sparse”, of Héja and Ligeti-Nagy (2022)" in readme
    assert "model" not in section(readme, "How the items were made")

    runs = [replace(run, parameters={"method": "classes"}) for run in campaign.origin.runs]
    campaign.origin = replace(campaign.origin, senses=(), runs=runs)  # as an earlier version drew
    campaign.save()
    later = release(campaign, presupposed=True)
    readme = readme_of(later)
    assert "2 reviewed by people" in readme
    assert "after the first draw" in readme
    assert re.search("not the method of Héja.*fitted on model", section(readme, "Limitations"))
    edit(row, DescribeSense(row.entry.accepted[0].id, gloss="Another"), user=admin)
    assert release(campaign, presupposed=True) == later


def test_weak_annotation_is_a_limitation_and_nothing_is_made_up(open_campaign, anna, bela, release):
    campaign = open_campaign(20)
    answer_all(anna, campaign, lambda item: item.presupposed)
    answer_all(bela, campaign, lambda item: "same" if item.lemma < "szép3" else item.presupposed)

    made = release(campaign, balance=False, split=(0, 0, 100))

    readme = readme_of(made)
    assert "Krippendorff’s alpha 0.3" in section(readme, "At a glance")
    for told in ("Agreement is low", "disputed or unusable: 6.", "On its 14 items"):
        assert told in section(readme, "Limitations")
    assert "\nlicense: unknown\n" in readme
    for field in ("Licence", "Citation", "Period and variety", "Annotators’ background"):
        assert f"**{field}:** not stated" in readme
    assert "@misc" not in readme
    assert "CITATION.cff" not in made.packages.get().files


def test_a_joined_release_tells_of_each_campaign(open_campaign, anna, bela, campaign_of, release):
    campaign, other = open_campaign(20), campaign_of(settled_drafts(range(100, 180), words=20))
    for annotator in (anna, bela):
        answer_all(annotator, campaign, lambda item: item.presupposed)

    readme = readme_of(release(campaign, with_campaigns=[other], per_adjective=0))

    glance = section(readme, "At a glance")
    assert "In the campaign “pilot”: Krippendorff’s alpha 1.000 on 20 items" in glance
    assert "In the campaign “settled”: not measured" in glance
    for heading in ("How the items were made", "Annotation", "Appendix"):
        assert re.findall("### The campaign “(.*)”", section(readme, heading)) == [
            "pilot",
            "settled",
        ]


def swaps_of_collocates():
    for usage in ItemUsage.objects.all():
        offered = alternatives_to(usage)
        keys = (each.key for each in offered.usages)
        yield from ((usage, key) for key in keys if offered.draft(key).noun != usage.noun)


@pytest.mark.parametrize("change", ["top-up", "swap"])
def test_a_model_is_named_whose_senses_came_after_the_first_draw(
    change, generate, accepted_inventory, release, huwic
):
    campaign = generate(min_score=0, per_adjective=2, difficulty="any")
    row = accepted_inventory.adjectives.filter(passes_rules=True).first()
    senses = (NounsToTake(nouns=("kitalált", "koholt")),)
    edit(row, TakeSuggestion(model="late-model", key="k", senses=senses, unchecked=True))
    if change == "swap":
        swap_sentence(*next(swaps_of_collocates()))
    else:
        huwic("pairs", "top-up", campaign.name, "--label", "same")

    made = release(campaign, presupposed=True)

    readme = readme_of(made)
    assert "(late-model) suggested senses behind the pairs, 1 of" in section(readme, "Limitations")
    assert re.findall("(at|after) the first draw", readme) == ["at", "after"]
    assert readme.count("The language model late-model") == 1
    edit(row, DescribeSense(row.entry.accepted[0].id, gloss="A gloss"))
    assert release(campaign, presupposed=True) == made
