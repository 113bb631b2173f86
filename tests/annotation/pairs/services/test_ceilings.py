from django.utils import translation

from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.progress import warnings_about
from annotation.campaigns.services.campaigns import configure
from annotation.pairs.forms.releases import CeilingForm
from tests.fixtures.pairs import released_rows, settled_drafts


def test_a_ceiling_campaign_presupposes_the_released_labels(campaign_of, release, huwic):
    rows = released_rows(release(campaign_of(settled_drafts(range(80), words=20))))
    huwic("pairs", "ceiling", "fresh", "--of", "settled", "--size", 5)
    campaign = Campaign.objects.named("fresh")
    assert (campaign.origin.ceiling_of, campaign.size) == ("settled-v1", 5)
    for item in campaign.items.all():
        row = rows[int(item.external_id)]
        assert (row["split"], row["label"]) == ("test", item.presupposed == "same")
        assert (item.final_label, item.usages.first().text) == ("", row["sentence1"])


def test_a_ceiling_campaign_warns_of_annotators_who_are_not_fresh(
    campaign_of, release, huwic, anna, bela
):
    released = release(campaign_of(settled_drafts(range(80), words=20), "pairs-v2"))
    configure(released.campaign, adjudicators=[anna])
    huwic("pairs", "ceiling", "fresh", "--of", "pairs-v2", "--size", 5)
    configure(campaign := Campaign.objects.named("fresh"), annotators=[anna, bela])
    [warning] = warnings_about(campaign)
    assert warning.endswith("no human ceiling: anna.")


def test_the_form_names_the_splits_in_the_readers_language():
    with translation.override("hu"):
        assert ("test", "Teszt") in CeilingForm().fields["split"].choices
