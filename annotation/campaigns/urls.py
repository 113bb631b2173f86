from annotation.campaigns.api import assignments as assignments_api
from annotation.campaigns.api import campaigns as campaigns_api
from annotation.campaigns.pages import assignments as assignments_pages
from annotation.campaigns.pages import campaigns as campaigns_pages

page_urls = [*campaigns_pages.urls, *assignments_pages.urls]
api_urls = [*campaigns_api.urls, *assignments_api.urls]
