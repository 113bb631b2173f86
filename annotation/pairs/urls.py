from annotation.pairs.api import items as items_api
from annotation.pairs.pages import items as items_pages

page_urls = [*items_pages.urls]
api_urls = [*items_api.urls]
