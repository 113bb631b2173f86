from annotation.pairs.api import items as items_api
from annotation.pairs.api import making as making_api
from annotation.pairs.api import releases as releases_api
from annotation.pairs.pages import items, making, releases

page_urls = [*making.urls, *items.urls, *releases.urls]
api_urls = [*making_api.urls, *items_api.urls, *releases_api.urls]
