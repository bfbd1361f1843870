"""Asks a release's questions.json again. Each question has:

run     the program's arguments, where {address} is the server's; or
ask     a method and a path of the admin port, and perhaps a body
status  the exit status, or HTTP's
answer  the file of answers/ with what the release said, as one JSON value a line; or none
same    `values`, `shape`, or `events` for the values of those that are gameplay
free    keys whose values may differ
"""
import http.client
import json

from growth import losses, require_none, shape_losses
from product import PATIENCE_S, SECRET, Broken


def request(port, status, method, path, body=None):
    link = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_S)
    link.request(method, path, body and json.dumps(body), {"Authorization": f"Bearer {SECRET}"})
    answer = link.getresponse()
    text = answer.read().decode(errors="replace")
    link.close()
    if answer.status != status:
        raise Broken(f"{method} {path} gets {answer.status}, not {status}: {text[:200]}")
    return text


def answer_to(product, question, server):
    if "ask" in question:
        return request(server.admin_port, question["status"], *question["ask"])
    arguments = [f"127.0.0.1:{server.port}" if word == "{address}" else word for word in question["run"]]
    return product.run(*arguments, status=question["status"])


def values_in(text):
    return [json.loads(line) for line in text.split("\n") if line]


def gameplay_events(released):
    return {name for name, event in released["reference"]["events"].items() if not event["presentation"]}


def changes(question, released, old, new):
    if question["same"] == "shape":
        return shape_losses(old, new)
    if question["same"] == "events":
        known = gameplay_events(released)
        old, new = ([event for event in events if event["type"] in known] for events in (old, new))
    return losses(old, new, lambda key: key in question.get("free", ()))


def ask(product, released, stage, server=None):
    """Gives how many there were."""
    questions = json.loads((product.folder / "questions.json").read_text())[stage]
    for question in questions:
        text = answer_to(product, question, server)
        if "answer" in question:
            old = values_in((product.folder / "answers" / question["answer"]).read_text())
            words = " ".join(map(str, question.get("run") or question["ask"]))
            require_none(changes(question, released, old, values_in(text)), f"`{words}` ({stage})")
    return len(questions)
