"""Which runs count, their medians, and whether each target is met."""

import re
from dataclasses import dataclass
from statistics import median
from typing import Any, Iterator, Optional

Run = dict[str, Any]

TICK_HZ = 60
INPUTS_PER_S = 10
STEAL_PCT_MAX = 5
DRIVER_CPU_PCT_MAX = 95
SCALING_MAX = 12


def flags_of(run: Run) -> Iterator[str]:
    """Why its figures should not be trusted. Every side is held to the same tests."""

    def falls_short(name: str, rate: float, share: float) -> bool:
        # A window's two edges may each cut off one.
        return name in run and run[name] < rate * share - 2 / run["seconds"]

    if "failure" in run:
        yield f"failed: {run['failure']}"
    if not run["was_quiet"]:
        yield "the cores had other work"
    if falls_short("tick_hz", TICK_HZ, 0.97) or run.get("dropped_s"):
        yield f"ticked at {run['tick_hz']:.1f} Hz"
    if falls_short("achieved_send_hz", run["send_hz"], 0.97):
        yield f"sent at {run['achieved_send_hz']:.1f} Hz"
    if falls_short("inputs_per_client_s", INPUTS_PER_S, 0.99):
        yield f"took {run['inputs_per_client_s']:.1f} inputs a client-second"
    for name in ("skipped_sends", "failed_sends"):
        if run.get(name):
            yield f"{run[name]:.0f} {name.replace('_', ' ')}"
    if run.get("steal_pct", 0) > STEAL_PCT_MAX:
        yield f"{run['steal_pct']:.0f}% steal"
    if run.get("driver_cpu_pct", 0) > DRIVER_CPU_PCT_MAX:
        yield "the load filled its core"
    for code, count in run.get("errors", {}).items():
        yield f"{count} errors: {code}"
    for verdict, count in run.get("verdicts", {}).items():
        if verdict != "match":
            yield f"{count} matches {verdict}"


@dataclass(frozen=True)
class Series:
    """The runs of one side at one setting."""

    runs: list[Run]

    @property
    def clean(self) -> list[Run]:
        return [run for run in self.runs if not run["flags"]]

    @property
    def is_void(self) -> bool:
        return 2 * len(self.clean) <= len(self.runs)

    @property
    def is_only_slow(self) -> bool:
        """Most runs have no flag but for their tick and send rates."""
        rates = ("ticked at", "sent at")
        slow = [run for run in self.runs if all(flag.startswith(rates) for flag in run["flags"])]
        return 2 * len(slow) > len(self.runs)

    def values(self, name: str) -> list[float]:
        """Of the clean runs. Flagged ones stand in only if there is none."""
        return [run[name] for run in self.clean or self.runs if name in run]

    def median(self, name: str) -> Optional[float]:
        values = self.values(name)
        return median(values) if values else None


def series_of(runs: list[Run], part: str, side: str, send_hz: int) -> Series:
    key = (part, side, send_hz)
    return Series([run for run in runs if (run["part"], run["side"], run["send_hz"]) == key])


@dataclass(frozen=True)
class Ratio:
    """A target: formshift's figure is at most `limit` times another."""

    measure: str
    unit: str
    limit: float
    part: str
    name: str
    against: str
    against_part: str = ""
    against_name: str = ""
    only_hz: int = 0


CPU = "cpu_us_per_client_s"
BOTS_CPU, SERVER_CPU = "driver_cpu_pct", "server_cpu_pct"
RATIOS = (
    Ratio("CPU, TCP", "µs", 1.15, "tcp", CPU, "floor"),
    Ratio("CPU, WebSocket", "µs", 0.55, "ws", CPU, "colyseus"),
    Ratio("user CPU, WebSocket", "µs", 0.15, "ws", "user_us_per_client_s", "colyseus"),
    Ratio("memory, WebSocket", "KiB", 0.1, "ws", "rss_kib_per_client", "colyseus"),
    Ratio("bytes, WebSocket", "B", 1, "ws", "bytes_per_client_s", "colyseus", only_hz=60),
    Ratio("verifying", "µs", 0.01, "verify", "verify_us_per_player_s", "floor", "tcp", CPU, 60),
    Ratio("CPU of `bots`, TCP", "%", 1, "tcp", BOTS_CPU, "formshift", "tcp", SERVER_CPU),
    Ratio("CPU of `bots`, WebSocket", "%", 1, "ws", BOTS_CPU, "formshift", "ws", SERVER_CPU),
)
NAMES = {"floor": "the floor", "colyseus": "Colyseus", "formshift": "the server"}


