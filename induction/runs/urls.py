from induction.runs.api import runs as runs_api
from induction.runs.api import sweeps as sweeps_api
from induction.runs.pages import runs as runs_pages
from induction.runs.pages import sweeps as sweeps_pages

page_urls = [*runs_pages.urls, *sweeps_pages.urls]
api_urls = [*runs_api.urls, *sweeps_api.urls]
