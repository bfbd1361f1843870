"""Holds JSON frames to `formshift reference --json`. A server would ignore a misspelt key."""
import json
import subprocess
from pathlib import Path
from typing import Any

TYPES = {"int": int, "bool": bool, "text": str, "name": str}


def values_in(text: str) -> list[Any]:
    values = []
    while text := text.lstrip():
        value, end = json.JSONDecoder().raw_decode(text)
        values.append(value)
        text = text[end:]
    return values


def shape_of(value: Any) -> Any:
    """Its keys, in order and at every depth. A list is known by its first item."""
    if isinstance(value, dict):
        return [(key, shape_of(inner)) for key, inner in value.items()]
    return [shape_of(item) for item in value[:1]] if isinstance(value, list) else None


class Frames:
    def __init__(self, program: Path):
        reference = json.loads(subprocess.check_output([program, "reference", "--json"]))
        self.fields: dict[str, list[dict]] = {}
        for message in reference["messages"]:
            self.fields.setdefault(message["name"], []).extend(message["fields"])
        for command in reference["commands"]:
            self.fields[command["name"]] = command["fields"] + reference["stamp"]["fields"]

    def faults_of(self, frame: dict) -> list[str]:
        op = frame["op"]
        if op not in self.fields:
            return [f"there is no op `{op}`"]
        fields = {field["name"]: field for field in self.fields[op]}
        faults = [f"`{op}` needs `{name}`" for name, field in fields.items()
                  if field["required"] and name not in frame]
        for key, value in frame.items():
            field = fields.get(key)
            if not field:
                faults += [f"`{op}` has no `{key}`"] * (key != "op")
            elif type(value) is not TYPES.get(field["kind"], type(value)):
                faults.append(f"`{key}` should be of the kind {field['kind']}")
            elif "min" in field and not field["min"] <= value <= field["max"]:
                faults.append(f"`{key}` is out of range")
        return faults
