from tests.huwic_site.walk import Walk


def test_from_a_corpus_to_a_dataset_in_the_browser(installation, open_page):
    running = installation.up()
    Walk(open_page, running.address).whole(running.passwords["admin"])
