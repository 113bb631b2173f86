from importlib import import_module

from django.apps import AppConfig

from annotation import FEATURES
from huwic_base.features import import_each


class AnnotationConfig(AppConfig):
    name = "annotation"

    def ready(self) -> None:
        import_each("jobs", FEATURES)  # registers their kinds of job
        for module in ("people", "origins"):
            import_module(f"annotation.campaigns.services.{module}")  # connects its receivers
