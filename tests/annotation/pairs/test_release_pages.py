from lxml import html

from annotation.campaigns.services.campaigns import configure
from huwic_base.jobs.models import Job
from tests.fixtures.pairs import settled_drafts

RELEASES = "/campaigns/settled/releases/"


def test_empty_splits_are_told_before_and_after(campaign_of, release, client_of, admin):
    campaign, client = campaign_of(settled_drafts(range(4), words=1)), client_of(admin)
    assert "No items in dev, test" in client.get(RELEASES).text
    assert "No items in dev, test" in client.get(release(campaign).get_absolute_url()).text
    assert not release(campaign, split=(100, 0, 0)).split_warning


def test_an_admin_who_adjudicates_is_offered_only_what_they_may_have(
    campaign_of, release, client_of, admin
):
    campaign, client = campaign_of(settled_drafts(range(20))), client_of(admin)
    verified = release(campaign, "jsonl", "superglue")
    campaign.items.filter(ordinal__lt=5).update(final_label="", resolution="open")
    assert release(campaign, presupposed=True).datasheet["unverified"]
    configure(campaign, adjudicators=[admin])

    pages = [client.get(address).text for address in (RELEASES, verified.get_absolute_url())]
    links = {link for page in pages for link in html.fromstring(page).xpath("//table//a/@href")}
    assert any(link.endswith("superglue.zip") for link in links)
    assert {client.get(link).status_code for link in links} == {200}
    assert 'name="presupposed"' not in pages[0]
    assert "hidden from you" in pages[1]


def test_withheld_labels_do_not_go_out_by_oversight(campaign_of, release, client_of, admin):
    campaign, client = campaign_of(settled_drafts(range(40))), client_of(admin)

    def is_ticked():
        return (
            html.fromstring(client.get(RELEASES).text).get_element_by_id("id_withhold_test").checked
        )

    assert not is_ticked()
    release(campaign, withhold_test=True)
    assert is_ticked()
    assert release(campaign, seed=1).withholds_test
    assert not release(campaign, withhold_test=False).withholds_test
    assert not is_ticked()
    log = " ".join(Job.objects.latest("pk").log_lines())
    assert "settled-v2 withholds its test labels, but this release gives them away" in log
