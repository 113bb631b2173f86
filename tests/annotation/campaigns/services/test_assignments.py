from collections import Counter
from datetime import timedelta
from functools import partial
from itertools import combinations
from threading import Event

import pytest
from django.db import connection, transaction
from django.utils import timezone

from annotation.campaigns.models import Assignment
from annotation.campaigns.services.answers import record_answer
from annotation.campaigns.services.assignments import TURNS_BEFORE_REPEAT
from annotation.campaigns.services.campaigns import configure, join
from annotation.campaigns.services.items import add_items, set_purpose
from huwic_base.accounts.services import change_user
from huwic_base.errors import NotFound, Refused
from tests.fixtures.campaigns import answer_all, answer_next, pair_draft, take
from tests.fixtures.processes import in_parallel, wait_until


def answers_per_item(campaign):
    return Counter(campaign.assignments.independent().values_list("item", flat=True))


def let_leases_expire():
    Assignment.objects.update(leased_until=timezone.now() - timedelta(seconds=1))


def somebody_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT FROM pg_locks WHERE NOT granted")
        return cursor.rowcount


@pytest.fixture
def crowd(add_person):
    return [add_person(f"person{number}") for number in range(8)]


@pytest.mark.django_db(transaction=True)
class TestAtTheSameMoment:
    def test_eight_ask_for_one_item_and_two_get_it(self, open_campaign, crowd):
        campaign = open_campaign(1, annotators=crowd)
        taken = in_parallel(*(partial(take, person, campaign) for person in crowd))
        assert len({assignment.pk for assignment in taken if assignment}) == 2
        assert taken.count(None) == 6

    def test_two_tabs_take_one_slot(self, open_campaign, anna):
        campaign = open_campaign(3)
        first, second = in_parallel(*[partial(take, anna, campaign)] * 2)
        assert first == second
        assert campaign.assignments.exclude(holder=None).count() == 1

    def test_an_answer_sent_twice_is_one_answer(self, open_campaign, anna):
        campaign = open_campaign()
        send = partial(record_answer, user=anna, assignment_id=take(anna, campaign).pk)
        in_parallel(*[partial(send, label="same")] * 2)
        assert not send(label="same").revisions.exists()
        assert campaign.assignments.answered().count() == 1
        assert [old.label for old in send(label="different").revisions.all()] == ["same"]

    @pytest.mark.parametrize("change", ["close", "set aside"])
    def test_a_change_does_not_deadlock_with_someone_asking_for_work(
        self, open_campaign, anna, change
    ):
        campaign, asking = open_campaign(), Event()
        held = take(anna, campaign)

        @transaction.atomic
        def ask_slowly():
            campaign.members.select_for_update(no_key=True).get(user=anna)
            asking.set()
            wait_until(somebody_waits_for_a_lock)
            return take(anna, campaign)

        def make_change():
            asking.wait()
            if change == "close":
                configure(campaign, state="closed")
            else:
                set_purpose(held.item, purpose="gold", expected="same")

        assert in_parallel(ask_slowly, make_change)[0] == held
        assert not campaign.assignments.exclude(holder=None).exists()

    def test_a_crowd_gives_every_item_its_overlap_and_its_final_label(self, open_campaign, crowd):
        campaign = open_campaign(60, annotators=crowd, overlap=3)
        in_parallel(*(partial(answer_all, person, campaign) for person in crowd))
        assert list(answers_per_item(campaign).values()) == [3] * 60
        assert set(campaign.items.values_list("resolution", flat=True)) == {"unanimous"}


def test_asking_again_gives_the_same_and_nobody_holds_more_than_two(open_campaign, anna):
    campaign = open_campaign()
    current, ahead = take(anna, campaign), take(anna, campaign, ahead=True)
    assert current.item != ahead.item
    assert (take(anna, campaign), take(anna, campaign, ahead=True)) == (current, ahead)
    answer_next(anna, campaign)
    assert take(anna, campaign) == ahead


def test_an_answered_item_stays_open_for_the_other_person_only(open_campaign, anna, bela):
    campaign = open_campaign(1)
    item = answer_next(anna, campaign).item
    assert take(anna, campaign) is None
    assert take(bela, campaign).item == item


def test_raising_the_overlap_reopens_items_and_lowering_it_settles_them(
    open_campaign, anna, bela, annotator
):
    campaign = open_campaign(3, annotators=[anna, bela, annotator])
    answer_all(anna, campaign), answer_all(bela, campaign)
    configure(campaign, overlap=3)
    assert set(campaign.items.values_list("resolution", "final_label")) == {("open", "")}
    answer_next(annotator, campaign, "different")
    configure(campaign, overlap=1)
    assert sorted(answers_per_item(campaign).values()) == [2, 2, 3]
    resolutions = campaign.items.values_list("resolution", flat=True)
    assert sorted(resolutions) == ["disputed", "unanimous", "unanimous"]


def test_a_partial_overlap_is_exact(open_campaign, anna, bela):
    campaign = open_campaign(100, overlap_percent=30)
    answer_all(anna, campaign), answer_all(bela, campaign)
    assert Counter(answers_per_item(campaign).values()) == {1: 70, 2: 30}
    assert campaign.items.filter(resolution="single").count() == 70


