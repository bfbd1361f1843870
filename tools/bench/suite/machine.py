"""What Linux says of the machine and its processes."""

import os
import platform
import re
import subprocess
import time
from pathlib import Path

US_PER_CLOCK_TICK = 1e6 / os.sysconf("SC_CLK_TCK")


class Failed(Exception):
    """A step that gave no figures."""


def output_of(*command: object, stdin: str = "", timeout_s: float = 1200) -> str:
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, input=stdin, capture_output=True, text=True, timeout=timeout_s)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failed(str(error)) from error
    if done.returncode != 0:
        said = (done.stdout + done.stderr).strip()[-2000:]
        raise Failed(f"`{' '.join(words)}` exited with {done.returncode}: {said}")
    return done.stdout


def describe() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    kernel = ".".join(platform.release().split(".")[:2])
    return f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, Linux {kernel}"


def cpu_us(pid: int) -> tuple[float, float]:
    """User and system time, of all its threads."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()
    return int(fields[11]) * US_PER_CLOCK_TICK, int(fields[12]) * US_PER_CLOCK_TICK


def rss_kib(pid: int) -> int:
    found = re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    if not found:
        raise Failed("the server has exited")
    return int(found[1])


def core_times_us() -> dict[str, list[float]]:
    rows = (line.split() for line in Path("/proc/stat").read_text().splitlines())
    return {
        row[0]: [int(ticks) * US_PER_CLOCK_TICK for ticks in row[1:]]
        for row in rows
        if row[0].startswith("cpu")
    }


def steal_us() -> float:
    """Time that the hypervisor took, from all cores together."""
    return core_times_us()["cpu"][7]


def are_quiet(cores: tuple[int, int]) -> bool:
    """Waits a little for both to be idle four fifths of the time."""
    look_s = 0.2
    for _ in range(5):
        before = core_times_us()
        time.sleep(look_s)
        after = core_times_us()
        idle_us = [sum(after[f"cpu{n}"][3:5]) - sum(before[f"cpu{n}"][3:5]) for n in cores]
        if min(idle_us) >= 0.8 * look_s * 1e6:
            return True
    return False


def bytes_received_from(port: int) -> int:
    """TCP payload that has reached the clients of a port on loopback."""
    sockets = output_of("ss", "-tinH", "dst", f"127.0.0.1:{port}")
    return sum(int(count) for count in re.findall(r"bytes_received:(\d+)", sockets))
