"""Agreement and adjudication, in a campaign that has all its answers."""

from collections.abc import Iterator
from functools import partial

from benchmarks import notebook, staging
from benchmarks.inputs.datasets import write_judgments
from benchmarks.installation import Installation
from benchmarks.peers import scripts
from benchmarks.rows import COMMAND, Peer, Row, Trial, counted
from benchmarks.timing import command, script, time_each

REQUESTS = 5
ADJUDICATOR = "adjudicator"
CAMPAIGN = f"campaigns/{COMMAND}/"


def measure(trial: Trial, site: Installation) -> Iterator[Row]:
    script(staging.answer_all, COMMAND)
    items = site.api.get(CAMPAIGN)["items"]
    size = counted(2 * items, "answers")

    def reading(feature: str, page: str, api: str, *words: str) -> Row:
        return Row(
            feature,
            size,
            page=site.browser.time_reading([page] * REQUESTS),
            api=site.api.time_reading([api] * REQUESTS),
            command=command(*words) if words else None,
        )

    yield reading("Home and campaign list", "./", "campaigns/")
    yield reading("A campaign's overview", CAMPAIGN, CAMPAIGN, "campaign", "status", COMMAND)
    results = site.browser.time_reading([f"{CAMPAIGN}results/"] * REQUESTS)
    yield Row("Its figures, which load afterwards", size, page=results)
    report = f"{CAMPAIGN}agreement/"
    yield reading("Agreement", report, report, "agreement", COMMAND)
    by_word = f"{report}by/lemma/"
    yield reading("Agreement by word", by_word, by_word, "agreement", COMMAND, "--by-lemma")

    file = write_judgments(trial.folder / "judgments.csv", trial.language, items)
    yield Row(
        "Agreement in a file",
        size,
        command=command("agreement", "--file", file),
        python=script(notebook.agreement, file),
        peers=[Peer("pandas, statsmodels", script(scripts.agreement, file))],
    ).agreeing_on("items")

    yield from _adjudicating(site, size)


def _adjudicating(site: Installation, size: str) -> Iterator[Row]:
    browser, api = site.browser_of(ADJUDICATOR), site.api_of(ADJUDICATOR)
    disputes = [f"{CAMPAIGN}disputes/"] * REQUESTS
    yield Row("List the disputes", size, browser.time_reading(disputes), api.time_reading(disputes))
    ids = [item["id"] for item in api.get(disputes[0])["results"]]
    shown = browser.time_reading(f"items/{pk}/ruling/" for pk in ids[:10])
    api.hang_up()
    decide = partial(api.call, "PUT", body={"label": "same"})
    decided = time_each(partial(decide, f"items/{pk}/decision/") for pk in ids[:20])
    yield Row("Adjudicate", size, shown, decided)
