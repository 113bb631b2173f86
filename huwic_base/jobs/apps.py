from django.apps import AppConfig


class JobsConfig(AppConfig):
    name = "huwic_base.jobs"
