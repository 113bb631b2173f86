import pytest

from tests.fixtures.access import ADMINS, LINGUISTS, Route


def on(*names):
    return lambda world: list(names)


RUN, SWEEP, VECTORS = on("first"), on("grid"), on("counts")

ROUTES = [
    Route("vectors-list", LINGUISTS),
    Route("vectors-detail", LINGUISTS, args=VECTORS, data=lambda world: {"word": "nincs"}),
    Route("vectors-delete", ADMINS, "POST", VECTORS),
    Route("run-list", LINGUISTS),
    Route("run-detail", LINGUISTS, args=RUN),
    Route("run-comparison", LINGUISTS, args=RUN, data=lambda world: {"with": "first"}),
    Route("run-delete", ADMINS, "POST", RUN),
    Route("sweep-detail", LINGUISTS, args=SWEEP),
    Route("sweep-plot", LINGUISTS, args=SWEEP),
    Route("sweep-delete", ADMINS, "POST", SWEEP),
    *(
        Route(name, ADMINS, method)
        for name in ("vectors-create", "vectors-train", "run-create", "sweep-create")
        for method in ("GET", "POST")
    ),
    *(
        route
        for kind, args in (("vectors", VECTORS), ("run", RUN), ("sweep", SWEEP))
        for route in (
            Route(f"api-{kind}-list", LINGUISTS),
            Route(f"api-{kind}-list", ADMINS, "POST"),
            Route(f"api-{kind}-detail", LINGUISTS, args=args),
            Route(f"api-{kind}-detail", ADMINS, "DELETE", args),
        )
    ),
    Route("api-vectors-train", ADMINS, "POST"),
    Route("api-vectors-nearest", LINGUISTS, args=VECTORS),
    Route("api-run-candidates", LINGUISTS, args=RUN),
    Route("api-run-cliques", LINGUISTS, args=RUN),
    Route("api-run-graph", LINGUISTS, args=RUN),
    Route("api-run-neighbourhood", LINGUISTS, args=RUN),
    Route("api-run-comparison", LINGUISTS, args=on("first", "first")),
    Route("api-run-parameters", LINGUISTS, args=lambda run: [run.corpus.name]),
]


@pytest.mark.usefixtures("demo_vectors", "demo_sweep")
def test_access(check_access, demo_run, subtests):
    for route in ROUTES:
        with subtests.test(str(route)):
            check_access(route, demo_run)
