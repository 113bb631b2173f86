"""Straight to the database: for states that people would take weeks to reach, and for look-ups.

Each function is run by `timing.script`, since a process can set Django up for one data folder only.
"""

from huwic_site.launcher import workbench

_ANSWER_IN_ORDER = """
    UPDATE annotation_assignment SET holder_id = %s, label = 'same', answered_at = now()
    WHERE id IN (
        SELECT min(id) FROM annotation_assignment
        WHERE campaign_id = %s AND holder_id IS NULL AND ordinal = ANY(%s) GROUP BY item_id
    )
"""

# Two different people answer each item, and each strays from its label one time in ten.
_ANSWER_ALL = """
    UPDATE annotation_assignment answer SET
        holder_id = (%(members)s)[
            1 + (item.ordinal / 7 + slot * (1 + item.ordinal %% (%(people)s - 1))) %% %(people)s
        ],
        label = CASE WHEN random() < 0.02 THEN 'undecided'
            WHEN (random() < 0.1) = (presupposed = 'same') THEN 'different' ELSE 'same' END,
        answered_at = now() - item.ordinal * interval '20 seconds',
        seconds = 3 + 9 * random()
    FROM annotation_item item JOIN (
        SELECT id, item_id, row_number() OVER (PARTITION BY item_id) - 1 AS slot
        FROM annotation_assignment WHERE campaign_id = %(campaign)s
    ) slots ON item_id = item.id
    WHERE answer.id = slots.id
"""


def add_database(name: str) -> str:
    """Gives the folder of the server's socket."""
    with workbench():
        from django.db import connection

        with connection.cursor() as cursor:
            cursor.execute(f"CREATE DATABASE {connection.ops.quote_name(name)}")
        return str(connection.get_connection_params()["host"])


def corpus_folders(name: str) -> dict[str, str]:
    """Of each part of speech that is stored. That of "ADJ" is the corpus's index."""
    with workbench():
        from induction.corpus.models import Corpus

        corpus = Corpus.objects.named(name)
        relations = {stored.pos: str(stored.path) for stored in corpus.relations.all()}
        return {"ADJ": str(corpus.path), **relations}


def add_annotators(count: str) -> dict[str, str]:
    """Gives the token of each. They have no passwords, which are slow to make on purpose."""
    with workbench():
        from huwic_base.accounts.models import Role, User
        from huwic_base.accounts.services import issue_token

        names = [f"annotator{number}" for number in range(int(count))]
        users = [User.objects.create(username=name, role=Role.ANNOTATOR) for name in names]
        return {user.username: issue_token(user) for user in users}


def answer_nine_tenths(campaign: str, annotator: str) -> None:
    """As if they had gone through 90% of their order."""
    with workbench():
        from django.db import connection

        from annotation.campaigns.models import Member
        from annotation.core.campaigns.order import personal_order

        member = Member.objects.get(campaign__name=campaign, user__username=annotator)
        seed, size = member.campaign.seed, member.campaign.size
        stride, offset = personal_order(seed=seed, person=member.number, size=size)
        steps = range(member.cursor, size * 9 // 10)
        ordinals = [(step * stride + offset) % size for step in steps]
        with connection.cursor() as cursor:
            cursor.execute(_ANSWER_IN_ORDER, [member.pk, member.campaign_id, ordinals])
            cursor.execute("VACUUM ANALYZE annotation_assignment")
        Member.objects.filter(pk=member.pk).update(cursor=steps.stop)


def answer_all(name: str) -> None:
    """Of an open campaign that has no answers yet."""
    with workbench():
        from django.db import connection

        from annotation.campaigns.models import Campaign
        from annotation.campaigns.services.slots import update_slots

        campaign = Campaign.objects.named(name)
        members = list(campaign.members.filter(annotates=True).values_list("pk", flat=True))
        with connection.cursor() as cursor:
            cursor.execute(
                _ANSWER_ALL, {"campaign": campaign.pk, "members": members, "people": len(members)}
            )
            update_slots(campaign)
            cursor.execute("VACUUM ANALYZE")


def answers_per_item(name: str) -> dict[int, int]:
    """How many items have each number of answers."""
    with workbench():
        from collections import Counter

        from django.db.models import Count

        from annotation.campaigns.models import Item

        items = Item.objects.filter(campaign__name=name)
        return Counter(
            items.annotate(n=Count("assignments__answered_at")).values_list("n", flat=True)
        )
