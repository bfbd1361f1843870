"""Runs the installed program, and other commands."""
import contextlib
import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path
from types import SimpleNamespace

ROOT = Path(__file__).resolve().parents[2]
PATIENCE_S = 60
# The released tickets are signed with it.
SECRET = "the released tickets are signed with this"


class Broken(Exception):
    """Something that worked with a release no longer does."""


def run(*command, status=0, **options):
    """Gives what it printed."""
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", timeout=PATIENCE_S, **options)
    if done.returncode != status:
        raise Broken(f"`{' '.join(words)}` exits with {done.returncode}, not {status}:\n"
                     f"{done.stdout[-1000:]}{done.stderr[-2000:]}")
    return done.stdout


class Product:
    def __init__(self, prefix, folder):
        self.prefix = prefix
        self.folder = folder
        self.program = prefix / "bin/formshift"
        self.environment = {key: value for key, value in os.environ.items() if not key.startswith("FORMSHIFT_")}
        self.environment["FORMSHIFT_SECRET"] = SECRET

    def run(self, *arguments, status=0):
        return run(self.program, *arguments, status=status, cwd=self.folder, env=self.environment)

    def json(self, *arguments):
        return json.loads(self.run(*arguments))

    def versions(self):
        return self.json("--version", "--json")

    @contextlib.contextmanager
    def serving(self, database, *flags):
        """A busy machine must not make it refuse a room, or give up on a recovered player."""
        log = self.folder / "server.log"
        command = [self.program, "serve", "--db", database, "--port", "0", "--admin-port", "0", "--open",
                   "--max-lateness-ms", "3600000", "--hold-seconds", "3600", *flags]
        with log.open("w") as stderr:
            process = subprocess.Popen(command, cwd=self.folder, env=self.environment, stderr=stderr)
        try:
            port = wait_for_port(process, log, "listening on ")
            yield SimpleNamespace(port=port, admin_port=wait_for_port(process, log, "admin port is http://"),
                                  process=process)
            process.send_signal(signal.SIGINT)
            if process.wait(PATIENCE_S) != 0:
                raise Broken(f"the server exits with {process.returncode}:\n{log.read_text()}")
        finally:
            process.kill()
            process.wait()


def wait_for_port(process, log, words):
    deadline = time.monotonic() + PATIENCE_S
    while process.poll() is None and time.monotonic() < deadline:
        if found := re.search(rf"{words}127\.0\.0\.1:(\d+)\s", log.read_text()):
            return int(found[1])
        time.sleep(0.02)
    raise Broken(f"the server does not start:\n{log.read_text()}")
