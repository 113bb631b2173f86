from uuid import uuid4

from tests.fixtures.access import LINGUISTS, Route

ROUTES = [
    Route(name.format(kind), LINGUISTS, method, lambda world, args=(owner, *rest): args)
    for kind, owner in [("inventory", "senses"), ("sample", "sample")]
    for rest, names in [
        ([], ["POST {}-suggest", "POST api-{}-suggest", "POST api-{}-replies"]),
        ([uuid4()], ["POST {}-round", "POST {}-round-send", "GET {}-round-requests"]),
        ([uuid4()], ["GET api-{}-round", "POST api-{}-round-send", "GET api-{}-round-requests"]),
    ]
    for method, name in map(str.split, names)
]


def test_who_gets_in(check_access, demo_inventory, draw_sample):
    draw_sample()
    for route in ROUTES:
        check_access(route)
