"""The names, positions, ranges and fallbacks that users depend on, as one map."""
import contextlib
import json
import re
import sqlite3
import urllib.request

from growth import require_none
from product import PATIENCE_S, ROOT, run

# Matches and the wire hold the positions of these, and of their fields.
POSITIONAL = ("commands", "events", "rows")
# These defaults follow the machine, or are limits that may rise.
UNFIXED_DEFAULT = re.compile("--threads|--max-.*")


def by_name(items, has_positions):
    named = {}
    for position, item in enumerate(items):
        kept = {key: value for key, value in item.items() if key not in ("name", "code", "doc")}
        if has_positions:
            kept["position"] = position
        if "fields" in item:
            kept["fields"] = by_name(item["fields"], has_positions)
        if "choices" in item:
            kept["choices"] = {choice: place for place, choice in enumerate(item["choices"])}
        named[item.get("name", item.get("code"))] = kept
    return named


def reference(product):
    return {section: by_name(items if isinstance(items, list) else [items], section in POSITIONAL)
            for section, items in product.json("reference", "--json").items()}


def pack_fields(product):
    """What the reference leaves to the schema: fallbacks, the length of text, and shorthands."""
    schema = product.json("config", "schema")
    structs = {}
    for name, struct in {"rules": schema, **schema["$defs"]}.items():
        fields = struct.get("anyOf", [struct])[0]["properties"]
        structs[name] = {"fields": {
            field: {ours: told[theirs] for theirs, ours in (("default", "fallback"), ("maxLength", "max"))
                    if theirs in told}
            for field, told in fields.items()}}
        if "anyOf" in struct:
            structs[name]["shorthand"] = next(iter(fields))
    return structs


def expand(table, *macros):
    """Each macro gives a JSON list of pairs, with a comma after it."""
    text = run("cc", "-E", "-P", "-xc", *(f"-D{macro}" for macro in macros), ROOT / table)
    return json.loads(re.sub(r",\s*]", "]", f"[{text}]"))


def state():
    structs = expand("sim/world/state.def", "UNHASHED=0", "SCRATCH(...)=",
                     "FIELD(id,since,kind,name,...)=[#name,[id,since,#kind]],",
                     "REFERENCE(id,since,table,name,...)=[#name,[id,since,#table]],",
                     "SINGLE(name,...)=[#name,[__VA_ARGS__]],",
                     "POOL(constant,name,properties,...)=[#name,[__VA_ARGS__]],")
    return {name: {field: dict(zip(("id", "since", "kind"), told)) for field, told in fields}
            for name, fields in structs}


def evidence():
    kinds = expand("proto/record/evidence.def", 'FIELD(type,field,...)={"name":#field,"kind":#type},',
                   'EVIDENCE(constant,kind,doc,...)={"name":#kind,"fields":[__VA_ARGS__]},')
    return by_name(kinds, has_positions=True)


def flags(product):
    commands = {}
    for command in re.findall(r"^  ([a-z]+(?: [a-z]+)?)  ", product.run("--help"), re.M):
        commands[command] = {}
        lines = re.findall(r"^  (--[a-z-]+)( [A-Z])?(.*)", product.run(*command.split(), "--help"), re.M)
        for flag, value, rest in lines:
            commands[command][flag] = {"takes_value": bool(value)}
            default = re.search(r"\(default (\S+)\)$", rest)
            if default and not UNFIXED_DEFAULT.fullmatch(flag) and flag != "--rules-version":
                commands[command][flag]["default"] = default[1]
    return commands


def metrics(admin_port):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            f"http://127.0.0.1:{admin_port}/metrics", timeout=PATIENCE_S) as answer:
        text = answer.read().decode()
    return {name: {"type": kind, "labels": {label: True for label in
                                            re.findall(rf"^{name}(?:_bucket)?{{(\w+)=", text, re.M)}}
            for name, kind in re.findall(r"^# TYPE (\S+) (\S+)", text, re.M)}


def rule_tables(path):
    with contextlib.closing(sqlite3.connect(path)) as database:
        tables = {}
        for table, column, kind in database.execute(
                "SELECT t.name, c.name, c.type FROM sqlite_master AS t, pragma_table_info(t.name) AS c"
                " WHERE t.type = 'table'"):
            tables.setdefault(table, {})[column] = kind
    return {table: columns for table, columns in tables.items() if "revision" in columns and table != "history"}


def of(product):
    with product.serving("surface.db") as server:
        served_metrics = metrics(server.admin_port)
    return {"versions": product.versions(), "reference": reference(product), "pack": pack_fields(product),
            "state": state(), "evidence": evidence(), "flags": flags(product), "metrics": served_metrics,
            "tables": rule_tables(product.folder / "surface.db")}


def is_looser(key, old, new):
    if type(old) is not type(new):
        return False
    return old == new or (new < old if key in ("min", "required") else key == "max" and new > old)


def losses(old, new, path=""):
    for key, value in old.items():
        if key not in new:
            yield f"{path}.{key} is gone"
        elif isinstance(value, dict):
            yield from losses(value, new[key], f"{path}.{key}")
        elif not is_looser(key, value, new[key]):
            yield f"{path}.{key} was {value!r}, and is {new[key]!r}"
    for key in new.keys() - old.keys():
        if path.endswith(".fields") and (new[key].get("required") or is_never_empty(new[key])):
            yield f"{path}.{key} is new, so it cannot be required"


def is_never_empty(field):
    return field.get("kind") in ("list", "table") and field["min"] > 0


def names_in(tree, path=""):
    for key, value in tree.items():
        yield f"{path}.{key}"
        if isinstance(value, dict):
            yield from names_in(value, f"{path}.{key}")


def version_faults(old, new):
    """So that the older release knows to refuse what this one writes."""
    was, now = old["versions"], new["versions"]
    if now["rules_version"] > was["rules_version"] and now["database_version"] <= was["database_version"]:
        yield "a new rules version needs a migration, even an empty one"
    for struct, fields in new["state"].items():
        for name, field in fields.items():
            is_new = name not in old["state"].get(struct, {})
            if is_new and field["since"] and not was["rules_version"] < field["since"] <= now["rules_version"]:
                yield f"state.{struct}.{name} is new, so it must be hashed since a new rules version"
        if len({field["id"] for field in fields.values()}) < len(fields):
            yield f"two fields of state.{struct} share an id"
    if now["rules_version"] == was["rules_version"]:
        old_names, new_names = ({*names_in({"commands": side["reference"]["commands"], "state": side["state"],
                                            "rules": side["reference"]["rules"]})} for side in (old, new))
        yield from (f"{name} is new, so it needs a new rules version" for name in sorted(new_names - old_names))


def check(released, today):
    kept = {key: value for key, value in released.items() if key != "versions"}
    require_none([*losses(kept, today), *version_faults(released, today)], "the surface")
