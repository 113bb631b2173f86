"""The methods that there are, and how one is chosen."""

from collections.abc import Mapping
from typing import Any

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from induction.core.corpus.collocates import ADJECTIVE
from induction.core.runs.methods.base import Method, Parameter
from induction.core.runs.methods.classes import ClassesMethod
from induction.core.runs.methods.cliques import DenseMethod, SparseMethod

# The first is the default.
METHODS = {method.name: method for method in (ClassesMethod(), DenseMethod(), SparseMethod())}


def method_named(name: str) -> Method:
    """The method of this name. Raises `BadInput` if there is none."""
    if name not in METHODS:
        message = _("There is no method “{name}”. Choose from: {known}.")
        raise BadInput(message.format(name=name, known=", ".join(METHODS)), field="method")
    return METHODS[name]


def usable_method(name: str, *, with_vectors: bool, pos: str = ADJECTIVE) -> Method:
    """The method of this name. Raises `BadInput` if it lacks vectors or does not serve `pos`."""
    method = method_named(name)
    if pos not in method.parts_of_speech:
        message = _("The method “{method}” does not serve the part of speech {pos}.")
        others = ", ".join(other.name for other in methods_for(pos))
        advice = _("Choose from: {others}.").format(others=others)
        raise BadInput(f"{message.format(method=name, pos=pos)} {advice}", field="method")
    if method.needs_vectors and not with_vectors:
        message = _("The method “{method}” needs vectors. Name some, or choose from: {others}.")
        others = ", ".join(other.name for other in METHODS.values() if not other.needs_vectors)
        raise BadInput(message.format(method=name, others=others), field="vectors")
    return method


def methods_for(pos: str) -> list[Method]:
    """The methods that serve a part of speech."""
    return [method for method in METHODS.values() if pos in method.parts_of_speech]


def default_method(options: Mapping[str, Any], *, with_vectors: bool) -> str:
    """The name of the first method that has all the parameters given in `options`.

    >>> default_method({"min-adj-freq": 50, "cutoff": None}, with_vectors=True)
    'classes'
    >>> default_method({"cutoff": 0.7}, with_vectors=True)
    'dense'
    >>> default_method({"max_cliques": 1000}, with_vectors=False)
    'sparse'
    """
    names = {name.replace("-", "_") for name, value in options.items() if value not in (None, [])}
    methods = list(METHODS.values())
    fitting = [m for m in methods if names <= {parameter.name for parameter in m.parameters}]
    possible = [method for method in fitting if with_vectors or not method.needs_vectors]
    return (possible or fitting or methods)[0].name


def all_parameters() -> dict[str, Parameter]:
    """The parameters of all methods, by name. Use a method's own for its defaults."""
    return {each.name: each for method in METHODS.values() for each in method.parameters}


def may_find_cliques(name: str) -> bool:
    """Whether senses that an inventory credits to this method may be cliques.

    An imported inventory can name no method, or one that this installation lacks.
    """
    return name not in METHODS or METHODS[name].finds_cliques
