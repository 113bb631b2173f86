"""Whatever is sent, the API answers with JSON that names the cause."""

import pytest


@pytest.fixture
def post(client_of, admin):
    def send(body, path="runs/"):
        return client_of(admin).post(f"/api/v1/{path}", body, content_type="application/json")

    return send


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (r'"a\u0000"', "NUL"),
        (r'{"a\u0000": 1}', "NUL"),
        (r'["\ud800"]', "surrogate"),
        (str(2**63), "too large"),
        ("-1e999", "not finite"),
        ("[" * 20 + "]" * 20, "nested"),
    ],
)
def test_what_cannot_be_stored_is_refused(post, value, cause):
    reply = post(f'{{"name": "a", "corpus": "b", "parameters": {{"mass": {value}}}}}')
    assert (reply.status_code, reply.json()["field"]) == (400, "parameters")
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize(
    "body",
    ["[" * 100_000, "NaN", "null", "[]", "9" * 5000, r'{"\ud800": 1}', b"\xff"],
    ids=lambda body: ascii(body[:8]),
)
def test_a_body_that_is_no_object_is_refused(post, body):
    reply = post(body)
    assert reply.status_code == 400
    assert reply.json()["detail"]


@pytest.mark.parametrize("seconds", ["nan", "inf", "1e30"])
def test_the_numbers_of_a_form_are_checked_too(client_of, admin, seconds):
    form = {"label": "same", "seconds": seconds}
    assert client_of(admin).put("/api/v1/assignments/1/answer/", form).status_code == 400


def test_the_first_faulty_field_is_named_and_all_are_listed(post):
    assert post("{}", "users/").json() == {
        "detail": "name: This field is required.",
        "field": "name",
        "errors": {"name": ["This field is required."], "role": ["This field is required."]},
    }


def test_a_body_past_the_limit_is_refused(post, settings):
    reply = post(" " * (settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1))
    assert reply.status_code == 413
    assert "2.5" in reply.json()["detail"]


@pytest.mark.parametrize(
    ("path", "status"),
    [("nothing/", 404), ("items/-1/", 404), (f"jobs/{10**30}/", 404), ("runs/%00/", 400)],
)
def test_a_bad_address_gets_json(client_of, admin, path, status):
    reply = client_of(admin).get(f"/api/v1/{path}")
    assert reply.status_code == status
    assert reply.json()["detail"]
