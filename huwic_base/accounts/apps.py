from importlib import import_module

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "huwic_base.accounts"

    def ready(self) -> None:
        import_module("huwic_base.accounts.audit")  # connects its receivers
