"""The OpenAPI schema, from each view's `operation`. It is slow to import, so do that on demand."""

# drf-spectacular is only partly typed.
# mypy: allow-untyped-calls

import inspect
import re
from functools import cache
from typing import Any

import msgspec
from django.conf import settings
from django.utils import translation
from drf_spectacular.drainage import error
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from drf_spectacular.utils import Direction, OpenApiParameter
from rest_framework.serializers import FileField, JSONField, Serializer

from huwic_base.web.api import Pagination
from huwic_base.web.operations import File, Operation, Page, Shape

Json = dict[str, Any]

_JSON, _FORM = "application/json", "multipart/form-data"
_ERRORS = {
    "400": ("BadInput", "The input cannot be used."),
    "401": ("SignedOut", "There is no valid token and no login."),
    "403": ("Forbidden", "You may not do this, or a login lacks its CSRF token."),
    "404": ("NotFound", "Nothing has this name or id, as far as you may know."),
    "409": ("Refused", "The present state does not allow this."),
    "413": ("TooLarge", "The upload is larger than this server takes."),
    "415": ("WrongMediaType", "The body is neither JSON nor a form."),
}
_ERROR = {
    "type": "object",
    "required": ["detail"],
    "properties": {
        "detail": {"type": "string", "description": "What went wrong, written for a person."},
        "field": {"type": "string", "description": "The part of the input that is at fault."},
        "errors": {"type": "object", "description": "The messages of every faulty field."},
    },
}
_WHO = {
    "IsAdmin": "For admins.",
    "IsLinguist": "For linguists and admins.",
    "LinguistsReadAdminsWrite": "Linguists may read; admins may also write.",
    "IsAuthenticated": "For whoever has the right to it in the campaign.",
}


@cache
def openapi_schema() -> Json:
    with translation.override("en"):
        schema: Json = _Generator().get_schema(public=True)
    schema["servers"] = [{"url": f"{settings.FORCE_SCRIPT_NAME}/api/v1"}]
    schema["components"]["schemas"]["Error"] = _ERROR
    content = {_JSON: {"schema": {"$ref": "#/components/schemas/Error"}}}
    schema["components"]["responses"] = {
        name: {"description": text, "content": content} for name, text in _ERRORS.values()
    }
    return schema


class _TokenScheme(OpenApiAuthenticationExtension):
    target_class = "huwic_base.accounts.authentication.HashedTokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> Json:
        text = "`Token`, a space, and a token from your account page."
        return {"type": "apiKey", "in": "header", "name": "Authorization", "description": text}


class _Generator(SchemaGenerator):
    def create_view(self, callback: Any, method: str, request: Any = None) -> Any:
        # As DEFAULT_SCHEMA_CLASS, this module would load with the URLs, and so with commands.
        view = super().create_view(callback, method, request)
        view.schema = _Inspector()
        return view


