#!/usr/bin/env python3
"""Joins a room, becomes a wolf, and prints what happens. Usage: client.py HOST PORT"""
import socket
import sys
from typing import Any, Iterator

import msgpack

EVENTS_LAST, EVENTS, PRIVATE, STRINGS = 0, 1, 2, 3
link = socket.create_connection((sys.argv[1], int(sys.argv[2])))
link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def send(op: str, **fields: Any) -> None:
    payload = msgpack.packb({"op": op, **fields})
    link.sendall(len(payload).to_bytes(4, "big") + payload)


def frames() -> Iterator[Any]:
    stream = link.makefile("rb")
    while prefix := stream.read(4):
        yield msgpack.unpackb(stream.read(int.from_bytes(prefix, "big")))
    sys.exit("The server closed the connection.")


def decode(layouts: list, strings: list, item: list) -> dict:
    name, *fields = layouts[item[0]]
    event = {"type": name, "entity": item[1]}
    for index, (field, kind) in enumerate(fields, start=2):
        value = item[index] if index < len(item) else {"int": 0, "bool": False}.get(kind, "")
        event[field] = strings[value] if kind == "name" and isinstance(value, int) else value
    return event


def events() -> Iterator[dict]:
    layouts, strings, private, shared = [], [], [], []
    for frame in frames():
        if isinstance(frame, dict):
            if frame["op"] == "error":
                sys.exit(f"{frame['code']}: {frame['message']}")
            elif frame["op"] == "ping":
                send("pong", id=frame["id"])
            elif frame["op"] == "layouts":
                layouts = frame["events"]
        elif frame[0] == STRINGS:
            strings += frame[2:]
        elif frame[0] == PRIVATE:
            private += [item for item in frame[2:] if isinstance(item, list)]
        elif frame[0] in (EVENTS, EVENTS_LAST):
            shared += frame[2:]
            if frame[0] == EVENTS_LAST:
                # From the last, so that the positions of the earlier ones still hold.
                for position, *item in reversed(private):
                    shared.insert(position, item)
                yield from ({"tick": frame[1], **decode(layouts, strings, item)} for item in shared)
                private, shared = [], []


send("join", protocol=1, room="python", name="py", heartbeat=True, omit=["gfx", "sfx"])
send("switch", form="wolf", seq=1)
for event in events():
    print(event)
    if event["type"] == "form_changed":
        break
send("leave")
