"""One run of formshift under its bots. The figures have the names that the peers give theirs."""

import json
import math
import re
import signal
import subprocess
import tempfile
import time
import urllib.request
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable

import machine
import verifying
from machine import Failed

START_WAIT_S = 60


@dataclass(frozen=True)
class Load:
    clients: int
    send_hz: int
    seconds: int
    warm_up_s: int
    ramp_s: int = 1
    room_size: int = 16
    pack: str = "arena"
    is_websocket: bool = False


@dataclass(frozen=True)
class Sample:
    at_s: float
    metrics: dict[str, float]
    server_us: tuple[float, float]
    bots_us: tuple[float, float]
    steal_us: float


class Process:
    """A program on one core, with its output in files."""

    def __init__(self, name: str, folder: Path, core: int, command: list[object]) -> None:
        self.name = name
        self.out = folder / f"{name}.out"
        self.log = folder / f"{name}.log"
        words = [str(word) for word in ["taskset", "-c", core, *command]]
        with self.out.open("w") as out, self.log.open("w") as log:
            self.child = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=out, stderr=log)
        self.pid = self.child.pid

    def fail(self, what: str) -> Failed:
        return Failed(f"{self.name}: {what}: {self.log.read_text().strip()[-500:]}")

    def check_alive(self) -> None:
        if self.child.poll() is not None:
            raise self.fail(f"exited with {self.child.returncode}")

    def wait_until(self, what: str, is_so: Callable[[], object]) -> None:
        deadline_s = time.monotonic() + START_WAIT_S
        while not is_so():
            self.check_alive()
            if time.monotonic() > deadline_s:
                raise self.fail(f"waited {START_WAIT_S} s for {what}")
            time.sleep(0.05)

    def stop(self) -> int:
        self.child.send_signal(signal.SIGINT)
        try:
            return self.child.wait(START_WAIT_S)
        except subprocess.TimeoutExpired as error:
            raise self.fail("did not stop") from error

    def kill(self) -> None:
        self.child.kill()
        self.child.wait()


def port_after(words: str, server: Process) -> int:
    pattern = re.compile(words + r"127\.0\.0\.1:(\d+)\D")
    server.wait_until("its port", lambda: pattern.search(server.log.read_text()))
    return int(pattern.findall(server.log.read_text())[0])


def read_metrics(admin_port: int) -> dict[str, float]:
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with without_proxy.open(f"http://127.0.0.1:{admin_port}/metrics", timeout=20) as answer:
            lines = answer.read().decode().splitlines()
    except OSError as error:
        raise Failed(f"the admin port: {error}") from error
    pairs = (line.rpartition(" ") for line in lines if line and not line.startswith("#"))
    return {name: float(value) for name, _, value in pairs}


def late_p99_bounds_ms(rises: dict[str, float]) -> tuple[float, float]:
    """The edges of the bucket that holds the 99th percentile."""
    prefix = 'formshift_tick_lateness_seconds_bucket{le="'
    buckets = sorted(
        (float(name[len(prefix) : -2]) * 1000, count)
        for name, count in rises.items()
        if name.startswith(prefix)
    )
    above_ms = 0.0
    for edge_ms, count in buckets:
        if count > 0 and count >= 0.99 * buckets[-1][1] and math.isfinite(edge_ms):
            return above_ms, edge_ms
        above_ms = edge_ms
    raise Failed("the ticks were later than the histogram reaches")


