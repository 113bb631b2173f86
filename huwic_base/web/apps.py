from django.apps import AppConfig
from django.utils.translation import gettext

from huwic_base.i18n import translate_with


class WebConfig(AppConfig):
    name = "huwic_base.web"

    def ready(self) -> None:
        translate_with(gettext)
