from types import SimpleNamespace

import pytest

from tests.fixtures.access import ADMINS, LINGUISTS, Route
from tests.fixtures.campaigns import answer_all
from tests.fixtures.samples import label_of, sense_named

DEFINING = LINGUISTS | {"annotating admin"}
SEEING = ADMINS | {"judge"}
TAKING_PART = DEFINING | {"anna", "judge"}


def campaign(world):
    return ["sample"]


def word(world):
    return [world.sense.word_id]


def sense(world):
    return [world.sense.pk]


def proposal(world):
    return [world.proposal.pk]


def target(world):
    return {"target": world.target.pk}


def item(world):
    return [world.item.pk]


def assignment(world):
    return [world.assignment.pk]


ROUTES = [
    Route("sample-create", DEFINING),
    Route("sample-import", DEFINING),
    Route("sample-words", TAKING_PART, "GET", campaign),
    Route("sample-words", DEFINING, "POST", campaign),
    Route("sample-words-add", DEFINING, "GET", campaign),
    Route("sample-words-add", DEFINING, "POST", campaign),
    Route("sample-renames", DEFINING, "POST", campaign),
    Route("word-second-look", DEFINING, "POST", word),
    Route("api-word-second-look", DEFINING, "POST", word),
    Route("sample-senses", TAKING_PART, "GET", campaign),
    Route("sample-report", SEEING, "GET", campaign),
    Route("sample-baselines", SEEING, "GET", campaign),
    Route("sample-baselines", ADMINS, "POST", campaign),
    Route("sample-baseline-plot", SEEING, "GET", lambda world: ["sample", "difficulty"]),
    Route("sample-releases", ADMINS, "GET", campaign),
    Route("sample-pairs", ADMINS, "GET", campaign),
    Route("word-detail", TAKING_PART, "GET", word),
    Route("word-detail", DEFINING, "POST", word),
    Route("word-proposal", DEFINING, "POST", proposal),
    Route("word-proposal-undo", DEFINING, "POST", word),
    Route("word-proposal-edit", DEFINING, "GET", proposal),
    Route("word-proposal-edit", DEFINING, "POST", proposal),
    Route("api-word-proposals", DEFINING, "GET", word),
    Route("api-word-proposal", DEFINING, "POST", proposal),
    Route("api-word-proposal", DEFINING, "DELETE", proposal),
    Route("word-sense", SEEING, "GET", sense),
    Route("word-sense-edit", DEFINING, "GET", sense),
    Route("word-sense-merge", DEFINING, "GET", sense, target),
    Route("word-sense-split", DEFINING, "GET", sense),
    Route("word-sense-state", DEFINING, "POST", sense),
    Route("item-retag", {"judge"}, "POST", item, lambda world: {"label": world.target.label}),
    Route("assignment-document", {"anna"}, "GET", assignment),
    Route("item-document", LINGUISTS | {"judge"}, "GET", item),
    Route("api-corpus-words", DEFINING, "GET", lambda world: ["demo"], lambda world: {"pos": "v"}),
    Route("api-sample-draw", DEFINING, "POST"),
    Route("api-sample-add-words", DEFINING, "POST", campaign),
    Route("api-sample-import", DEFINING, "POST"),
    Route("api-sample-report", SEEING, "GET", campaign),
    Route("api-sample-baselines", SEEING, "GET", campaign),
    Route("api-sample-baselines", ADMINS, "POST", campaign),
    Route("api-sample-pairs", ADMINS, "POST", campaign),
    Route("api-sample-words", TAKING_PART, "GET", campaign),
    Route("api-sample-senses", DEFINING, "POST", campaign),
    Route("api-word-senses", DEFINING, "POST", word, lambda world: {"name": "sad"}),
    Route("api-word-sense", DEFINING, "PATCH", sense, lambda world: {"name": "weighty"}),
    Route("api-word-sense", DEFINING, "DELETE", sense),
    Route("api-word-sense-restore", DEFINING, "POST", sense),
    Route("api-word-sense-merge", SEEING, "GET", sense, target),
    Route("api-word-sense-merge", DEFINING, "PUT", sense, target),
    Route("api-word-sense-split", DEFINING, "POST", sense, lambda world: {"names": ["a", "b"]}),
    Route("api-word-sense-usages", SEEING, "GET", sense),
    Route("api-assignment-document", {"anna"}, "GET", assignment),
    Route("api-item-document", LINGUISTS | {"judge"}, "GET", item),
]


@pytest.fixture
def world(open_sample, add_person, anna, bela, judge, huwic):
    from annotation.campaigns.services.campaigns import configure

    sample, insider = open_sample(words=["nehéz.a"]), add_person("insider", role="admin")
    configure(sample, annotators=[anna, bela, insider])
    given = answer_all(anna, sample, lambda item: label_of(item, 1))[0]
    answer_all(bela, sample, lambda item: label_of(item, 1))
    huwic("baseline", "sample")
    return SimpleNamespace(
        sense=sense_named("heavy"),
        proposal=sample.words.get().proposals.create(collocates=["kő", "zsák"]),
        target=sense_named("thick"),
        assignment=given,
        item=given.item,
        people={"anna": anna, "judge": judge, "annotating admin": insider},
    )


def test_access(check_access, world, subtests):
    for route in ROUTES:
        with subtests.test(str(route)):
            check_access(route, world, **world.people)


def test_pages_that_annotators_may_open_show_them_no_result(world, client_of, admin):
    pages = {
        f"/words/{world.sense.word_id}/": "Tagged usages",
        f"/words/senses/{world.sense.pk}/merge/?target={world.target.pk}": "After the merge",
    }
    for address, result in pages.items():
        assert result in client_of(admin).get(address).text
        assert result not in client_of(world.people["annotating admin"]).get(address).text


def test_shared_pages_work_and_those_for_pairs_are_absent(world, client_of, admin, huwic, tmp_path):
    huwic("export", "sample", tmp_path, "--format", "senseval")
    client = client_of(admin)
    for tab in (
        "",
        "agreement/",
        "agreement/by/lemma/",
        "agreement/lemma.svg",
        "settings/",
        "senseval/",
    ):
        assert client.get(f"/campaigns/sample/{tab}").status_code == 200
    for part in ("agreement/by/annotator", "agreement/labels", "releases", "releases/1"):
        assert client.get(f"/api/v1/campaigns/sample/{part}/").status_code == 200
    assert client.get(world.item.get_absolute_url()).status_code == 200
    assert client.get("/campaigns/sample/items/").status_code == 404
    ceiling = client.post("/api/v1/campaigns/sample/releases/1/ceiling/", {"name": "c"})
    assert ceiling.status_code == 404


def test_the_routes_that_change_pairs_take_no_usage(draw_sample, client_of, admin):
    campaign, client = draw_sample(words=["nehéz.a"]), client_of(admin)
    address = f"/api/v1/items/{campaign.items.first().pk}/"
    assert client.delete(address).status_code == 404
    assert client.get(f"{address}sentences/0/").status_code == 404
    assert campaign.items.count() == 6
