"""What `replay verify` costs."""

import json
import random
import resource
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

from machine import Failed, output_of

TICK_HZ = 60
PLAYERS = 16
TICKS_BETWEEN_COMMANDS = 6


def children_cpu_us() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (usage.ru_utime + usage.ru_stime) * 1e6


def measure(program: Path, matches: list[object], players: int) -> dict[str, Any]:
    """The whole process's CPU time, with its start-up."""
    command = [str(word) for word in [program, "replay", "verify", "--json", "--jobs", 1, *matches]]
    before_us = children_cpu_us()
    done = subprocess.run(command, capture_output=True, text=True)
    spent_us = children_cpu_us() - before_us
    verdicts = [json.loads(line) for line in done.stdout.splitlines()]
    played_s = sum(verdict["ticks"] for verdict in verdicts) / TICK_HZ
    if played_s == 0:
        raise Failed(f"there was nothing to verify: {done.stderr.strip()}")
    return {
        "verdicts": Counter(verdict["verdict"] for verdict in verdicts),
        "verify_us_per_player_s": spent_us / played_s / players,
        "verify_times_real_time": played_s * 1e6 / spent_us,
    }


def record_arena(program: Path, file: Path, seconds: int) -> None:
    """One room of the bots' workload, with no network, so that a long match is quick to make."""
    forms = list(json.loads(output_of(program, "config", "show", "arena", "--json"))["forms"])
    dice = random.Random(1)
    asked = [forms[0]] * PLAYERS
    lines = [f"0 p{player} spawn" for player in range(PLAYERS)]
    for tick in range(1, seconds * TICK_HZ):
        for player in range(tick % TICKS_BETWEEN_COMMANDS, PLAYERS, TICKS_BETWEEN_COMMANDS):
            drawn = dice.random()
            if drawn < 0.8:
                command = f"move dir={dice.randrange(36000)}"
            elif drawn < 0.95:
                command = f"attack facing={dice.randrange(36000)}"
            else:
                asked[player] = dice.choice([form for form in forms if form != asked[player]])
                command = f"switch form={asked[player]}"
            lines.append(f"{tick} p{player} {command}")
    file.unlink(missing_ok=True)
    ticks = seconds * TICK_HZ
    output_of(program, "run", "-", "--ticks", ticks, "--record", file, stdin="\n".join(lines))
