"""Times the review pages over HTTP, against a real `huwic up`.

    python benchmarks/review.py CORPUS WORK [--adjectives 5000]

CORPUS is a file or folder; `long_tail.py FILE --tokens 60000000` writes one of the target size.
The inventory has the corpus's commonest adjectives, with made-up senses of their real nouns and
random vectors. The commonest of all is a hub with 300 candidates.
"""

import json
import random
import re
from functools import partial
from http.cookiejar import CookieJar
from itertools import count
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import numpy as np
import typer
from harness import machine, milliseconds, print_table, time_huwic, use_home
from serving import huwic_up

from induction.core.candidates import CandidateSense
from induction.core.clique_files import write_cliques
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.storage import MANIFEST

HUB_SENSES = 300
SAMPLE = 40
DIMENSIONS = 300
INVENTORY = "/inventories/timed/"
API = f"/api/v1{INVENTORY}"


class Browser:
    """A signed-in linguist's requests."""

    def __init__(self, port: int, password: str) -> None:
        self._origin, self._cookies = f"http://127.0.0.1:{port}", CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self._cookies))
        with self._opener.open(self._origin + INVENTORY) as sign_in:
            path = sign_in.url.removeprefix(self._origin)
        form = urlencode({"username": "linguist", "password": password})
        self.fetch(path, form.encode(), "POST", "application/x-www-form-urlencoded")

    def fetch(
        self, path: str, body: bytes | None = None, method: str = "GET", kind: str = ""
    ) -> bytes:
        token = next(cookie.value for cookie in self._cookies if "csrf" in cookie.name)
        headers = {"X-CSRFToken": token or "", "Content-Type": kind or "application/json"}
        with self._opener.open(Request(self._origin + path, body, headers, method=method)) as reply:
            return bytes(reply.read())

    def send(self, path: str, body: object, method: str = "POST") -> bytes:
        return self.fetch(path, json.dumps(body).encode(), method)

    def ids(self, **query: object) -> list[int]:
        rows = json.loads(self.fetch(f"{API}adjectives/?{urlencode(query)}"))["results"]
        return [row["id"] for row in rows]


def made_up_senses(index: CorpusIndex, size: int) -> list[CandidateSense]:
    chance = random.Random(0)
    adjectives = [word for word in index.commonest_adjectives(size) if re.fullmatch(r"\w+", word)]
    senses = []
    for rank, adjective in enumerate(adjectives):
        counts = index.pair_counts([adjective])[adjective]
        nouns = sorted(filter(str.isalnum, counts), key=lambda noun: -counts[noun]) or ["noun"]
        number = chance.randint(2, 5) if rank else HUB_SENSES
        alike = adjectives[rank + 1 : rank + 200] + adjectives[max(0, rank - 200) : rank]
        for at in range(number):
            own = tuple(nouns[at : 12 * number : number]) or (f"noun{at}",)
            senses.append(CandidateSense(adjective, (adjective, *chance.sample(alike, 2)), own))
    return senses


def write_vectors(path: Path, words: set[str]) -> None:
    rows = np.random.default_rng(0).standard_normal((len(words), DIMENSIONS), dtype=np.float32)
    with path.open("wb") as file:
        file.write(f"{len(words)} {DIMENSIONS}\n".encode())
        for word, row in zip(sorted(words), rows, strict=True):
            file.write(f"{word} ".encode() + row.tobytes() + b"\n")


def time_pages(browser: Browser, size: int) -> list[tuple[str, str, str, str]]:
    def pages(ids: list[int], part: str = "") -> list[partial[bytes]]:
        return [partial(browser.fetch, f"{INVENTORY}adjectives/{pk}/{part}") for pk in ids]

    def edits(ids: list[int]) -> list[partial[bytes]]:
        versions = {pk: count() for pk in ids}
        return [
            partial(
                browser.send,
                f"{INVENTORY}adjectives/{pk}/edit/",
                {"version": next(versions[pk]), "edit": {"action": action, "sense": 1}},
            )
            for pk in ids
            for action in ("accept", "reopen")
        ]

    ids = browser.ids(order="frequency", page_size=1000)
    hub, commonest = ids[:1], ids[1 : SAMPLE + 1]
    typical = random.Random(0).sample(browser.ids(order="alphabet", page_size=1000), SAMPLE)
    typical = [pk for pk in typical if pk not in hub + commonest]
    milliseconds(pages(ids[-SAMPLE:]) + pages(ids[-SAMPLE:], "graph/"))  # Each worker loads numpy.

    queues = [f"page={1 + n * size // 50 // SAMPLE}" for n in range(SAMPLE)]
    filters = ["search=a&order=alphabet", "finding=3.c&state=waiting", "order=frequency"] * 10
    cases = {
        "Queue": (200, [partial(browser.fetch, f"{INVENTORY}?{query}") for query in queues]),
        "Queue, filtered": (200, [partial(browser.fetch, f"{INVENTORY}?{q}") for q in filters]),
        "Adjective": (200, pages(typical)),
        f"Adjective, the {SAMPLE} commonest": (200, pages(commonest)),
        "Adjective, the hub": (200, pages(hub * 10)),
        "Its graph": (200, pages(typical, "graph/")),
        "Its sentences": (200, pages(typical, "lines/?sense=1")),
        "Edit, with the page redrawn": (100, edits(typical)),
        f"Edit, the {SAMPLE} commonest": (100, edits(commonest)),
        "Edit, the hub": (100, edits(hub * 5)),
    }
    return [
        (name, *(f"{time:.0f}" for time in milliseconds(calls)), str(target))
        for name, (target, calls) in cases.items()
    ]


def main(corpus: Path, work: Path, adjectives: int = 5000) -> None:
    use_home(work)
    tokens = time_huwic("corpus", "add", "timed", corpus).result["tokens"]
    senses = made_up_senses(CorpusIndex(next((work / "home").rglob(MANIFEST)).parent), adjectives)
    (work / "senses.txt").write_text("".join(write_cliques(senses)))
    write_vectors(work / "random.bin", {word for s in senses for word in s.members + s.nouns})
    time_huwic("vectors", "add", "random", work / "random.bin")
    imported = time_huwic("inventory", "import", "timed", work / "senses.txt")
    password = time_huwic("user", "add", "linguist", "--role", "linguist").result["password"]
    size = imported.result["adjectives"]

    with huwic_up() as port:
        browser = Browser(port, password)
        evidence = {"corpora": ["timed"], "vectors": "random", "vague_nouns": ["dolog"]}
        assessing, _ = milliseconds([partial(browser.send, f"{API}evidence/", evidence, "PUT")])
        rows = time_pages(browser, size)

    print(f"{size:,} adjectives, {len(senses):,} senses, {tokens:,} tokens. {machine()}.\n")
    print_table(["Request", "Median, ms", "Slowest, ms", "Target, ms"], rows)
    print(
        f"Importing: {imported.seconds:.1f} s. Applying all rules anew: {assessing / 1000:.1f} s."
    )


if __name__ == "__main__":
    typer.run(main)
