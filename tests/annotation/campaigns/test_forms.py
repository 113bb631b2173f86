"""What every form does, in a browser."""

from playwright.sync_api import expect


def test_a_form_under_way_is_not_sent_again_until_it_is_changed(transactional_db, admin, page_of):
    page, sent = page_of(admin), []
    page.goto("/people/")
    # An empty reply leaves the page as it is, as a slow one does.
    page.route("**/people/", lambda route: (sent.append(route), route.fulfill(status=204)))
    button = page.get_by_role("button", name="Add", exact=True)
    for name in ("anna", "bela"):
        page.get_by_label("Name").fill(name)
        with page.expect_response("**/people/"):
            button.click()
        expect(button).to_have_attribute("aria-busy", "true")
        button.click()
    assert len(sent) == 2
