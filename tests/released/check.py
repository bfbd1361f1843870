"""Usage: check.py WORK_FOLDER [RELEASE_FOLDER]. `run` calls it, with the build installed in
WORK_FOLDER/prefix. With no release, it prints the build's surface."""
import gzip
import json
import shutil
import sys
from pathlib import Path

import interfaces
import programs
import questions
import surface
import wire
from product import Broken, Product


def unpack(release, copy):
    shutil.copytree(release, copy)
    for packed in copy.rglob("*.gz"):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
    return copy


def database_bytes(folder):
    return [(folder / name).read_bytes() for name in ("formshift.db", "formshift.db-wal")]


def check(product, name):
    folder = product.folder
    released = json.loads((folder / "surface.json").read_text())
    surface.check(released, surface.of(product))
    print(f"{name}: the surface has only grown", flush=True)

    before = database_bytes(folder)
    count = questions.ask(product, released, "unmigrated")
    if database_bytes(folder) != before:
        raise Broken("a command that only reads has changed the database")

    built = programs.build(product)
    interfaces.check(product, built)
    print(f"{name}: the headers and SDKs have only grown", flush=True)

    rules_version = released["versions"]["rules_version"]
    with product.serving("formshift.db", "--rules-version", str(rules_version)) as server:
        exchanges = wire.check_server(folder, released, server.port)
        programs.play(built, server.port)
        count += questions.ask(product, released, "served", server)
    count += questions.ask(product, released, "migrated")
    print(f"{name}: {count} commands and requests, and {exchanges} connections, get their answers")

    if product.versions()["rules_version"] > rules_version:
        with product.serving("formshift.db") as server:
            programs.play(built, server.port, is_same_play=False)
    programs.read_captures(built)
    programs.embed(built)
    print(f"{name}: {len(built.clients) + len(built.embedders)} builds of its programs run")


def main(work, release=None):
    prefix = work / "prefix"
    if not release:
        print(json.dumps(surface.of(Product(prefix, work)), indent=1, ensure_ascii=False))
        return
    try:
        check(Product(prefix, unpack(release, work / release.name)), release.name)
    except Broken as broken:
        sys.exit(f"This build breaks a promise of {release.name}: {broken}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
