#!/usr/bin/env python3
"""Kills a loaded server at random moments, and checks what is left each time.

Usage: kills.py PROGRAM [KILLS]
"""
import json
import random
import re
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing

import msgpack

program = sys.argv[1]
kills = int(sys.argv[2]) if len(sys.argv) > 2 else 50


def start(stack, *arguments, **streams):
    process = stack.enter_context(subprocess.Popen([program, *arguments], text=True, **streams))
    stack.callback(process.kill)
    return process


def serve(stack, database):
    server = start(stack, "serve", "--port", "0", "--db", database, "--hold-seconds", "5",
                   stderr=subprocess.PIPE)
    for line in server.stderr:
        assert "cannot" not in line, line
        if found := re.search(r"listening on 127.0.0.1:(\d+)", line):
            return server, int(found[1])
    sys.exit("The server did not start.")


def replay(database, *arguments):
    run = subprocess.run([program, "replay", *arguments, "--db", database, "--json"],
                         capture_output=True, text=True, check=False)
    return {match["id"]: match for match in map(json.loads, run.stdout.splitlines())}


def frames(stream):
    try:
        while len(prefix := stream.read(4)) == 4:
            yield msgpack.unpackb(stream.read(int.from_bytes(prefix, "big")))
    except (ConnectionResetError, ValueError):
        return


def join(stack, port, welcome, last_tick):
    link = stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=60))
    again = {"resume": welcome["resume"], "last_tick": last_tick} if welcome else {}
    payload = msgpack.packb({"op": "join", "protocol": 1, "room": "bots-1", **again})
    link.sendall(len(payload).to_bytes(4, "big") + payload)
    stream = frames(link.makefile("rb"))
    answer = next(stream)
    assert answer["op"] == "welcome" and answer["has_snapshot"], answer
    assert not welcome or (answer["match"], answer["entity"]) == (welcome["match"], 1), answer
    return answer, stream


def check_after_kill(database, committed):
    with closing(sqlite3.connect(f"file:{database}?mode=ro", uri=True)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    stored = replay(database, "list")
    for match_id, match in committed.items():
        assert stored[match_id]["ticks"] >= match["ticks"], (match, stored[match_id])
    return stored


def main(database):
    dice = random.Random(1)
    welcome, last_tick, most_lost = None, 0, 0
    for _ in range(kills):
        with ExitStack() as stack:
            server, port = serve(stack, database)
            welcome, stream = join(stack, port, welcome, last_tick)
            start(stack, "bots", "--connect", f"127.0.0.1:{port}", "--clients", "48", "--seconds",
                  "30", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            time.sleep(dice.uniform(0, 0.8))
            committed = replay(database, "list")
            # A join that is not on disk yet would be lost, and its token with it.
            while committed.get(welcome["match"], {"ticks": 0})["ticks"] == 0:
                committed = replay(database, "list")
            time.sleep(dice.uniform(0, 0.1))
            server.kill()
            ticks = [frame[1] for frame in stream if isinstance(frame, list) and frame[0] == 0]
            last_tick = max(ticks, default=welcome["tick"])
        stored = check_after_kill(database, committed)
        most_lost = max(most_lost, last_tick + 1 - stored[welcome["match"]]["ticks"])

    with ExitStack() as stack:
        server, _ = serve(stack, database)
        server.send_signal(signal.SIGINT)
        assert server.wait() == 0
    verdicts = replay(database, "verify")
    for match_id, match in stored.items():
        assert verdicts[match_id]["verdict"] == "match", verdicts[match_id]
        assert verdicts[match_id]["ticks"] >= match["ticks"]
    print(f"{kills} kills: {len(verdicts)} matches verify whole, and a kill lost at most "
          f"{most_lost} ticks that a client had seen")


with tempfile.TemporaryDirectory() as folder:
    main(f"{folder}/kills.db")
