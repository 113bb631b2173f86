"""What the OpenAPI schema says of every route. A view adds the rest with `extend_schema`."""

# drf-spectacular is only partly typed.
# mypy: allow-untyped-calls

import inspect
import re
from functools import cache
from typing import Any

from django.conf import settings
from django.utils import translation
from drf_spectacular.extensions import (
    OpenApiAuthenticationExtension,
    OpenApiSerializerFieldExtension,
)
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import Direction, OpenApiParameter, OpenApiResponse
from rest_framework.serializers import FileField, JSONField

Json = dict[str, Any]

FILE = OpenApiResponse(OpenApiTypes.ANY, "A file.")
COMPONENT_REF = "#/components/schemas/{name}"

_JSON, _FORM = "application/json", "multipart/form-data"
_ERRORS = {
    "400": ("BadInput", "The input cannot be used."),
    "401": ("SignedOut", "There is no valid token and no login."),
    "403": ("Forbidden", "You may not do this, or a login lacks its CSRF token."),
    "404": ("NotFound", "Nothing has this name or id, as far as you may know."),
    "409": ("Refused", "The present state does not allow this."),
    "413": ("TooLarge", "The upload is larger than this server takes."),
    "415": ("WrongMediaType", "The body is neither JSON nor a form."),
    "503": ("Busy", "Other work is changing this. Send it again after `Retry-After` seconds."),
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
_WHO_MAY_CALL = {
    "IsAdmin": "For admins.",
    "IsLinguist": "For linguists and admins.",
    "LinguistsReadAdminsWrite": "Linguists may read; admins may also write.",
    "IsAuthenticated": "For whoever has the right to it in the campaign.",
}


@cache
def openapi_schema() -> Json:
    with translation.override("en"):
        schema: Json = SchemaGenerator().get_schema(public=True)
    schema["servers"] = [{"url": f"{settings.FORCE_SCRIPT_NAME}/api/v1"}]
    components = schema["components"]["schemas"]
    for component in list(components.values()):
        components |= component.pop("$defs", {})  # the further components of an extension
    components["Error"] = _ERROR
    content = {_JSON: {"schema": {"$ref": COMPONENT_REF.format(name="Error")}}}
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


class _AnyJson(OpenApiSerializerFieldExtension):
    """The default for a nullable field is "anything, or else null", which null fails as both."""

    target_class = JSONField

    def map_serializer_field(self, auto_schema: AutoSchema, direction: Direction) -> Json:
        return {"type": ["object", "array", "string", "number", "boolean"]}


class ViewSchema(AutoSchema):
    view: Any

    def get_operation(self, *arguments: Any, **options: Any) -> Json:
        operation = super().get_operation(*arguments, **options) or {}
        impossible = {"409"} if self.method == "GET" and "{" not in self.path else set()
        if self.method == "GET":
            impossible.add("503")
        if "requestBody" in operation:
            operation["requestBody"]["required"] = True
        else:
            impossible |= {"413", "415"}
        for code, (name, _text) in _ERRORS.items():
            if code not in impossible:
                operation["responses"][code] = {"$ref": f"#/components/responses/{name}"}
        return operation

    def get_summary(self) -> str:
        return self._docstring().partition("\n")[0].removesuffix(".")

    def get_description(self) -> str:  # type: ignore[override]
        who = [_WHO_MAY_CALL[permission.__name__] for permission in self.view.permission_classes]
        return " ".join([self._docstring().partition("\n\n")[2], *who]).strip()

    def _docstring(self) -> str:
        """The handler's or, where a generic view supplies the handler, the view's."""
        handler = getattr(self.view, getattr(self.view, "action", self.method.lower()))
        return inspect.cleandoc(handler.__doc__ or self.view.__doc__ or "")

    def get_operation_id(self) -> str:
        parts = self.path.removeprefix("/api/v1/").translate(str.maketrans("{}/-.", "     "))
        return "_".join([self.method.lower(), *parts.split()])

    def get_tags(self) -> list[str]:
        """The feature's folder, which groups routes better than their addresses do."""
        return [type(self.view).__module__.split(".")[1]]

    def get_override_parameters(self) -> list[Any]:
        return [
            OpenApiParameter(name, self._path_parameter_schema(name), OpenApiParameter.PATH)
            for name in re.findall(r"{(\w+)}", self.path)
        ]

    def _path_parameter_schema(self, name: str) -> Json:
        if name == "id" or f"<int:{name}>" in self.path_regex:
            return {"type": "integer", "minimum": 0}
        if choices := re.search(rf"<{name}>([\w|]+)\)", self.path_regex):
            return {"type": "string", "enum": choices[1].split("|")}
        return {"type": "string"}

    def get_request_serializer(self) -> Any:
        return None  # a view's `serializer_class` describes its rows, never its input

    def get_response_serializers(self) -> Any:
        return None if self.method == "DELETE" else super().get_response_serializers()

    def map_parsers(self) -> list[str]:
        """Files need a form; all else is best sent as JSON."""
        serializer = self.get_request_serializer()
        fields = serializer().fields.values() if serializer else []
        files = [field for field in fields if isinstance(getattr(field, "child", field), FileField)]
        if not files:
            return [_JSON]
        return [_FORM] if any(field.required for field in files) else [_JSON, _FORM]
