"""Compares all that the headers and SDKs declare, since the released programs use only a part."""
import json
import re

from growth import losses, require_none
from product import ROOT, run

HERE = ROOT / "tests/released"
# Callers allocate these, and tell the library no size.
FIXED_STRUCTS = ("_argument", "_error")


def value_in(node):
    return int(node["value"]) if "value" in node else value_in(node["inner"][0])


def c_declarations(headers, *include_folders):
    flags = [f"-I{folder}" for folder in include_folders]
    source = "".join(f"#include <{header}>\n" for header in headers)
    tree = json.loads(run("clang", "-xc", "-fsyntax-only", "-Xclang", "-ast-dump=json", *flags, "-", input=source))
    declared = {}
    for node in tree["inner"]:
        name, parts = node.get("name", ""), node.get("inner", [])
        if not name.startswith("fs_") and node["kind"] != "EnumDecl":
            continue
        if node["kind"] == "RecordDecl" and parts:
            fields = [part for part in parts if part["kind"] == "FieldDecl"]
            declared[f"struct {name}"] = {field["name"]: [place, field["type"]["qualType"]]
                                          for place, field in enumerate(fields)}
            if name.endswith(FIXED_STRUCTS):
                declared[f"the count of fields in {name}"] = len(fields)
        elif node["kind"] == "EnumDecl":
            value = -1
            for constant in (part for part in parts if part["kind"] == "EnumConstantDecl"):
                given = [inner for inner in constant.get("inner", []) if inner["kind"] != "FullComment"]
                declared[constant["name"]] = value = value_in(given[0]) if given else value + 1
        elif "type" in node:
            declared[name] = node["type"]["qualType"]
    return declared


def c_defaults(include):
    """What each `_default` function sets, as lines."""
    return "".join(f"{header.name}: {line}\n" for header in sorted(include.glob("formshift/*.h"))
                   for line in re.findall(r"^ +(def\.\w+ = .*);", header.read_text(), re.MULTILINE))


def check_c(product):
    include = product.folder / "include"
    headers = sorted(path.relative_to(include) for path in include.rglob("*.h"))
    today = c_declarations(headers, product.prefix / "include", ROOT / "proto")
    require_none(losses(c_declarations(headers, include), today), "the C headers")
    check_lists("the C headers' defaults", c_defaults(include), c_defaults(product.prefix / "include"))


def check_lists(subject, released, today):
    """Each has a line for each thing that is declared."""
    if not released:
        raise ValueError(f"nothing was listed of {subject}")
    require_none((f"{line} is gone" for line in sorted({*released.splitlines()} - {*today.splitlines()})), subject)


def check(product, built):
    check_c(product)
    folder = built.folder
    run("mcs", f"-out:{folder}/ListMembers.exe", HERE / "ListMembers.cs")
    check_lists("the C# SDK", *(run("mono", folder / "ListMembers.exe", folder / age / "Formshift.Client.dll")
                                for age in ("released", "today")))
    entries = (folder / "released/node_modules/formshift/dist/types/index.d.ts", ROOT / "proto/js/src/index.ts")
    check_lists("the TypeScript SDK", *json.loads(run("node", HERE / "list_exports.mjs", *entries)))
