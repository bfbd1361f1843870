"""Builds a release's programs, against its own headers and SDKs and against today's, and runs them.
A client takes a port, a room, and `tcp` or `ws`."""
import os
import shutil
import socket
import tarfile
import threading
from types import SimpleNamespace

import wire
from product import PATIENCE_S, ROOT, Broken, run

AGES = ("released", "today")


def build_c(product, age, source, module):
    search = {**os.environ, "PKG_CONFIG_PATH": str(next(product.prefix.rglob(f"{module}.pc")).parent)}
    flags = run("pkg-config", "--cflags", "--libs", module, env=search).split()
    program = product.folder / age / source
    first = ["-I", product.folder / "include"] if age == "released" else []
    run("cc", "-std=c11", "-Wall", "-Wextra", "-Werror", *first, product.folder / f"programs/{source}.c",
        *flags, "-o", program)
    return [program]


def extract(archive, folder):
    with tarfile.open(archive) as packed:
        packed.extractall(folder)


def build_js(folder, age):
    modules = folder / age / "node_modules"
    package = modules / "formshift"
    if age == "released":
        extract(folder / "sdk/js.tar", modules)
        (modules / "package").rename(package)
    else:
        run("node", ROOT / "proto/js/scripts/build.js", "--out", package / "dist", "--predictor", "none",
            "--no-types")
        shutil.copy(ROOT / "proto/js/package.json", package)
    for dependency in ("@msgpack", "ws"):
        (modules / dependency).symlink_to(ROOT / "proto/js/node_modules" / dependency)
    return ["node", shutil.copy(folder / "programs/client.mjs", folder / age)]


def build_csharp(folder, age):
    home = folder / age
    if age == "released":
        extract(folder / "sdk/csharp.tar", home)
    sources = (home if age == "released" else ROOT / "proto/csharp") / "Runtime"
    run("mcs", "-target:library", f"-out:{home}/Formshift.Client.dll", f"-recurse:{sources}/*.cs")
    run("mcs", f"-out:{home}/Client.exe", f"-r:{home}/Formshift.Client.dll", folder / "programs/Client.cs")
    return ["mono", home / "Client.exe"]


def build(product):
    built = SimpleNamespace(folder=product.folder, clients={}, embedders=[])
    for age in AGES:
        (product.folder / age).mkdir()
        built.clients["c", age] = build_c(product, age, "client", "formshift-client")
        built.clients["js", age] = build_js(product.folder, age)
        built.clients["csharp", age] = build_csharp(product.folder, age)
        built.embedders.append(build_c(product, age, "embed", "formshift-sim"))
    return built


def expect(built, name, said, whose):
    expected = (built.folder / "programs" / name).read_text()
    if said != expected:
        raise Broken(f"{whose} should print\n{expected}but prints\n{said}")


def play(built, port, is_same_play=True):
    """Under newer rules the fight may go otherwise, but each client must still get through it."""
    for (language, age), command in built.clients.items():
        transport = "ws" if age == "released" and language != "csharp" else "tcp"
        # Only this one has the release's own predictor.
        demands = ["predicted"] if is_same_play and (language, age) == ("js", "released") else []
        said = run(*command, port, f"{language}-{age}", transport, *demands)
        if is_same_play:
            expect(built, "client.txt", said, f"the {language} client, with the SDK of {age},")


def read_captures(built):
    for (language, age), command in built.clients.items():
        if age == "released":
            continue
        with socket.create_server(("127.0.0.1", 0)) as listening:
            listening.settimeout(PATIENCE_S)
            capture = built.folder / f"wire/{language}.frames"
            threading.Thread(target=wire.act_server, args=(capture, listening), daemon=True).start()
            said = run(*command, listening.getsockname()[1], language, "tcp")
        expect(built, "client.txt", said, f"the {language} client, given the released server's bytes,")


def embed(built):
    for command in built.embedders:
        expect(built, "embed.txt", run(*command, "glen", "restore", "world.saved", cwd=built.folder), command[0])
