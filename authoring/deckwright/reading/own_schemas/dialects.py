"""The dialects of JSON Schema that a designer's own may name."""

import re
from contextlib import suppress
from typing import Any

from jsonschema import (
    Draft4Validator,
    Draft6Validator,
    Draft7Validator,
    Draft201909Validator,
    Draft202012Validator,
)
from referencing import Registry
from referencing.jsonschema import specification_with

LATEST = "2020-12"
DIALECTS: dict[str, Any] = {
    "draft-04": Draft4Validator,
    "draft-06": Draft6Validator,
    "draft-07": Draft7Validator,
    "2019-09": Draft201909Validator,
    LATEST: Draft202012Validator,
}
_ADDRESS = re.compile(r"https?://json-schema\.org/(?:draft/)?([\w-]+)/schema#?")


def dialect_of(schema: Any, otherwise: str = LATEST) -> str:
    address = schema.get("$schema") if isinstance(schema, dict) else None
    named = _ADDRESS.fullmatch(address) if isinstance(address, str) else None
    return named[1] if named and named[1] in DIALECTS else otherwise


def registry_of(schema: Any) -> Any:
    """Holds the schema's own ids and anchors, and fetches nothing."""
    resource = specification_of(schema).create_resource(schema)
    registry: Any = Registry().with_resource(resource.id() or "", resource)
    with suppress(TypeError, AttributeError, ValueError):  # raised again if a reference needs a search
        registry = registry.crawl()
    return registry


def specification_of(schema: Any) -> Any:
    return specification_with(address_of(dialect_of(schema)))


def address_of(dialect: str) -> str:
    return str(DIALECTS[dialect].META_SCHEMA["$schema"])