def verdict_of(result: str, *series: Series) -> str:
    return "void" if any(each.is_void for each in series) else result


def judge_ratio(runs: list[Run], ratio: Ratio, send_hz: int) -> Iterator[dict[str, Any]]:
    ours = series_of(runs, ratio.part, "formshift", send_hz)
    theirs = series_of(runs, ratio.against_part or ratio.part, ratio.against, send_hz)
    if not ours.runs or not theirs.runs or ratio.only_hz not in (0, send_hz):
        return
    figure = ours.median(ratio.name)
    against = theirs.median(ratio.against_name or ratio.name)
    found = figure / against if figure is not None and against and against > 0 else None
    result = "void" if found is None else "met" if found <= ratio.limit else "missed"
    # A peer that cannot keep the rate spends less, so beating it all the same counts.
    is_flattered = ratio.against != "formshift" and ratio.unit != "KiB" and theirs.is_only_slow
    judged = (ours,) if result == "met" and is_flattered else (ours, theirs)
    yield {
        "measure": ratio.measure,
        "send_hz": send_hz,
        "unit": ratio.unit,
        "figure": figure,
        "against": against,
        "ratio": found,
        "target": f"≤ {ratio.limit:g} × {NAMES[ratio.against]}",
        "verdict": verdict_of(result, *judged),
    }


def judge_lateness(runs: list[Run], send_hz: int) -> Iterator[dict[str, Any]]:
    ours = series_of(runs, "lateness", "formshift", send_hz)
    floor = series_of(runs, "lateness", "floor", send_hz)
    if not ours.runs:
        return
    above, at_most = ours.median("late_p99_above_ms"), ours.median("late_p99_ms")
    against = floor.median("late_p99_ms")
    if above is None or at_most is None or against is None:
        result = "void"
    else:
        result = "met" if at_most <= against + 1 else "missed" if above >= against + 1 else "unsure"
    yield {
        "measure": "p99 tick lateness, half load",
        "send_hz": send_hz,
        "unit": "ms",
        "figure_above": above,
        "figure": at_most,
        "against": against,
        "ratio": None,
        "target": "≤ the floor + 1 ms",
        "verdict": verdict_of(result, ours, floor),
    }


def judge_zone(runs: list[Run]) -> Iterator[dict[str, Any]]:
    """Here a flag is the very thing asked about, unless the machine or the load is to blame."""
    for run in runs:
        if run["part"] != "zone":
            continue
        is_disturbed = (
            not run["was_quiet"]
            or run.get("steal_pct", 0) > STEAL_PCT_MAX
            or run.get("driver_cpu_pct", 0) > DRIVER_CPU_PCT_MAX
        )
        yield {
            "measure": f"a zone of {run['clients']:,} players",
            "send_hz": run["send_hz"],
            "unit": "Hz",
            "figure": run.get("tick_hz"),
            "against": None,
            "ratio": None,
            "target": "60 Hz, every send, verifies",
            "verdict": "void" if is_disturbed else "missed" if run["flags"] else "met",
        }


def judge_scaling(zone_output: str) -> Iterator[dict[str, Any]]:
    found = re.search(r"([\d.]+) times the time of a tenth, and ([\d.]+) times", zone_output)
    for what, ratio in zip(("time", "memory"), map(float, found.groups() if found else ())):
        yield {
            "measure": f"{what} of a zone",
            "send_hz": 20,
            "unit": "",
            "figure": None,
            "against": None,
            "ratio": ratio,
            "target": f"≤ {SCALING_MAX} × a tenth of it",
            "verdict": "met" if ratio <= SCALING_MAX else "missed",
        }


def judge(runs: list[Run], zone_output: str = "") -> list[dict[str, Any]]:
    rates = sorted({run["send_hz"] for run in runs}, reverse=True)
    return [
        *(row for ratio in RATIOS for hz in rates for row in judge_ratio(runs, ratio, hz)),
        *(row for hz in rates for row in judge_lateness(runs, hz)),
        *judge_zone(runs),
        *judge_scaling(zone_output),
    ]
