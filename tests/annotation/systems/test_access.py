from annotation.campaigns.models import Member
from annotation.systems.services import score_file
from tests.fixtures.access import ADMINS, Route
from tests.fixtures.pairs import settled_drafts

RELEASING = ADMINS | {"judging admin"}


def released(*more):
    return lambda system: ["settled", 1, *more]


def kept(system):
    return ["settled", 1, system]


def on_both(name, method, args):
    return [Route(prefix + name, RELEASING, method, args) for prefix in ("", "api-")]


ROUTES = [
    *on_both("release-score", "POST", released()),
    *on_both("release-results", "GET", released()),
    *on_both("release-results-file", "GET", released("md")),
    *on_both("release-system", "GET", kept),
    *on_both("release-system-predictions", "GET", kept),
    Route("release-system-delete", RELEASING, "POST", kept),
    Route("api-release-system", RELEASING, "DELETE", kept),
    Route("api-release-systems", RELEASING, "GET", released()),
    Route("api-release-comparison", RELEASING, "GET", released()),
]


def test_who_gets_in(check_access, campaign_of, release, add_person, annotator, tmp_path, subtests):
    campaign = campaign_of(settled_drafts(range(20)))
    made = release(campaign, split=(0, 0, 100), withhold_test=True)
    (path := tmp_path / "same.txt").write_text("T\n" * 20)
    system = score_file(made, path, user=None, system="same")["system"]["id"]
    people = {f"{what} admin": add_person(what, "admin") for what in ("annotating", "judging")}
    for number, user in enumerate([annotator, *people.values()]):
        judges = user.username == "judging"
        Member.objects.create(
            campaign=campaign, user=user, number=number, annotates=not judges, adjudicates=judges
        )
    for route in ROUTES:
        with subtests.test(str(route)):
            check_access(route, system, **people)