class _Inspector(AutoSchema):
    view: Any

    @property
    def _handler(self) -> Any:
        return getattr(self.view, getattr(self.view, "action", self.method.lower()))

    @property
    def _operation(self) -> Operation:
        if isinstance(own := getattr(self._handler, "operation", None), Operation):
            return own
        if self.method == "GET" and (listing := vars(type(self.view)).get("operation")):
            return Operation(**{**vars(listing), "gives": Page(self.view.serializer_class)})
        error(f"{self.method} {self.path} has no @operation.")
        return Operation("")

    def get_summary(self) -> str:
        return self._operation.summary

    def get_description(self) -> str:  # type: ignore[override]
        who = [_WHO[permission.__name__] for permission in self.view.permission_classes]
        return " ".join([inspect.cleandoc(self._handler.__doc__ or ""), *who]).strip()

    def get_operation_id(self) -> str:
        parts = self.path.removeprefix("/api/v1/").translate(str.maketrans("{}/-.", "     "))
        return "_".join([self.method.lower(), *parts.split()])

    def get_tags(self) -> list[str]:
        """The module, which groups routes by their subject better than their address does."""
        module = type(self.view).__module__.removesuffix(".api")
        return [module.rpartition(".")[2].replace("_", " ")]

    def get_override_parameters(self) -> list[Any]:
        takes, query = self._operation.takes, self._operation.query
        return [
            *([takes] if takes and self.method == "GET" else []),
            *(OpenApiParameter(name, self._schema(query[name], "request")) for name in query),
        ]

    def _resolve_path_parameters(self, variables: list[str]) -> list[Json]:
        return [
            {"name": name, "in": "path", "required": True, "schema": self._path_part(name)}
            for name in sorted(variables, key=lambda name: self.path.index(f"{{{name}}}"))
        ]

    def _path_part(self, name: str) -> Json:
        if name == "id" or f"<int:{name}>" in self.path_regex:
            return {"type": "integer", "minimum": 0}
        if choices := re.search(rf"<{name}>([\w|]+)\)", self.path_regex):
            return {"type": "string", "enum": choices[1].split("|")}
        return {"type": "string"}

    def _map_serializer_field(self, field: Any, *arguments: Any, **options: Any) -> Any:
        schema = super()._map_serializer_field(field, *arguments, **options)
        if isinstance(field, JSONField):
            schema.pop("oneOf", None)  # "anything, or else null", which null fails by being both
        return schema

    def _is_list_view(self, serializer: Any = None) -> bool:
        return False  # instead of guessing; a `Page` says so

    def _get_pagination_parameters(self) -> list[Json]:
        is_paged = isinstance(self._operation.gives, Page)
        return Pagination().get_schema_operation_parameters(self.view) if is_paged else []

    def _get_request_body(self, direction: str = "request") -> Json | None:
        takes = self._operation.takes
        if takes is None or self.method == "GET":
            return None
        choices = takes if isinstance(takes, list) else [takes]
        content = {
            media_type: {"schema": self._schema(shape, "request")}
            for shape in reversed(choices)
            for media_type in _media_types(shape)
        }
        return {"content": content, "required": True}

    def _get_response_bodies(self, direction: Direction = "response") -> Json:
        described = self._operation
        status = described.status or (200 if described.gives else 204)
        replies = {str(status): self._reply(described.gives)}
        if described.or_nothing:
            replies["204"] = self._reply(None)
        reads_only = self.method == "GET" and "{" not in self.path
        has_body = self.method != "GET" and described.takes
        impossible = (["409"] if reads_only else []) + ([] if has_body else ["413", "415"])
        return replies | {
            code: {"$ref": f"#/components/responses/{name}"}
            for code, (name, _text) in _ERRORS.items()
            if code not in impossible
        }

    def _reply(self, shape: Shape) -> Json:
        if shape is None:
            return {"description": "No content."}
        if isinstance(shape, File):
            return {"description": "A file.", "content": {shape.media_type: {}}}
        return {"description": "", "content": {_JSON: {"schema": self._schema(shape, "response")}}}

    def _schema(self, shape: Shape, direction: Direction) -> Json:
        match shape:
            case str():
                return {"type": "object", "description": shape, "additionalProperties": True}
            case dict():
                return {
                    "type": "object",
                    "required": [key for key in shape if not key.endswith("?")],
                    "properties": {
                        key.removesuffix("?"): self._schema(value, direction)
                        for key, value in shape.items()
                    },
                }
            case list():
                return {"type": "array", "items": self._schema(shape[0], direction)}
            case tuple():
                return {"allOf": [self._schema(part, direction) for part in shape]}
            case Page():
                link = str | None
                page = {"count": int, "next": link, "previous": link, "results": [shape.row]}
                return self._schema(page, direction)
            case type() if issubclass(shape, Serializer):
                return dict(self.resolve_serializer(shape(), direction).ref)
        template = "#/components/schemas/{name}"
        (schema,), parts = msgspec.json.schema_components([shape], ref_template=template)
        for name, part in parts.items():
            component = ResolvedComponent(name, ResolvedComponent.SCHEMA, _loosened(part), name)
            self.registry.register_on_missing(component)
        return schema


def _loosened(schema: Any) -> Any:
    """Without Python's dialect of patterns, and open to the further keys that a tuple adds."""
    if isinstance(schema, list):
        return list(map(_loosened, schema))
    if not isinstance(schema, dict):
        return schema
    return {
        key: _loosened(value)
        for key, value in schema.items()
        if key != "pattern" and (key, value) != ("additionalProperties", False)
    }


def _media_types(shape: Shape) -> list[str]:
    """Files need a form; all else is best sent as JSON."""
    is_serializer = isinstance(shape, type) and issubclass(shape, Serializer)
    fields = shape().fields.values() if is_serializer else []
    files = [field for field in fields if isinstance(getattr(field, "child", field), FileField)]
    if not files:
        return [_JSON]
    return [_FORM] if any(field.required for field in files) else [_JSON, _FORM]
