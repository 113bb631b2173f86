from annotation.senses.api import samples as samples_api
from annotation.senses.api import sense_lists as sense_lists_api
from annotation.senses.pages import samples, sense_lists, sense_tables

page_urls = [*samples.urls, *sense_tables.urls, *sense_lists.urls]
api_urls = [*samples_api.urls, *sense_lists_api.urls]
