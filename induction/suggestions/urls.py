from induction.suggestions import api, pages
from induction.suggestions.word_lists import word_list_classes

page_urls = [url for kind in word_list_classes().values() for url in pages.urls_for(kind)]
api_urls = [url for kind in word_list_classes().values() for url in api.urls_for(kind)]
