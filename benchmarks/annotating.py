"""Import, the annotation loop and export, beside Label Studio on the same PostgreSQL.

    python benchmarks/annotating.py WORK_FOLDER --label-studio /its/own/venv/bin/label-studio

Label Studio is bound to loopback, with its analytics and version check off.
"""

import json
import os
import random
import secrets
import signal
import socket
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any

import typer
from harness import machine, print_table, time_huwic, use_home
from serving import Api, huwic_up

from huwic_site.launcher import workbench

TURNS = 100
CROWD, CROWD_ITEMS = 50, 2_000
LABEL_CONFIG = """<View><Text name="one" value="$sentence1"/><Text name="two" value="$sentence2"/>
<Choices name="label" toName="one">
<Choice value="same"/><Choice value="different"/></Choices></View>"""


def made_up_pairs(size: int) -> list[dict[str, Any]]:
    chance = random.Random(size)
    words = ["".join(chance.choices("aábdeéfghiklmnoóöprstuüvz", k=6)) for _ in range(20_000)]

    def pair(number: int) -> dict[str, Any]:
        word = words[number // 10]
        row = {"idx": number, "word": word, "label": number % 2 == 0}
        for side in "12":
            sentence = " ".join([*chance.choices(words, k=5), word, *chance.choices(words, k=9)])
            row |= {f"sentence{side}": f"{sentence}.", f"start{side}": 35, f"end{side}": 41}
        return row

    return [pair(number) for number in range(size)]


@contextmanager
def label_studio(program: Path, work: Path) -> Iterator[Api]:
    from django.db import connection

    with connection.cursor() as cursor:
        cursor.execute("CREATE DATABASE label_studio")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    token = secrets.token_hex(20)
    environment = {
        "PATH": os.defpath,
        "HOME": str(work),
        "DJANGO_DB": "default",
        "POSTGRE_NAME": "label_studio",
        "POSTGRE_USER": "huwic",
        "POSTGRE_HOST": connection.get_connection_params()["host"],
        "COLLECT_ANALYTICS": "false",
        "LATEST_VERSION_CHECK": "false",
        "SENTRY_DSN": "",
        "FRONTEND_SENTRY_DSN": "",
    }
    command = f"start --no-browser --internal-host 127.0.0.1 --port {port} --user-token {token}"
    login = f"--username timer@example.org --password {token} --enable-legacy-api-token"
    with (work / "label-studio.log").open("w") as log:
        server = subprocess.Popen(
            [program, *command.split(), *login.split()], env=environment, stdout=log, stderr=log
        )
    try:
        api = Api(port, token)
        while server.poll() is None:
            with suppress(ConnectionError):
                api.call("GET", "/api/projects")
                break
            api.hang_up()
            time.sleep(1)
        yield api
    finally:
        server.send_signal(signal.SIGTERM)
        server.wait()


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def turn_times(api: Api, turn: Callable[[], object]) -> tuple[float, float]:
    """The median and the 95th percentile in milliseconds, after a few turns to warm up."""
    api.hang_up()
    times = [1000 * seconds(turn) for _ in range(5 + TURNS)][5:]
    return statistics.median(times), statistics.quantiles(times, n=20)[-1]


def our_turn(api: Api, campaign: str) -> bool:
    assignment = api.call("POST", f"/api/v1/campaigns/{campaign}/next/")
    if assignment:
        api.call("PUT", f"/api/v1/assignments/{assignment['id']}/answer/", {"label": "same"})
    return bool(assignment)


def time_peer(api: Api, pairs: list[dict[str, Any]]) -> tuple[float, tuple[float, float], float]:
    api.hang_up()
    settings = {"title": "pairs", "label_config": LABEL_CONFIG, "maximum_annotations": 2}
    project = f"/api/projects/{api.call('POST', '/api/projects', settings)['id']}"
    body = json.dumps(pairs).encode()
    choice = {"from_name": "label", "to_name": "one", "type": "choices"}
    answer = {"result": [{**choice, "value": {"choices": ["same"]}}]}

    def turn() -> None:
        task = api.call("GET", f"{project}/next")
        api.call("POST", f"/api/tasks/{task['id']}/annotations", answer)

    export = f"{project}/export?exportType=JSON&download_all_tasks=true"
    return (
        seconds(lambda: api.fetch("POST", f"{project}/import", body)),
        turn_times(api, turn),
        seconds(lambda: api.fetch("GET", export)),
    )


def annotators(port: int, campaign: str, count: int) -> list[Api]:
    """Open the campaign for new people."""
    from annotation.models import Campaign
    from annotation.services.campaigns import configure
    from huwic_base.accounts.models import User
    from huwic_base.accounts.services import issue_token

    users = [
        User.objects.create(username=f"{campaign}-{n}", role="annotator") for n in range(count)
    ]
    configure(Campaign.objects.named(campaign), state="open", annotators=users)
    return [Api(port, issue_token(user)) for user in users]


def answer_nine_tenths(campaign: str, number: int) -> None:
    """As if that member had gone through 90% of their order."""
    from django.db import connection

    from annotation.core.order import personal_order
    from annotation.models import Member

    member = Member.objects.get(campaign__name=campaign, number=number)
    size = member.campaign.size
    stride, offset = personal_order(seed=member.campaign.seed, person=number, size=size)
    steps = range(member.cursor, size * 9 // 10)
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE annotation_assignment SET holder_id = %s, label = 'same', answered_at = now()"
            " WHERE id IN (SELECT min(id) FROM annotation_assignment WHERE campaign_id = %s"
            "   AND holder_id IS NULL AND ordinal = ANY(%s) GROUP BY item_id)",
            [member.pk, member.campaign_id, [(step * stride + offset) % size for step in steps]],
        )
        cursor.execute("VACUUM ANALYZE annotation_assignment")
    Member.objects.filter(pk=member.pk).update(cursor=steps.stop)


def import_pairs(work: Path, campaign: str, pairs: list[dict[str, Any]]) -> Any:
    file = work / f"{campaign}.jsonl"
    file.write_text("".join(f"{json.dumps(pair)}\n" for pair in pairs))
    return time_huwic("pairs", "import", campaign, file)


def compare(work: Path, port: int, peer: Api, size: int) -> Iterator[list[str]]:
    name, pairs = f"pairs{size}", made_up_pairs(size)
    their_import, their_turn, their_export = time_peer(peer, pairs)

    def whole(step: str, ours: Any, theirs: float) -> list[str]:
        shown = f"{ours.seconds:.1f} s, {ours.peak_mb:.0f} MB"
        return [f"{size:,}", step, shown, f"{theirs:.1f} s", f"{theirs / ours.seconds:.1f}×"]

    def loop(step: str, api: Api, *, with_peer: bool = False) -> list[str]:
        ours = turn_times(api, lambda: our_turn(api, name))
        beside = ["{:.0f} ms ({:.0f})".format(*their_turn), f"{their_turn[0] / ours[0]:.0f}×"]
        return [
            f"{size:,}",
            step,
            "{:.1f} ms ({:.1f})".format(*ours),
            *(beside if with_peer else "––"),
        ]

    yield whole("Import", import_pairs(work, name, pairs), their_import)
    first, second = annotators(port, name, 2)
    yield loop("Next item and submit", first, with_peer=True)
    everything = ["--presupposed", "--no-balance", "--per-adjective", 0]
    export = time_huwic("export", name, work / f"{name}-out", "--format", "jsonl", *everything)
    assert export.result["items"] == size
    yield whole("Export", export, their_export)
    answer_nine_tenths(name, 1)
    yield loop("The same, 90% ahead of the partner", first)
    answer_nine_tenths(name, 2)
    yield loop("The same, 90% of all done", second)


def crowd(work: Path, port: int) -> str:
    from django.db.models import Count

    from annotation.models import Item

    import_pairs(work, "crowd", made_up_pairs(CROWD_ITEMS))
    people = annotators(port, "crowd", CROWD)
    start = time.perf_counter()
    with ThreadPoolExecutor(CROWD) as pool:
        given = sum(pool.map(lambda api: sum(iter(lambda: our_turn(api, "crowd"), False)), people))
    rate = given / (time.perf_counter() - start)
    items = Item.objects.filter(campaign__name="crowd")
    stored = items.annotate(n=Count("assignments__answered_at")).values_list("n", flat=True)
    return (
        f"{CROWD} annotators at once, without pause: {given:,} answers acknowledged at "
        f"{rate:.0f} a second, {sum(stored):,} stored, {min(stored)} to {max(stored)} an item."
    )


def main(
    work: Path,
    program: Annotated[Path, typer.Option("--label-studio")],
    size: Annotated[list[int] | None, typer.Option(show_default="10000 and 100000")] = None,
) -> None:
    use_home(work)
    print(machine(), end="\n\n")
    with workbench(), huwic_up() as port, label_studio(program, work.absolute()) as peer:
        rows = [
            row for each in size or [10_000, 100_000] for row in compare(work, port, peer, each)
        ]
        print_table(["Items", "Step", "HuWiC Workbench", "Label Studio", "Ratio"], rows)
        print(crowd(work, port))


if __name__ == "__main__":
    typer.run(main)
