from induction.corpus import api
from induction.corpus.pages import corpora, sketches

page_urls = [*corpora.urls, *sketches.urls]
api_urls = api.urls
