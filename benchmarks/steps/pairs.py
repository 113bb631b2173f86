from collections.abc import Iterator

from benchmarks import notebook
from benchmarks.installation import Installation
from benchmarks.rows import API, COMMAND, PAGE, Row, Trial, counted
from benchmarks.steps.corpora import index_in, size_of
from benchmarks.timing import command, printing_command, script

ADJECTIVES = 100
INVENTORY = "best"
ALIKE = {"reuse_sentences": True}
"""So that every entrance draws the same items."""


def measure(trial: Trial, site: Installation) -> Iterator[Row]:
    best = ["--run", f"{COMMAND}-classes", "--top", trial.size(ADJECTIVES), "--accept-passing"]
    command("inventory", "create", INVENTORY, *best)
    senses = trial.folder / "best.txt"
    senses.write_bytes(printing_command("inventory", "export", INVENTORY).result)

    drawn = command("pairs", "generate", COMMAND, "--inventory", INVENTORY, "--corpus", COMMAND)
    size = counted(drawn.result["items"], "items")
    yield Row(
        "Draw pairs",
        f"{size}, {size_of(trial)}",
        page=site.browser.time_form(
            "new/campaign/", name=PAGE, inventory=[INVENTORY], corpora=[PAGE], **ALIKE
        ),
        api=site.api.time(
            "POST",
            "pairs/generate/",
            {"name": API, "inventory": INVENTORY, "corpora": [API], **ALIKE},
        ),
        command=drawn,
        python=script(notebook.draw_pairs, index_in(trial), senses),
    )
    yield Row(
        "Browse the items",
        size,
        page=site.browser.time_reading(f"campaigns/{PAGE}/items/?page={n}" for n in range(1, 6)),
        api=site.api.time_reading([f"campaigns/{API}/items/"] * 5),
    )
    shown, called = (_sentences(site, name) for name in (PAGE, API))
    yield Row(
        "Other sentences for one",
        size,
        page=site.browser.time_reading(shown),
        api=site.api.time_reading(called),
    )
    yield _topping_up(site)


def _topping_up(site: Installation) -> Row:
    """Of campaigns with one item for each adjective, which leaves nouns to draw."""
    for name in (PAGE, API, COMMAND):
        few = [
            "--inventory",
            INVENTORY,
            "--corpus",
            name,
            "--per-adjective",
            1,
            "--reuse-sentences",
        ]
        command("pairs", "generate", f"{name}-few", *few)
    added = command(
        "pairs", "top-up", f"{COMMAND}-few", "--label", "different", "--reuse-sentences"
    )
    return Row(
        "Top up",
        counted(added.result["items"], "items"),
        page=site.browser.time_form(
            f"campaigns/{PAGE}-few/items/top-up/", label="different", **ALIKE
        ),
        api=site.api.time("POST", f"campaigns/{API}-few/top-ups/", {"label": "different", **ALIKE}),
        command=added,
    )


def _sentences(site: Installation, campaign: str) -> list[str]:
    items = site.api.get(f"campaigns/{campaign}/items/")["results"][::20]
    return [f"items/{item['id']}/sentences/1/" for item in items]
