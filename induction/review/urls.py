from induction.review.api import adjectives as adjectives_api
from induction.review.api import inventories as inventories_api
from induction.review.api import spellings as spellings_api
from induction.review.pages import adjectives as adjectives_pages
from induction.review.pages import inventories as inventories_pages
from induction.review.pages import previews as previews_pages
from induction.review.pages import queue as queue_pages
from induction.review.pages import spellings as spellings_pages

page_urls = [
    *inventories_pages.urls,
    *queue_pages.urls,
    *previews_pages.urls,
    *adjectives_pages.urls,
    *spellings_pages.urls,
]
api_urls = [*inventories_api.urls, *adjectives_api.urls, *spellings_api.urls]
