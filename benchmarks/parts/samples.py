"""Sense tagging. The large sample is of the size of the Hungarian sense-tagged corpus."""

from collections.abc import Iterator
from functools import partial

from benchmarks import notebook, staging
from benchmarks.inputs.datasets import USAGES_A_WORD, write_sense_table, write_senseval
from benchmarks.inputs.texts import write_conllu
from benchmarks.installation import Installation, new_installation
from benchmarks.peers import scripts
from benchmarks.rows import API, COMMAND, PAGE, Peer, Row, Trial, counted
from benchmarks.steps.annotating import PRESSES, time_turns
from benchmarks.steps.releases import time_release
from benchmarks.timing import command, script, summary

WORDS = 4
TOKENS = 1_000_000
PEERS_WORDS = 4
"""It reads no more, and its time is scaled."""


def measure(trial: Trial) -> Iterator[Row]:
    with new_installation(trial.folder) as site:
        yield _drawing(trial, site)
        yield from _tagging(trial, site)
        yield from _tagged(trial, site)


def _drawing(trial: Trial, site: Installation) -> Row:
    files = write_conllu(trial.folder / "texts", trial.language.documents(trial.size(TOKENS)))
    command("corpus", "add", "texts", files)
    words = [f"{noun}.n" for noun in trial.language.lemmas["NOUN"].head(trial.size(WORDS))]
    named = [f"--word={word}" for word in words]
    drawn = command("sample", "draw", f"{COMMAND}-drawn", "--corpus", "texts", *named)
    body = {"name": f"{API}-drawn", "corpus": "texts", "words": words}
    return Row(
        "Draw a sample",
        f"{counted(drawn.result['items'], 'usages')}, {counted(trial.size(TOKENS), 'tokens')}",
        page=site.browser.time_form("new/sample/", name=f"{PAGE}-drawn", words=" ".join(words)),
        api=site.api.time("POST", "samples/draw/", body),
        command=drawn,
    ).agreeing_on("items")


def _tagging(trial: Trial, site: Installation) -> Iterator[Row]:
    nouns = trial.language.lemmas["NOUN"].head(trial.size(WORDS)).to_list()
    file, size = write_sense_table(trial.folder / "senses.csv", nouns), counted(len(nouns), "words")
    page, api = (f"campaigns/{name}-drawn/" for name in (PAGE, API))
    yield Row(
        "Import senses",
        size,
        page=site.browser.time_form(f"{page}words/", "form:has([name=file]) button", file=file),
        api=site.api.time("POST", f"{api}senses/", {"file": file}),
        command=command("sample", "senses", f"{COMMAND}-drawn", file),
    )
    first, second = script(staging.add_annotators, 2).result
    for campaign in (page, api):
        site.api.time("PATCH", campaign, {"state": "open", "annotators": [first, second]})
    yield Row(
        "Next usage and submit",
        size,
        page=summary(site.browser_of(first).time_keys(f"{page}annotate/", "1" * PRESSES, "#item")),
        api=time_turns(site.api_of(second), f"{API}-drawn"),
    )


def _tagged(trial: Trial, site: Installation) -> Iterator[Row]:
    words = trial.size(WORDS)
    file = write_senseval(trial.folder / "sample.xml", trial.language, words)
    size = counted(words * USAGES_A_WORD, "usages")
    yield Row(
        "Import Senseval XML",
        size,
        page=site.browser.time_form("new/senseval/", name=PAGE, file=file),
        api=site.api.time("POST", "samples/import/", {"name": API, "file": file}),
        command=command("sample", "import", COMMAND, file),
        python=script(notebook.read_sample, file),
    ).agreeing_on("items")
    yield Row(
        "Report",
        size,
        page=site.browser.time_reading([f"campaigns/{PAGE}/report/"] * 5),
        api=site.api.time_reading([f"campaigns/{API}/report/"] * 5),
        command=command("sample", "report", COMMAND),
    )
    share = write_senseval(trial.folder / "share.xml", trial.language, min(words, PEERS_WORDS))
    refitting = script(scripts.naive_bayes, share).scaled(max(words / PEERS_WORDS, 1))
    yield trial.job_row(
        "Baselines",
        size,
        page=partial(site.browser.time_form, f"campaigns/{PAGE}/baselines/"),
        api=partial(site.api.time, "POST", f"campaigns/{API}/baselines/"),
        command=command("baseline", COMMAND),
        python=partial(script, notebook.baselines, file),
        peers=[Peer("scikit-learn, one model", refitting)],
    )
    yield Row(
        "Export Senseval XML",
        size,
        page=site.browser.time_form(f"campaigns/{PAGE}/senseval/", seed=0),
        api=time_release(site, API, "senseval"),
        command=command("export", COMMAND, trial.folder / "out", "--format", "senseval"),
    )
    yield Row(
        "Turn it into pairs",
        size,
        page=site.browser.time_form(f"campaigns/{PAGE}/to-pairs/", name=f"{PAGE}-pairs"),
        api=site.api.time("POST", f"campaigns/{API}/to-pairs/", {"name": f"{API}-pairs"}),
        command=command("sample", "pairs", COMMAND, f"{COMMAND}-pairs"),
    )
