from annotation.senses.api import samples as samples_api
from annotation.senses.api import sense_lists as sense_lists_api
from annotation.senses.pages import samples as samples_pages
from annotation.senses.pages import sense_lists as sense_lists_pages

page_urls = [*samples_pages.urls, *sense_lists_pages.urls]
api_urls = [*samples_api.urls, *sense_lists_api.urls]
