from types import SimpleNamespace

from induction.core.review.edits.decisions import Accept
from induction.review.selectors.queue import QueueFilter
from induction.review.services.adjectives import edit_adjective
from induction.review.services.bulk import apply_to_all
from induction.review.services.launching import launch_export
from induction.review.services.previews import preview_bulk_action
from tests.fixtures.access import ADMINS, LINGUISTS, Route


def inventory(world):
    return [world.inventory.name]


def adjective(world):
    return [world.inventory.name, world.adjective.pk]


def batch(world):
    return [world.inventory.name, world.batch.pk]


def routes(args, *names):
    return [Route(name, LINGUISTS, method, args) for method, name in map(str.split, names)]


ROUTES = [
    *routes(
        lambda world: [],
        *("GET inventory-list", "POST inventory-create", "POST inventory-import"),
        *("GET api-inventory-list", "POST api-inventory-list"),
    ),
    *routes(
        inventory,
        *("GET inventory-detail", "GET inventory-review", "POST adjective-create"),
        *("POST inventory-merge", "POST inventory-settings", "GET inventory-export"),
        *("POST inventory-bulk", "GET api-inventory-detail", "PUT api-inventory-evidence"),
        *("GET api-inventory-export", "POST api-inventory-merge", "POST api-inventory-bulk"),
        *("GET api-adjective-list", "POST api-adjective-list"),
    ),
    *routes(inventory, "POST inventory-spellings", "GET api-spelling-list"),
    *routes(adjective, "GET adjective-spellings", "POST adjective-spellings-rule"),
    *routes(
        lambda world: [world.inventory.name, "rosz"],
        *("PUT api-spelling-detail", "DELETE api-spelling-detail"),
    ),
    *routes(lambda world: [world.inventory.name, world.preview.pk], "GET inventory-preview"),
    *routes(inventory, "POST api-inventory-export"),
    *routes(
        lambda world: [world.inventory.name, world.export],
        *("GET inventory-export-file", "GET api-inventory-export-file"),
    ),
    *routes(batch, "POST inventory-bulk-undo", "POST api-inventory-bulk-undo"),
    *routes(
        adjective,
        *("GET adjective-detail", "POST adjective-edit", "GET adjective-lines"),
        *("GET adjective-context", "GET adjective-graph", "GET api-adjective-detail"),
        *("GET api-adjective-edits", "POST api-adjective-edits", "GET api-adjective-lines"),
    ),
    Route("api-adjective-undo", LINGUISTS, "POST", lambda world: [*adjective(world), 1]),
    *routes(adjective, "POST adjective-delete", "DELETE api-adjective-detail"),
    Route("inventory-delete", ADMINS, "POST", inventory),
    Route("api-inventory-detail", ADMINS, "DELETE", inventory),
]


def test_who_gets_in(check_access, inventory_of, finish_job):
    made = inventory_of("zajos : lármás, zajos\nváros, utca\nzajos : viharos, zajos\nsiker\n")
    row = edit_adjective(adjective=made.adjectives.get(), edit=Accept(1), user=None)
    done = apply_to_all(
        inventory=made, wanted=QueueFilter(), action="reject_failing", expected=1, user=None
    )
    preview = preview_bulk_action(made, wanted=QueueFilter(), action="reject_open")
    export = finish_job(launch_export(made, suffix="txt", user=None))["id"]
    world = SimpleNamespace(
        inventory=made, adjective=row, batch=done, preview=preview, export=export
    )
    for route in ROUTES:
        check_access(route, world)
