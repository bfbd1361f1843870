"""The results as Markdown, aligned so that it reads in a terminal too."""

from typing import Any, Iterator, Optional

from judging import CPU, Run, Series, series_of

SIDES = {"floor": "floor", "colyseus": "Colyseus", "formshift": "formshift"}
PARTS = {"tcp": "TCP", "ws": "WebSocket", "lateness": "TCP, half load", "zone": "zone"}


def number(value: Optional[float]) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if abs(value) >= 99.95 else f"{value:.3g}"


def table(header: list[str], rows: list[list[str]]) -> str:
    widths = [max(len(row[i]) for row in [header, *rows]) for i in range(len(header))]
    lines = [header, ["-" * width for width in widths], *rows]
    return "\n".join("| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in lines)


def target_row(target: dict[str, Any]) -> list[str]:
    def amount(name: str) -> str:
        gap = "" if target["unit"] == "%" else " "
        return "" if target[name] is None else number(target[name]) + gap + target["unit"]

    above = target.get("figure_above")
    return [
        target["measure"],
        f"{target['send_hz']} Hz",
        ("" if above is None else f"{number(above)} to ") + amount("figure"),
        amount("against"),
        "" if target["ratio"] is None else f"{target['ratio']:.3g}",
        target["target"],
        target["verdict"],
    ]


def median_row(series: Series) -> list[str]:
    run = series.runs[0]
    spread = series.values(CPU)
    cpu = number(series.median(CPU))
    if len(spread) > 1:
        cpu += f" ({number(min(spread))} to {number(max(spread))})"
    others = ("user_us_per_client_s", "rss_kib_per_client", "bytes_per_client_s", "server_cpu_pct")
    return [
        f"{PARTS[run['part']]}, {run['clients']:,}",
        f"{run['send_hz']} Hz",
        SIDES[run["side"]],
        cpu,
        *(number(series.median(name)) for name in (*others, "tick_hz")),
        f"{len(series.clean)} of {len(series.runs)}",
    ]


def medians(runs: list[Run]) -> Iterator[str]:
    rates = sorted({run["send_hz"] for run in runs}, reverse=True)
    every = (series_of(runs, part, side, hz) for part in PARTS for hz in rates for side in SIDES)
    rows = [median_row(series) for series in every if series.runs]
    if rows:
        header = ["clients", "sends", "server", "CPU µs (range)", "user µs", "KiB", "bytes"]
        yield table([*header, "% of a core", "tick Hz", "clean runs"], rows)


def remarks(runs: list[Run]) -> Iterator[str]:
    speed = series_of(runs, "verify", "formshift", 60).median("verify_times_real_time")
    if speed:
        yield f"A room's ten-minute match verifies at {number(speed)} times real time."
    short = series_of(runs, "tcp", "formshift", 60).median("verify_us_per_player_s")
    if short:
        yield f"The TCP runs' own matches, seconds long, take {number(short)} µs a player-second."
    for run in runs:
        if run["part"] == "zone" and "failure" not in run:
            yield (
                f"The zone's server has {number(run['rss_kib'] / 1024)} MiB of RSS and skips "
                f"{run['skipped_sends']:,.0f} sends. Its match verifies as "
                f"`{', '.join(run['verdicts'])}`, at {number(run['verify_times_real_time'])} "
                f"times real time.\nIts bots take {run['driver_cpu_pct']:.0f}% of their core, "
                f"and see a p99 latency of {number(run['latency_p99_ms'])} ms, joining included."
            )


def label_of(run: Run) -> str:
    return f"{run['part']}, {run['send_hz']} Hz, {SIDES[run['side']]}, round {run['round']}"


def sections(results: dict[str, Any]) -> Iterator[str]:
    runs = results["runs"]
    if results["targets"]:
        header = ["measure", "sends", "formshift", "against", "ratio", "target", "verdict"]
        yield table(header, [target_row(target) for target in results["targets"]])
    yield from medians(runs)
    yield "\n".join(remarks(runs))
    flagged = [f"{label_of(run)}: {'; '.join(run['flags'])}" for run in runs if run["flags"]]
    if flagged:
        yield "Flagged runs:\n\n```text\n" + "\n".join(flagged) + "\n```"
    for name, output in results["micro"].items():
        yield f"`{name}`:\n\n```text\n{output.rstrip()}\n```"
    yield (
        f"Measured on {results['date']} with {results['version']}, on {results['machine']}. "
        f"Rounds: {results['rounds']}, of {results['seconds']} s."
    )


def markdown(results: dict[str, Any]) -> str:
    return "\n\n".join(section for section in sections(results) if section) + "\n"
