from django.urls import URLPattern

from annotation.overview import pages

page_urls = pages.urls
api_urls: list[URLPattern] = []
