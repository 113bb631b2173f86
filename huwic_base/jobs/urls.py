from django.urls import path
from rest_framework.routers import SimpleRouter

from huwic_base.jobs import api, pages

page_urls = [
    path("jobs/", pages.job_list, name="job-list"),
    path("jobs/<int:pk>/", pages.job_detail, name="job-detail"),
    path("jobs/<int:pk>/cancel/", pages.job_cancel, name="job-cancel"),
    path("jobs/<int:pk>/upload/delete/", pages.job_discard_upload, name="job-upload-delete"),
]

_router = SimpleRouter()
_router.register("jobs", api.JobViewSet, basename="api-job")
api_urls = _router.urls
