import pytest

from tests.fixtures.access import ADMINS, LINGUISTS, Route


def on(*arguments):
    return lambda world: list(arguments)


DEMO = on("demo")

ROUTES = [
    Route("corpus-list", LINGUISTS),
    Route("corpus-detail", LINGUISTS, args=DEMO),
    Route(
        "corpus-context",
        LINGUISTS,
        args=on("demo", 1),
        data=lambda corpus: {"in": corpus.index.concordance("éles")[0].sentence.address.document},
    ),
    Route("corpus-sketch", LINGUISTS, args=DEMO),
    Route("corpus-concordance", LINGUISTS, args=DEMO),
    Route("corpus-relations", LINGUISTS, args=DEMO),
    Route("corpus-delete", ADMINS, "POST", DEMO),
    Route("corpus-get", ADMINS, "POST", on("nerkor")),
    *(
        Route(name, ADMINS, method, args)
        for name, args in (
            ("corpus-create", on()),
            ("corpus-preview", on()),
            ("corpus-credit", DEMO),
        )
        for method in ("GET", "POST")
    ),
    Route("api-corpus-list", LINGUISTS),
    Route("api-corpus-list", ADMINS, "POST"),
    Route("api-corpus-detail", LINGUISTS, args=DEMO),
    Route("api-corpus-detail", ADMINS, "PATCH", DEMO),
    Route("api-corpus-detail", ADMINS, "DELETE", DEMO),
    Route("api-corpus-concordance", LINGUISTS, args=DEMO),
    Route("api-corpus-sketch", LINGUISTS, args=DEMO),
    Route("api-corpus-lemmas", LINGUISTS, args=DEMO),
    Route("api-corpus-preview", ADMINS, "POST"),
    Route("api-corpus-taggers", ADMINS),
    Route("api-corpus-get", ADMINS, "POST"),
]


@pytest.mark.parametrize("route", ROUTES, ids=str)
def test_access(check_access, demo_corpus, route):
    check_access(route, demo_corpus)
