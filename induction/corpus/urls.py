from induction.corpus import api
from induction.corpus.pages import adding as adding_pages
from induction.corpus.pages import corpora as corpora_pages

page_urls = [*corpora_pages.urls, *adding_pages.urls]
api_urls = api.urls
