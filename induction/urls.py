from django.urls import URLPattern

from induction.pages import corpora as corpus_pages

page_urls: list[URLPattern] = [*corpus_pages.urls]

api_urls: list[URLPattern] = []
