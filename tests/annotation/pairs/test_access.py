from types import SimpleNamespace

from annotation.campaigns.models import Member
from tests.fixtures.access import ADMINS, LINGUISTS, Route

INVOLVED = frozenset({"annotating admin", "judging admin"})


def campaign(world):
    return ["drawn"]


def item(world):
    return [world.item]


def sentence(world):
    return [world.item, 0]


def released(*more):
    return lambda world: ["drawn", 1, *more]


def unverified(world):
    return ["drawn", 2]


def on_both(name, allowed, method="GET", args=lambda world: [], data=lambda world: {}):
    return [Route(prefix + name, allowed, method, args, data) for prefix in ("", "api-")]


RELEASING = ADMINS | {"judging admin"}
STANDING_IN = {"formats": ["jsonl"], "split": "test", "presupposed": True}

ROUTES = [
    Route("campaign-create", LINGUISTS | INVOLVED),
    Route("campaign-import", LINGUISTS | INVOLVED),
    Route("api-pairs-generate", LINGUISTS | INVOLVED, "POST"),
    Route("api-pairs-import", LINGUISTS | INVOLVED, "POST"),
    *on_both("campaign-items", LINGUISTS, "GET", campaign),
    *on_both("campaign-makeup", LINGUISTS, "GET", campaign),
    *on_both("campaign-shortcuts", LINGUISTS, "POST", campaign),
    Route("api-campaign-shortcuts", LINGUISTS, "GET", campaign),
    *on_both("campaign-yields", LINGUISTS, "GET", campaign),
    Route("campaign-top-up", LINGUISTS, "GET", campaign),
    Route("api-campaign-top-ups", LINGUISTS, "POST", campaign),
    Route("item-swap", LINGUISTS, "GET", sentence),
    Route("api-item-sentence", LINGUISTS, "PUT", sentence),
    Route("item-drop", LINGUISTS, "POST", item),
    Route("api-item-drop", LINGUISTS, "DELETE", item),
    Route("campaign-ruled-out", LINGUISTS, "POST", campaign),
    Route("api-campaign-ruled-out", LINGUISTS, "DELETE", campaign),
    *on_both("campaign-releases", RELEASING, "GET", campaign),
    *on_both("campaign-releases", ADMINS, "POST", campaign, lambda world: STANDING_IN),
    *on_both("release-description", RELEASING, "GET", campaign),
    Route("release-description", RELEASING, "POST", campaign),
    Route("api-release-description", RELEASING, "PATCH", campaign),
    *on_both("release-detail", RELEASING, "GET", released()),
    *on_both("release-detail", ADMINS, "GET", unverified),
    *on_both("release-formats", RELEASING, "POST", released()),
    *on_both("release-ceiling", RELEASING, "POST", released()),
    *on_both("release-zip", ADMINS, "GET", released("jsonl")),
    *on_both("release-file", ADMINS, "GET", released("jsonl", "items.jsonl")),
]


def test_who_gets_in(check_access, generate, release, add_person, annotator, subtests):
    drawn = generate(per_adjective=2, different_percent=50)
    for label in ("same", "different"):
        drawn.items.filter(rank__lte=6, presupposed=label).update(final_label=label)
    release(drawn)
    release(drawn, presupposed=True)
    people = {who: add_person(who.replace(" ", "-"), "admin") for who in sorted(INVOLVED)}
    for number, user in enumerate([annotator, *people.values()]):
        judges = user.username.startswith("judging")
        Member.objects.create(
            campaign=drawn, user=user, number=number, annotates=not judges, adjudicates=judges
        )
    world = SimpleNamespace(item=drawn.items.first().pk)
    for route in ROUTES:
        with subtests.test(str(route)):
            check_access(route, world, **people)
