from induction.corpus import api, pages

page_urls = pages.urls
api_urls = api.urls
