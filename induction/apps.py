from django.apps import AppConfig

from huwic_base.features import import_each
from induction import FEATURES


class InductionConfig(AppConfig):
    name = "induction"

    def ready(self) -> None:
        import_each("jobs", FEATURES)  # registers their kinds of job
