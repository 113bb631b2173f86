from annotation.campaigns import pages
from annotation.campaigns.api import assignments, campaigns

page_urls = pages.urls
api_urls = [*campaigns.urls, *assignments.urls]
