from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language

from annotation import urls as annotation
from huwic_base.accounts import urls as accounts
from huwic_base.jobs import urls as jobs
from huwic_base.web import docs
from huwic_site.health import health
from huwic_site.home import home
from induction import urls as induction

_APPS = (accounts, jobs, induction, annotation)

handler404 = "huwic_base.web.middleware.not_found"

urlpatterns = [
    path("", home, name="home"),
    path("healthz", health, name="health"),
    path("language/", login_not_required(set_language), name="language"),
    path("", include([url for app in _APPS for url in app.page_urls])),
    path("api/v1/", include([url for app in (*_APPS, docs) for url in app.api_urls])),
]
