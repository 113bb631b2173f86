"""Pointing generated requests at things that exist, so that they get past the first lookup."""

import re
import zlib

from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
LEFT_OUT = "/corpus-downloads/"  # it would fetch from another host

_KINDS = {
    "sample": r"/(words|senses|report|baselines|to-pairs|document)/$|/suggestions/",
    "draft": r"/(top-ups|sentences|purpose|makeup|shortcuts|adjectives)/|/items/(\{id\}/)?$",
    "released": r"/releases/",
}


def real_path(path, known):
    """`known` has a value for each word that comes before a parameter, such as "corpora".

    Routes that need one of the `_KINDS` prefer a key such as "draft campaigns".
    """
    kind = next((kind for kind, pattern in _KINDS.items() if re.search(pattern, path)), "")
    return {
        name: known.get(f"{kind} {word}", known[word])
        for word, name in re.findall(r"(?=/\{?([\w-]+)\}?/\{(\w+)\})", path)
    }


def with_real_values(given, known):
    """The query or body with a real value in most of the fields that name something."""
    if not isinstance(given, dict):
        return given
    return {
        key: known[key]
        if key in known and zlib.crc32(ascii(given).encode() + bytes(n)) % 8
        else value
        for n, (key, value) in enumerate(given.items())
    }
