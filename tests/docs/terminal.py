"""A reader's terminal: one bash in a scratch folder, with a network of its own."""
import os
import re
import select
import signal
import socket
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Iterator

from markdown import ROOT, Mistake

PATIENCE_S = 120
DEFAULT_PORTS = (7777, 7778, 7780, 7781)
UNTIL_CTRL_C = re.compile(r"(?:build/)?formshift (?:serve|demo|replay view)\b(?!.*--(?:help|seconds \d\b))")
# These would act outside the scratch folder, or start the tests again.
NEVER_RUN = re.compile(r"(?:^|[|;&(]\s*)(?:\w+=\S+ +)*(sudo|apt|apt-get|docker|kubectl|npm|git|"
                       r"tools/(?:test|quickstart|bench/|generate/)\S*|tests/\S*run|cmake --build build)\s")
AMPERSAND = re.compile(r" &(?![&>])")
SAMPLE_MATCH_ID = re.compile(r"\b3f9a[-0-9a-f]*")


def find_isolation() -> list[str]:
    """The words that give a command a private loopback, or none where that is not allowed."""
    for options in (["--net"], ["--net", "--map-root-user"]):
        words = ["unshare", *options, "sh", "-c", 'PATH=$PATH:/sbin ip link set lo up && exec "$@"', "-"]
        with suppress(FileNotFoundError):
            if subprocess.run([*words, "true"], capture_output=True).returncode == 0:
                return words
    return []


def ports_in_use() -> list[int]:
    """Found by binding, so that whatever holds one is never spoken to."""
    taken = []
    for port in DEFAULT_PORTS:
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            taken.append(port)
    return taken


def statements_of(script: str, line: int) -> Iterator[tuple[int, str]]:
    """Each run of lines that bash would take as complete, with the line at which it starts."""
    pending = ""
    for text in script.splitlines(keepends=True):
        pending += text
        if text.endswith("\\\n") or subprocess.run(["bash", "-nc", pending], capture_output=True).stderr:
            continue
        yield line, pending
        line += pending.count("\n")
        pending = ""
    if pending:
        raise Mistake(line, "bash cannot parse this")


class Terminal:
    def __init__(self, scratch: Path, build: Path, isolation: list[str]):
        self.scratch = scratch
        self.folder = scratch / "home"
        self.is_isolated = bool(isolation)
        self.count = 0
        self.folder.mkdir()
        (self.folder / "build").symlink_to(build)
        for name in ("sim", "proto", "db", "server", "tools", "tests"):
            (self.folder / name).symlink_to(ROOT / name)
        (self.folder / ".curlrc").write_text("fail\n")
        # Nothing else is inherited: a proxy or a FORMSHIFT_ variable would change the result.
        environment = {"PATH": f"{build}:{os.environ['PATH']}", "HOME": str(self.folder),
                       "SCRATCH": str(scratch), "LC_ALL": "C.UTF-8"}
        self.bash = subprocess.Popen([*isolation, "bash"], cwd=self.folder, env=environment, text=True,
                                     stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
        self.run(0, f"source '{Path(__file__).with_name('terminal.sh')}'")

    def close(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.bash.pid, signal.SIGKILL)
        self.bash.communicate()

    def run(self, line: int, script: str, status: int = 0) -> str:
        """Gives what it printed, on stdout and stderr."""
        assert self.bash.stdin and self.bash.stdout
        self.count += 1
        source, output = (self.scratch / f"{self.count}.{end}" for end in ("sh", "out"))
        source.write_text(script, "utf-8")
        # The shell has `set -e`, so a wrong status ends it before it can answer.
        verdict = f" && exit || [[ $? == {status} ]]" if status else ""
        print(f"source '{source}' >'{output}' 2>&1 </dev/null{verdict}; echo done",
              file=self.bash.stdin, flush=True)
        has_ended = select.select([self.bash.stdout], [], [], PATIENCE_S)[0]
        is_fine = has_ended and self.bash.stdout.readline()
        printed = output.read_text("utf-8", "replace")
        if not is_fine:
            fault = f"did not exit with {status}" if has_ended else f"ran for over {PATIENCE_S} s"
            raise Mistake(line, f"this {fault}: {script.strip()}\n{printed[-1500:]}")
        return printed

    def type(self, line: int, statement: str, status: int = 0) -> str:
        """Runs a statement of a page, with what a reader would do around it."""
        if found := NEVER_RUN.search(statement):
            raise Mistake(line, f"`{found[1]}` is never run from a page, so this needs a marker")
        statement = SAMPLE_MATCH_ID.sub("$match_id", statement)
        if not self.is_isolated:
            statement = statement.replace("--host 0.0.0.0", "--host 127.0.0.1")
        if not UNTIL_CTRL_C.match(statement):
            statement = AMPERSAND.sub(" & note_job;", statement)
        elif AMPERSAND.search(statement):
            statement = "start " + AMPERSAND.sub(";", statement, count=1)
        else:
            statement = "ctrl_c; start " + statement
        return self.run(line, statement, status)
