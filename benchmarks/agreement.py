"""How long the agreement page takes, intervals included, on a made-up campaign.

    python benchmarks/agreement.py [--answers 200000] [--annotators 10] [--adjectives 1000]

It works in a data folder and on servers of its own, which it throws away.
"""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from harness import machine, milliseconds, print_table, use_home

from huwic_site.launcher import workbench

REQUESTS = 7
PAGES = ("campaign-agreement", "api-campaign-agreement", "campaign-detail")

_ITEMS = """
    INSERT INTO annotation_item (campaign_id, ordinal, lemma, pos, external_id, presupposed,
        distinction, method, rank, resolution, final_label)
    SELECT %(campaign)s, n, 'melléknév' || word, 'ADJ', '',
        (ARRAY['same', 'different', 'same', 'different'])[1 + senses],
        (ARRAY['1. hegyes', '1. hegyes | 2. okos', '2. okos', '2. okos | 3. élénk'])[1 + senses],
        'classes', 1 + word, 'open', ''
    FROM generate_series(0, %(items)s - 1) n,
        LATERAL (SELECT n %% %(adjectives)s AS word, n / %(adjectives)s %% 4 AS senses) AS place
"""

# Two different people answer each item. They stray more from the labels of later adjectives.
_ANSWERS = """
    INSERT INTO annotation_assignment (campaign_id, item_id, ordinal, holder_id, label,
        answered_at, seconds)
    SELECT campaign_id, id, ordinal,
        (%(members)s)[1 + (ordinal / 7 + slot * (1 + ordinal %% (%(people)s - 1))) %% %(people)s],
        CASE WHEN random() < 0.02 THEN 'undecided'
            WHEN random() > 0.3 * rank / %(adjectives)s THEN presupposed
            WHEN presupposed = 'same' THEN 'different' ELSE 'same' END,
        now() - ordinal * interval '20 seconds', 3 + 9 * random()
    FROM annotation_item, generate_series(0, 1) slot WHERE campaign_id = %(campaign)s
"""


def fill(name: str, answers: int, annotators: int, adjectives: int) -> None:
    from django.db import connection

    from annotation.models import Campaign, State
    from annotation.services.slots import lay_out
    from huwic_base.accounts.models import Role, User

    campaign = Campaign.create_named(name, state=State.OPEN, size=answers // 2)
    people = (
        User.objects.create(username=f"{name}-{number}", role=Role.ANNOTATOR)
        for number in range(1, annotators + 1)
    )
    members = [
        campaign.members.create(user=user, number=number, annotates=True).pk
        for number, user in enumerate(people, 1)
    ]
    sizes = {"items": campaign.size, "adjectives": adjectives, "people": annotators}
    with connection.cursor() as cursor:
        for query in (_ITEMS, _ANSWERS, "ANALYZE"):
            cursor.execute(query, {"campaign": campaign.pk, "members": members, **sizes})
    lay_out(campaign)


def time_pages(name: str) -> list[tuple[str, str, str]]:
    from django.test import Client
    from django.urls import reverse

    from huwic_base.accounts.models import Role, User

    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.create(username="admin", role=Role.ADMIN))

    def get(url: str) -> None:
        assert client.get(url).status_code == 200

    rows = []
    for url in (reverse(page, args=[name]) for page in PAGES):
        first, _ = milliseconds([partial(get, url)])
        median, _ = milliseconds([partial(get, url)] * REQUESTS)
        rows.append((f"`{url}`", f"{median:.0f} ms", f"{first:.0f} ms"))
    return rows


def main(answers: int = 200_000, annotators: int = 10, adjectives: int = 1000) -> None:
    typer.echo(f"{answers:,} answers; {machine()}\n")
    with TemporaryDirectory(prefix="huwic-") as work:
        Path(work).chmod(0o711)  # As root, the servers run as another user.
        use_home(Path(work))
        with workbench():
            fill("large", answers, annotators, adjectives)
            print_table(["Request", "Median", "First"], time_pages("large"))


if __name__ == "__main__":
    typer.run(main)
