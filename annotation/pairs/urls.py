from annotation.pairs.api import from_samples as from_samples_api
from annotation.pairs.api import items as items_api
from annotation.pairs.api import overturned as overturned_api
from annotation.pairs.api import releases as releases_api
from annotation.pairs.pages import from_samples as from_samples_pages
from annotation.pairs.pages import items as items_pages
from annotation.pairs.pages import overturned as overturned_pages
from annotation.pairs.pages import releases as releases_pages

page_urls = [
    *items_pages.urls,
    *from_samples_pages.urls,
    *overturned_pages.urls,
    *releases_pages.urls,
]
api_urls = [*items_api.urls, *from_samples_api.urls, *overturned_api.urls, *releases_api.urls]