def figures_between(first: Sample, last: Sample, clients: int) -> dict[str, Any]:
    wall_s = last.at_s - first.at_s
    rises = {name: value - first.metrics.get(name, 0) for name, value in last.metrics.items()}
    user_us = last.server_us[0] - first.server_us[0]
    server_us = sum(last.server_us) - sum(first.server_us)
    above_ms, at_most_ms = late_p99_bounds_ms(rises)
    return {
        "seconds": wall_s,
        "cpu_us_per_client_s": server_us / wall_s / clients,
        "user_us_per_client_s": user_us / wall_s / clients,
        "server_cpu_pct": server_us / wall_s / 1e4,
        "driver_cpu_pct": (sum(last.bots_us) - sum(first.bots_us)) / wall_s / 1e4,
        "steal_pct": (last.steal_us - first.steal_us) / wall_s / 1e4,
        "inputs_per_client_s": rises["formshift_commands_total"] / wall_s / clients,
        "tick_hz": rises["formshift_tick_duration_seconds_count"] / wall_s,
        "skipped_sends": rises["formshift_skipped_sends_total"],
        "dropped_s": rises["formshift_dropped_seconds_total"],
        "late_p99_above_ms": above_ms,
        "late_p99_ms": at_most_ms,
    }


def watch(server: Process, bots: Process, port: int, admin_port: int, load: Load) -> dict[str, Any]:
    def sample() -> Sample:
        metrics = read_metrics(admin_port)
        return Sample(
            time.monotonic(),
            metrics,
            machine.cpu_us(server.pid),
            machine.cpu_us(bots.pid),
            machine.steal_us(),
        )

    # Counting bytes visits every socket, so it is done outside the window, with its own times.
    counted_s = time.monotonic()
    bytes_before = machine.bytes_received_from(port)
    first = sample()
    time.sleep(load.seconds)
    server.check_alive()
    bots.check_alive()
    figures = figures_between(first, sample(), load.clients)
    figures["rss_kib"] = machine.rss_kib(server.pid)
    counted_s = time.monotonic() - counted_s
    received = machine.bytes_received_from(port) - bytes_before
    if received <= 0:
        raise Failed("`ss` shows no bytes on the bots' sockets")
    return {**figures, "bytes_per_client_s": received / counted_s / load.clients}


def bots_command(program: Path, port: int, load: Load) -> list[object]:
    # They are stopped by a signal. This bound is for when none comes.
    seconds = load.warm_up_s + load.seconds + START_WAIT_S
    return [
        *(program, "bots", "--json", "--connect", f"127.0.0.1:{port}", "--clients", load.clients),
        *("--room-size", load.room_size, "--ramp", load.ramp_s, "--seconds", seconds),
        *(["--ws"] if load.is_websocket else []),
    ]


def measure(program: Path, scratch: Path, cores: tuple[int, int], load: Load) -> dict[str, Any]:
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(dir=scratch)))
        database = folder / "server.db"
        serve = [program, "serve", "--port", 0, "--admin-port", 0, "--db", database]
        server = Process(
            "server", folder, cores[0], [*serve, "--pack", load.pack, "--send-hz", load.send_hz]
        )
        cleanup.callback(server.kill)
        port = port_after("listening on ", server)
        admin_port = port_after("the admin port is http://", server)
        server.wait_until("it to be ready", lambda: read_metrics(admin_port)["formshift_ready"])
        idle_kib = machine.rss_kib(server.pid)

        bots = Process("bots", folder, cores[1], bots_command(program, port, load))
        cleanup.callback(bots.kill)
        bots.wait_until(
            "all to join",
            lambda: re.search(r" [1-9]\d* errors", bots.log.read_text())
            or read_metrics(admin_port)['formshift_clients{role="player"}'] == load.clients,
        )
        time.sleep(load.warm_up_s)
        figures = watch(server, bots, port, admin_port, load)

        if bots.stop() not in (0, 1):
            raise bots.fail("gave no report")
        report = json.loads(bots.out.read_text())
        if server.stop() != 0:
            raise server.fail("did not stop cleanly")
        verified = verifying.measure(program, ["--db", database], load.room_size)
    return {
        **figures,
        **verified,
        "rss_idle_kib": idle_kib,
        "rss_kib_per_client": (figures["rss_kib"] - idle_kib) / load.clients,
        "errors": report["errors_by_code"],
        "latency_p99_ms": report["latency_ms"]["p99"],
    }
