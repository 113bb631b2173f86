from collections import Counter
from itertools import product

from annotation.campaigns.models import ItemUsage
from annotation.core.releases.frozen import FrozenRelease
from annotation.pairs.selectors.inventories import words_to_pair
from annotation.pairs.selectors.ruled_out import ruled_out_items
from annotation.pairs.selectors.sources import alternatives_to, used_by
from induction.review.services.spellings import rule_on_spelling
from tests.fixtures.campaigns import pair_draft
from tests.fixtures.pairs import released_rows


def test_a_phrase_in_another_spelling_counts_as_used(generate):
    campaign = generate(per_adjective=2)
    usages = ItemUsage.objects.filter(item__campaign=campaign)
    old = usages.filter(item__presupposed="same").first()
    phrase = old.item.lemma, old.noun
    usages.filter(pk=old.pk).update(noun="régies")
    inventory = campaign.inventories.get()
    rule_on_spelling(inventory=inventory, spelling="régies", same_as=old.noun, user=None)

    assert phrase in used_by(campaign, {inventory: words_to_pair(inventory)}).phrases
    other = usages.filter(item=old.item).exclude(pk=old.pk).first()
    assert old.noun not in {each.usage.noun for each in alternatives_to(other).usages}


def test_an_item_is_ruled_out_once_its_two_nouns_are_joined(generate):
    campaign = generate(per_adjective=2)
    item = campaign.items.filter(presupposed="same").first()
    first, second = item.usages.values_list("noun", flat=True)
    rule_on_spelling(
        inventory=campaign.inventories.get(), spelling=first, same_as=second, user=None
    )
    assert ruled_out_items(campaign)[item.pk] == "noun"


def test_a_release_has_a_word_s_spellings_in_one_split(campaign_of, release):
    drafts = [
        pair_draft(4 * word + turn, lemma=f"{stem}{word}", final_label=label)
        for word in range(12)
        for turn, (stem, label) in enumerate(product(["nyílt", "nyilt"], ["same", "different"]))
    ]
    splits = FrozenRelease(release(campaign_of(drafts)).path).splits()
    assert all(splits[f"nyílt{word}"] == splits[f"nyilt{word}"] for word in range(12))
    assert len(set(splits.values())) == 3


def drafts_of(*lemmas):
    kinds = product(lemmas, ["same", "different"] * 3)
    return [pair_draft(n, lemma=lemma, final_label=label) for n, (lemma, label) in enumerate(kinds)]


def test_a_word_s_spellings_share_its_limit(campaign_of, release):
    campaign = campaign_of(drafts_of("nyílt", "nyilt", "szép"))
    released = release(campaign, per_adjective=4, split=(0, 0, 100))
    words = Counter(row["word"].replace("í", "i") for row in released_rows(released))
    assert words == {"nyilt": 4, "szép": 4}
    assert released.datasheet["adjectives"] == 2


def test_spellings_that_were_released_as_two_words_keep_their_items(campaign_of, release):
    campaign = campaign_of(drafts_of("nyílt", "zárt"))
    options = {"per_adjective": 4, "split": (0, 0, 100)}
    earlier = FrozenRelease(release(campaign, **options).path).item_ids()
    campaign.items.filter(lemma="zárt").update(lemma="nyilt")
    assert len(earlier) == 8
    assert FrozenRelease(release(campaign, **options).path).item_ids() == earlier
    assert release(campaign, resplit=True, **options).datasheet["items"] == 4
