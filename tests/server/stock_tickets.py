#!/usr/bin/env python3
"""Joins a real server with tickets from PyJWT, and looks for them and the secrets in all it wrote.

Usage: stock_tickets.py PROGRAM
"""
import json
import os
import re
import secrets
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from datetime import datetime, timedelta, timezone
from pathlib import Path
from tempfile import TemporaryDirectory

import jwt
import msgpack

program = os.path.abspath(sys.argv[1])
manual = Path(__file__).resolve().parents[2] / "docs/tickets.md"
current, previous, stranger = (secrets.token_hex(32) for _ in range(3))
tickets = []
answers = []


def run(*arguments):
    return subprocess.run([program, *arguments], capture_output=True, text=True, check=True).stdout


def serve(stack):
    server = stack.enter_context(subprocess.Popen(
        [program, "serve", "--port", "0", "--pack", "wuxia", "--secret-file", "secret.txt",
         "--log-level", "debug"], stderr=subprocess.PIPE, text=True))
    stack.callback(server.kill)
    for line in server.stderr:
        answers.append(line)
        if found := re.search(r"listening on 127.0.0.1:(\d+)", line):
            return server, int(found[1])
    sys.exit(f"The server did not start: {answers}")


def join(stack, port, ticket):
    """Gives the error's code, or `welcome`."""
    tickets.append(ticket)
    link = stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=60))
    payload = msgpack.packb({"op": "join", "protocol": 1, "room": "r1", "ticket": ticket})
    link.sendall(len(payload).to_bytes(4, "big") + payload)
    with link.makefile("rb") as stream:
        answer = msgpack.unpackb(stream.read(int.from_bytes(stream.read(4), "big")))
    answers.append(str(answer))
    return answer.get("code", answer["op"])


def sign(key=current, algorithm="HS256", headers=None, **claims):
    return jwt.encode({"room": "r1", "exp": time.time() + 600, **claims}, key, algorithm, headers)


def ticket_from_the_manual():
    names = {}
    exec(re.search(r"```python\n(.*?)```", manual.read_text("utf-8"), re.S)[1], names)
    return names["ticket"]


def try_tickets(stack, port):
    now = datetime.now(timezone.utc)
    for ticket in [
        ticket_from_the_manual(),
        sign(previous, sub=76561198000000001, name="侠客"),
        sign(headers={"kid": "2"}, iat=now, nbf=now + timedelta(seconds=30), aud=["game"],
             iss="backend", jti="1", exp=now + timedelta(hours=1), guild={"id": 2**64 - 1}),
        sign(role="director"),
        sign(role="spectator"),
    ]:
        assert join(stack, port, ticket) == "welcome", answers[-1]
    for ticket in [
        sign(stranger),
        sign(None, "none"),
        sign(algorithm="HS512"),
        sign(exp=now - timedelta(seconds=5)),
        sign(nbf=now + timedelta(hours=1)),
        sign(loadout={"weapon": "pan"}),
        current,
    ]:
        assert join(stack, port, ticket) == "bad_ticket", answers[-1]


def check_the_match():
    match = json.loads(run("replay", "verify", "--db", "formshift.db", "--json"))
    run("replay", "export", match["id"], "match.fsr", "--db", "formshift.db")
    events = [json.loads(line) for line in run("replay", "events", "match.fsr", "--json").splitlines()]
    players = [(event["player"], event["name"], event["team"]) for event in events
               if event["type"] == "spawned" and event["player"]]
    assert players == [("u-17", "Ann", 1), ("76561198000000001", "侠客", 0)], players


def check_that_nothing_leaked():
    written = {path.name: path.read_bytes() for path in Path().iterdir() if path.name != "secret.txt"}
    written["logs and answers"] = "".join(answers).encode()
    assert b"u-17" in written["formshift.db"] and b"u-17" in written["match.fsr"]
    parts = [part for ticket in tickets for part in ticket.split(".") if part]
    for name, content in written.items():
        for text in [current, previous, *parts]:
            assert text.encode() not in content, f"{name} holds {text}"


def check_that_pyjwt_reads_ours():
    ticket = run("ticket", "--secret-file", "secret.txt", "--room", "r1", "--skill", "dash:2")
    claims = jwt.decode(ticket.strip(), current, algorithms=["HS256"])
    assert claims["loadout"] == {"skills": {"dash": 2}}, claims


with TemporaryDirectory() as folder, ExitStack() as stack:
    os.chdir(folder)
    Path("secret.txt").write_text(f"{current}\n{previous}\n")
    server, port = serve(stack)
    try_tickets(stack, port)
    server.send_signal(signal.SIGINT)
    answers.append(server.stderr.read())
    assert server.wait() == 0
    check_the_match()
    check_that_nothing_leaked()
    check_that_pyjwt_reads_ours()
print(f"{len(tickets)} tickets were answered as they should be, and none was written down.")
