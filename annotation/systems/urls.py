from annotation.systems import api, pages

page_urls = pages.urls
api_urls = api.urls
