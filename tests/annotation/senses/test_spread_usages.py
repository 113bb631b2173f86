from annotation.campaigns.models import Campaign
from tests.fixtures.campaigns import answer_all
from tests.fixtures.samples import label_of


def test_spread_usages_never_pass_for_random(
    open_sample, anna, bela, admin, client_of, huwic, tmp_path
):
    campaign = open_sample(words=["nehéz.a"], double=4, single=0, unannotated=0, spread=6)
    for person in (anna, bela):
        answer_all(person, campaign, lambda item: label_of(item, 1 + item.sample_item.is_spread))

    [word] = huwic("sample", "report", "sample", "--json")["words"]
    assert (word["tagged"], word["spread"], word["fine"]["items"]) == (10, 6, 10)
    assert (word["entropy"], word["frequent_senses"]) == (0, 1)
    assert (word["senses"]["nehéz.a.1"], word["senses"]["nehéz.a.2"]) == (4, 0)
    assert word["spread_senses"] == {"nehéz.a.2": 6}
    baseline = huwic("baseline", "sample", "--json")
    assert (baseline["items"], baseline["accuracy"]["mfs"]) == (4, 1)
    assert "not random" in baseline["notes"][0]
    for address in ("/campaigns/sample/report/", campaign.words.get().get_absolute_url()):
        assert "are not random: 6." in client_of(admin).get(address).text

    huwic("export", "sample", tmp_path, "--format", "senseval")
    assert "Not all usages are random. 6 were" in (tmp_path / "README.md").read_text()
    huwic("sample", "import", "again", tmp_path / "corpus.xml")
    again = Campaign.objects.named("again").items.filter(sample_item__is_spread=True)
    assert [item.final_label for item in again] == [again[0].final_label] * 6