def test_an_expired_lease_goes_to_another_and_the_late_answer_is_refused(open_campaign, anna, bela):
    campaign = open_campaign(2, overlap=1)
    finished, abandoned = answer_next(anna, campaign), take(anna, campaign)
    assert take(bela, campaign) is None
    let_leases_expire()
    assert answer_next(bela, campaign, "different").item == abandoned.item
    with pytest.raises(NotFound, match="went to someone else"):
        record_answer(user=anna, assignment_id=abandoned.pk, label="same")
    assert Assignment.objects.get(pk=finished.pk).label == "same"
    assert list(answers_per_item(campaign).values()) == [1, 1]


def test_a_late_answer_counts_if_nobody_took_the_slot(open_campaign, anna):
    campaign = open_campaign()
    held = take(anna, campaign)
    let_leases_expire()
    assert record_answer(user=anna, assignment_id=held.pk, label="same").answered_at


def test_coming_back_renews_the_lease(open_campaign, anna, bela):
    campaign = open_campaign(1, overlap=1)
    held = take(anna, campaign)
    let_leases_expire()
    assert take(anna, campaign) == held
    assert take(bela, campaign) is None


def test_each_has_an_order_of_their_own_and_every_two_share_items(open_campaign, crowd):
    four = crowd[:4]
    campaign = open_campaign(80, annotators=four)
    seen = {person: [] for person in four}
    for person in four:  # one after another, which is the hard case
        seen[person] = [answer_next(person, campaign).item_id for _ in range(30)]
    for first, second in combinations(seen.values(), 2):
        assert first[:5] != second[:5]
        assert set(first) & set(second)


def test_a_late_joiner_finishes_what_a_leaver_left(open_campaign, anna, bela, annotator):
    campaign = open_campaign()
    answer_all(anna, campaign), answer_next(bela, campaign), take(bela, campaign, ahead=True)
    change_user(bela, role="annotator", is_active=False)
    join(campaign, annotator, adjudicates=False)
    assert len(answer_all(annotator, campaign)) == 5
    assert list(answers_per_item(campaign).values()) == [2] * 6
    assert campaign.members.get(user=bela).assignments.count() == 1


def test_items_added_later_reach_someone_who_had_finished(open_campaign, anna):
    campaign = open_campaign(4)
    answer_all(anna, campaign)
    add_items(campaign, map(pair_draft, range(4, 7)))
    assert len(answer_all(anna, campaign)) == 3


def test_a_pause_stops_new_work_but_takes_the_answer_in_hand(open_campaign, anna):
    campaign = open_campaign()
    held = take(anna, campaign)
    configure(campaign, state="paused")
    record_answer(user=anna, assignment_id=held.pk, label="same")
    with pytest.raises(Refused, match="paused"):
        take(anna, campaign)
    configure(campaign, state="closed")
    assert take(anna, campaign) is None
    with pytest.raises(Refused, match="has closed"):
        record_answer(user=anna, assignment_id=held.pk, label="different")


def test_checks_are_mixed_in_and_stay_out_of_the_data(open_campaign, anna):
    campaign = open_campaign(TURNS_BEFORE_REPEAT + 35, gold_percent=30, repeat_percent=50)
    items = list(campaign.items.all()[:5])
    for item, purpose in zip(items, ["training"] * 2 + ["gold"] * 3, strict=True):
        set_purpose(item, purpose=purpose, expected="same")

    answers = answer_all(anna, campaign)

    kinds = [answer.kind for answer in answers]
    assert kinds[:2] == ["training", "training"]
    assert (kinds.count("training"), kinds.count("gold"), kinds.count("data")) == (2, 3, 55)
    first_turn = {answer.item_id: answer.turn for answer in answers if answer.kind == "data"}
    repeats = [answer for answer in answers if answer.kind == "repeat"]
    assert repeats
    assert all(each.turn - first_turn[each.item_id] > TURNS_BEFORE_REPEAT for each in repeats)
    assert list(answers_per_item(campaign).values()) == [1] * 55
    assert not campaign.items.exclude(resolution="open").exists()


def test_an_answered_item_cannot_become_gold(open_campaign, anna):
    item = answer_next(anna, open_campaign()).item
    with pytest.raises(Refused, match="has been labelled"):
        set_purpose(item, purpose="gold", expected="same")


def test_sorting_the_free_slots_gives_the_order_of_the_walk(open_campaign, anna, monkeypatch):
    campaign = open_campaign(30, gold_percent=0)
    # Only every seventh item has work left.
    campaign.assignments.exclude(ordinal__in=range(0, 30, 7)).delete()

    @transaction.atomic
    def ordinals_given():
        campaign.members.update(cursor=11)
        given = [each.ordinal for each in answer_all(anna, campaign)]
        transaction.set_rollback(True)
        return given

    walked = ordinals_given()
    monkeypatch.setattr("annotation.campaigns.services.assignments.STEPS_WALKED", 1)
    assert ordinals_given() == walked
    assert sorted(walked) == [0, 7, 14, 21, 28]
