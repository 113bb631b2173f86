from django.urls import URLPattern

from induction.api import adjectives as adjective_api
from induction.api import corpora as corpus_api
from induction.api import inventories as inventory_api
from induction.api import runs as run_api
from induction.api import sweeps as sweep_api
from induction.api import vectors as vectors_api
from induction.pages import corpora as corpus_pages
from induction.pages import corpus_adding as corpus_adding_pages
from induction.pages import inventories as inventory_pages
from induction.pages import queue as queue_pages
from induction.pages import review as review_pages
from induction.pages import runs as run_pages
from induction.pages import sweeps as sweep_pages
from induction.pages import vectors as vectors_pages

page_urls: list[URLPattern] = [
    *corpus_pages.urls,
    *corpus_adding_pages.urls,
    *vectors_pages.urls,
    *run_pages.urls,
    *sweep_pages.urls,
    *inventory_pages.urls,
    *queue_pages.urls,
    *review_pages.urls,
]

api_urls: list[URLPattern] = [
    *corpus_api.urls,
    *vectors_api.urls,
    *run_api.urls,
    *sweep_api.urls,
    *inventory_api.urls,
    *adjective_api.urls,
]
