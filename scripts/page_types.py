"""Writes the page's types from the OpenAPI spec. With --check, only says whether they are up to date.

openapi-typescript would do this, but it needs TypeScript 5's compiler API, which TypeScript 7 does not have.
"""

import json
import re
import sys
from pathlib import Path

from pydantic import TypeAdapter

from cinquillo.protocol.replies import Outcome
from cinquillo.web.app import create_api
from cinquillo.web.page import STATIC

FILE = Path(STATIC, "js/protocol.d.ts")
PLAIN = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}
COMMANDS = {"Command": "tables", "GroupCommand": "groups"}


def typescript(schema: dict | bool) -> str:
    if not isinstance(schema, dict):
        return "any"
    if "$ref" in schema:
        return schema["$ref"].rpartition("/")[2]
    if values := schema.get("enum") or ("const" in schema and [schema["const"]]):
        return " | ".join(map(json.dumps, values))
    if members := schema.get("anyOf") or schema.get("oneOf"):
        return " | ".join(map(typescript, members))
    if "prefixItems" in schema:
        return f"[{', '.join(map(typescript, schema['prefixItems']))}]"
    if schema.get("type") == "array":
        item = typescript(schema.get("items", True))
        return f"({item})[]" if "|" in item else f"{item}[]"
    if schema.get("type") == "object":
        return f"Record<string, {typescript(schema.get('additionalProperties', True))}>"
    return PLAIN.get(schema.get("type"), "any")


def named_in(value: object, schemas: dict) -> set[str]:
    names = set(re.findall(r'"#/components/schemas/(\w+)"', json.dumps(value)))
    return names.union(*(named_in(schemas[name], schemas) for name in names))


def page_types() -> str:
    spec = create_api().openapi()
    outcome = TypeAdapter(Outcome).json_schema(ref_template="#/components/schemas/{model}")
    schemas = spec["components"]["schemas"] | {"Outcome": outcome}
    # A reply always has every field. A request may leave out those with a default.
    whole = named_in(
        [route["responses"] for path in spec["paths"].values() for route in path.values()], schemas
    )
    unions = []
    for name, owner in COMMANDS.items():
        body = spec["paths"][f"/api/{owner}/{{id}}/commands"]["post"]["requestBody"]["content"]
        unions.append(f"export type {name} = {typescript(body['application/json']['schema'])};")
    lines = ["// Written by `python -m scripts.page_types` from cinquillo/protocol.", ""]
    for name, schema in sorted(schemas.items()):
        always = schema["properties"] if name in whole else schema.get("required", ())
        fields = [f"{f}{'?' * (f not in always)}: {typescript(t)}" for f, t in schema["properties"].items()]
        lines.append(f"export type {name} = {{ {'; '.join(fields)} }};")
    return "\n".join([*lines, *unions, ""])


if __name__ == "__main__":
    if "--check" not in sys.argv:
        FILE.write_text(page_types(), "utf-8")
    elif FILE.read_text("utf-8") != page_types():
        sys.exit("The page's types are out of date. Run: python -m scripts.page_types")
