"""Plays either side of a captured connection. A capture is its TCP frames in order, each after a
byte that says who sent it: `>` for the client and `<` for the server."""
import io
import re
import socket
from collections import defaultdict

import msgpack

from growth import losses, require_none
from product import PATIENCE_S, Broken
from questions import gameplay_events

EVENTS_LAST, EVENTS, PRIVATE, STRINGS, ROWS_LAST, ROWS, OWN_STATE = range(7)
# These depend on when a connection comes, or are words for people.
FREE_KEY = re.compile(r"(.*_)?ticks?|match|resume|epoch|checksum|elapsed_us|nonce|message")


def read_frame(stream):
    """With its length; empty at the end."""
    prefix = stream.read(4)
    return prefix + stream.read(int.from_bytes(prefix, "big"))


def value_of(frame):
    return msgpack.unpackb(frame[4:])


def op_of(frame):
    value = value_of(frame)
    return value.get("op") if isinstance(value, dict) else None


def frame_of(value):
    payload = msgpack.packb(value)
    return len(payload).to_bytes(4, "big") + payload


def read_capture(path):
    """Gives pairs: whether the client sent it, and the frame."""
    stream = io.BytesIO(path.read_bytes())
    while sender := stream.read(1):
        yield sender == b">", read_frame(stream)


class Listener:
    """Reads the server's frames as a client of the release does, into pairs of a topic and a value.
    Presentation, and whatever is newer than the release, is left out."""

    def __init__(self, released):
        self.events = gameplay_events(released)
        self.hashed = {row: {name for name, field in fields.items() if field["since"]}
                       for row, fields in released["state"].items()}
        self.layouts, self.strings, self.parts, self.acked = None, [], b"", 0

    def decode(self, table, item):
        name, *fields = self.layouts[table][item[0]]
        decoded = {"for": item[1]}
        for index, (field, kind) in enumerate(fields, start=2):
            value = item[index] if index < len(item) else {"int": 0, "bool": False}.get(kind, "")
            decoded[field] = self.strings[value] if kind == "name" and isinstance(value, int) else value
        return name, decoded

    def hear_message(self, message):
        op = message["op"]
        if op == "layouts":
            self.layouts = message
            yield op, {table: {place: dict(enumerate(layout)) for place, layout in enumerate(message[table])}
                       for table in ("events", "rows")}
        elif op == "rules":
            self.parts += message["part"]
            if message["last"]:
                yield op, msgpack.unpackb(self.parts)
                self.parts = b""
        elif op == "prediction":
            yield op, {"last": message["last"]}
        elif op != "ping" and not (op == "pong" and self.layouts):
            yield op, message

    def hear_event(self, audience, item):
        name, event = self.decode("events", item)
        if name in self.events:
            yield f"{audience} event {name}", event

    def hear_ack(self, seq):
        """One may stand for several, or be a repeat."""
        while self.acked < seq:
            self.acked += 1
            yield "seq", self.acked

    def hear(self, frame):
        value = value_of(frame)
        if isinstance(value, dict):
            yield from self.hear_message(value)
            return
        kind, _, *items = value
        for item in items:
            if kind == STRINGS:
                self.strings.append(item)
            elif kind in (EVENTS, EVENTS_LAST):
                yield from self.hear_event("shared", item)
            elif kind == PRIVATE:
                yield from self.hear_event("private", item[1:]) if isinstance(item, list) else self.hear_ack(item)
            elif kind in (ROWS, ROWS_LAST):
                name, row = self.decode("rows", item)
                if kept := self.hashed.get(name):
                    yield f"row {name}", {key: row[key] for key in row if key in kept}


def act_client(path, released, port):
    """Sends each frame once all has come that had come before it. Ticks fall differently each
    time, so only the order within a topic is compared."""
    then, now, heard = Listener(released), Listener(released), defaultdict(list)
    with socket.create_connection(("127.0.0.1", port), PATIENCE_S) as link, link.makefile("rb") as stream:
        def next_of(topic):
            # Each second brings a frame, so the socket's timeout would never come.
            for _ in range(10 * PATIENCE_S):
                if heard[topic] or not (frame := read_frame(stream)):
                    break
                if op_of(frame) == "ping":
                    link.sendall(frame_of({"op": "pong", "id": value_of(frame)["id"]}))
                for other, value in now.hear(frame):
                    heard[other].append(value)
            if not heard[topic]:
                raise Broken(f"{path.name}: the server does not send `{topic}` {heard['error'] or ''}")
            return heard[topic].pop(0)

        for is_clients, frame in read_capture(path):
            if not is_clients:
                for topic, value in then.hear(frame):
                    found = losses(value, next_of(topic), lambda key: FREE_KEY.fullmatch(str(key)))
                    require_none(found, f"{path.name}, {topic}")
            elif op_of(frame) != "pong":
                link.sendall(frame)


def check_server(folder, released, port):
    """Gives how many captures there were."""
    paths = sorted(folder.glob("wire/*.frames"))
    for path in paths:
        act_client(path, released, port)
    return len(paths)


def act_server(path, listening):
    """Sends each frame once the client has sent what it had by then, pings aside."""
    link, _ = listening.accept()
    link.settimeout(PATIENCE_S)
    with link, link.makefile("rb") as stream:
        for is_clients, frame in read_capture(path):
            if not is_clients:
                link.sendall(frame)
            elif (op := op_of(frame)) not in ("ping", "pong"):
                while (sent := read_frame(stream)) and op_of(sent) != op:
                    continue
