from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language

from huwic_base.features import import_each
from huwic_base.web import docs
from huwic_site.features import FEATURES
from huwic_site.health import health
from huwic_site.home import home

_FEATURES = import_each("urls", FEATURES)

handler404 = "huwic_base.web.middleware.not_found"

urlpatterns = [
    path("", home, name="home"),
    path("healthz", health, name="health"),
    path("language/", login_not_required(set_language), name="language"),
    path("", include([url for each in _FEATURES for url in each.page_urls])),
    path("api/v1/", include([url for each in (*_FEATURES, docs) for url in each.api_urls])),
]
