"""A feature is a package. Its modules are found by their names, as those of a Django app are."""

from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


def modules_named(name: str, features: Iterable[str]) -> list[str]:
    """The dotted path of the module `name` in each feature that has one."""
    return [path for feature in features if find_spec(path := f"{feature}.{name}")]


def import_each(name: str, features: Iterable[str]) -> list[ModuleType]:
    """Import the module `name` of each feature that has one."""
    return [import_module(path) for path in modules_named(name, features)]
