from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class JobsConfig(AppConfig):
    name = "huwic_base.jobs"

    def ready(self) -> None:
        autodiscover_modules("jobs")  # each app registers its kinds of job there
