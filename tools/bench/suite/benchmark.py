"""Measures formshift, Colyseus and bare sockets in turn, and judges formshift by its targets.
Exits with 1 unless every target measured is met. docs/performance.md has the method."""

import argparse
import datetime
import json
import os
import shutil
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any, Callable, Iterator, NamedTuple

import chart
import judging
import machine
import serving
import tables
import verifying
from judging import Run
from machine import Failed, output_of

ROOT = Path(__file__).resolve().parents[3]
SCRATCH = ROOT / "build-bench"
PEERS = ROOT / "tools/bench/peers"
PAGE = ROOT / "docs/performance.md"
PAGE_START, PAGE_END = "<!-- Written by tools/bench/run --page -->\n", "<!-- End of figures -->"
PARTS = ("tcp", "ws", "lateness", "verify", "zone", "micro")
RATES = (60, 20)
OPTIONS_MAX = {"rounds": 100, "seconds": 300, "clients": 16000, "zone_clients": 2048}
LONG_MATCH_S = 600
# As each peer's driver waits.
WARM_UPS_S = {"floor": 2, "colyseus": 4}

EXAMPLES = """parts:
  tcp       against the floor, with all the clients
  ws        against Colyseus, with half of them
  lateness  against the floor, with half of them
  verify    a ten-minute match; its target needs tcp too
  zone      one room of the pack `zone`, at 20 Hz sends, once and for six times as long
  micro     the programs of tools/bench/micro

FORMSHIFT names a build to measure, in place of the Release one made in build-bench/.

examples:
  tools/bench/run --parts tcp --send-hz 60 --rounds 1
  tools/bench/run --from build-bench/results.json --page"""


class Step(NamedTuple):
    part: str
    side: str
    send_hz: int
    clients: int
    round: int
    measure: Callable[[], dict[str, Any]]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "tools/bench/run",
        description=__doc__,
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--parts", nargs="+", choices=PARTS, default=PARTS, metavar="PART", help="(default: all)")
    add("--send-hz", nargs="+", type=int, choices=RATES, default=RATES, help="(default: both)")
    add("--rounds", type=int, default=3, metavar="N", help="runs of each side (default 3)")
    add("--seconds", type=int, default=4, metavar="N", help="measured in each run (default 4)")
    add("--clients", type=int, default=1024, metavar="N", help="a multiple of 32 (default 1024)")
    add("--zone-clients", type=int, default=2000, metavar="N", help="(default 2000)")
    add("--json", action="store_true", help="print every run and target as one JSON object")
    add("--page", action="store_true", help="write the figures and chart of docs/performance.md")
    add("--from", dest="saved", type=Path, metavar="FILE", help="show saved results; run nothing")
    options = parser.parse_args()
    for name, most in OPTIONS_MAX.items():
        if not 1 <= getattr(options, name) <= most:
            parser.error(f"--{name.replace('_', '-')}: expected 1 to {most}")
    if options.clients % 32:
        parser.error("--clients: expected a multiple of 32, so that half of them fill rooms of 16")
    return options


def say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def micro_names(options: argparse.Namespace) -> list[str]:
    sources = (ROOT / "tools/bench/micro").glob("*.c") if "micro" in options.parts else []
    return sorted(f"bench_{source.stem}" for source in sources)


def build(targets: list[str]) -> Path:
    say("Building in build-bench/release")
    folder = SCRATCH / "release"
    settings = ("-DCMAKE_BUILD_TYPE=Release", "-DFORMSHIFT_PAGE=OFF")
    output_of("cmake", "-S", ROOT, "-B", folder, *settings)
    jobs = len(os.sched_getaffinity(0))
    output_of("cmake", "--build", folder, "--parallel", jobs, "--target", "formshift", *targets)
    return folder / "formshift"


def install_colyseus() -> None:
    """Its own script would too, but only after the build, and would trust a half-done install."""
    folder = SCRATCH / "colyseus"
    if (folder / "node_modules/.package-lock.json").exists():
        return
    say("Installing Colyseus in build-bench/colyseus")
    folder.mkdir(exist_ok=True)
    shutil.copy(PEERS / "colyseus/package.json", folder)
    output_of("npm", "install", "--prefix", folder, "--no-audit", "--no-fund", "--no-package-lock")


def prepare(options: argparse.Namespace) -> Path:
    """Gives the program to measure."""
    SCRATCH.mkdir(exist_ok=True)
    given = os.environ.get("FORMSHIFT")
    with ThreadPoolExecutor() as pool:
        installing = pool.submit(install_colyseus) if "ws" in options.parts else None
        program = Path(given).resolve() if given else build(micro_names(options))
        if installing:
            installing.result()
    if "verify" in options.parts:
        verifying.record_arena(program, SCRATCH / "long.fsr", LONG_MATCH_S)
    return program


def measure_peer(peer: str, load: serving.Load) -> dict[str, Any]:
    script = PEERS / peer / "run.sh"
    return json.loads(output_of(script, load.clients, load.seconds, load.send_hz))


def plan(options: argparse.Namespace, program: Path, cores: tuple[int, int]) -> Iterator[Step]:
    def step(part: str, side: str, load: serving.Load, turn: int) -> Step:
        def measure() -> dict[str, Any]:
            if side == "formshift":
                return serving.measure(program, SCRATCH, cores, load)
            return measure_peer(side, load)

        return Step(part, side, load.send_hz, load.clients, turn, measure)

    def verify_long_match() -> dict[str, Any]:
        return verifying.measure(program, [SCRATCH / "long.fsr"], verifying.PLAYERS)

    full, half = options.clients, options.clients // 2
    pairs = (("tcp", "floor", full), ("ws", "colyseus", half), ("lateness", "floor", half))
    for turn in range(1, options.rounds + 1):
        for part, peer, clients in (pair for pair in pairs if pair[0] in options.parts):
            for send_hz in dict.fromkeys(options.send_hz):
                load = serving.Load(clients, send_hz, options.seconds, WARM_UPS_S[peer])
                # They take turns to go first, so that a drift in the machine favours neither.
                for side in (peer, "formshift") if turn % 2 else ("formshift", peer):
                    yield step(part, side, replace(load, is_websocket=part == "ws"), turn)
        if "verify" in options.parts:
            yield Step("verify", "formshift", 60, verifying.PLAYERS, turn, verify_long_match)
    if "zone" in options.parts:
        # By default, that takes in the snapshot which is recorded 30 s into a match.
        load = serving.Load(options.zone_clients, 20, 6 * options.seconds, warm_up_s=4, ramp_s=4)
        yield step("zone", "formshift", replace(load, room_size=load.clients, pack="zone"), 1)


def take(step: Step, cores: tuple[int, int]) -> Run:
    run: Run = {**step._asdict(), "was_quiet": machine.are_quiet(cores)}
    del run["measure"]
    try:
        run.update(step.measure())
    except Failed as failure:
        run["failure"] = str(failure)
    return {**run, "flags": list(judging.flags_of(run))}


def measure_all(options: argparse.Namespace) -> dict[str, Any]:
    # In a container, the cores allowed need not be 0 and 1.
    allowed = sorted(os.sched_getaffinity(0))
    if len(allowed) < 2:
        raise Failed("This needs two cores.")
    cores = (allowed[0], allowed[1])
    program = prepare(options)
    version = output_of(program, "--version").splitlines()[0]

    # Such variables would change the server's flags.
    for name in [name for name in os.environ if name.startswith("FORMSHIFT_")]:
        del os.environ[name]
    os.environ.update(
        SERVER_CPU=str(cores[0]), DRIVER_CPU=str(cores[1]), BUILD_DIR=str(SCRATCH / "colyseus")
    )
    os.sched_setaffinity(0, {cores[1]})
    steps = list(plan(options, program, cores))
    runs = []
    for count, step in enumerate(steps, 1):
        run = take(step, cores)
        runs.append(run)
        cost = tables.number(run.get(judging.CPU, run.get("verify_us_per_player_s")))
        notes = ([f"{cost} µs a client-second"] if cost else []) + run["flags"]
        say(f"{count}/{len(steps)} {tables.label_of(run)}: {'; '.join(notes)}")
    micro = {}
    for name in micro_names(options):
        say(name)
        try:
            micro[name] = output_of(program.parent / "tools/bench/micro" / name)
        except Failed as failure:
            micro[name] = f"failed: {failure}"
    return {
        "date": datetime.date.today().isoformat(),
        "version": version,
        "machine": machine.describe(),
        "rounds": options.rounds,
        "seconds": options.seconds,
        "runs": runs,
        "targets": judging.judge(runs, micro.get("bench_zone", "")),
        "micro": micro,
    }


def load_saved(file: Path) -> dict[str, Any]:
    try:
        results = json.loads(file.read_text(encoding="utf-8-sig"))
        zone_output = results["micro"].get("bench_zone", "")
        results["targets"] = judging.judge(results["runs"], zone_output)
        tables.markdown(results)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise Failed(f"{file}: expected what --json prints ({error!r})") from error
    return results


def failures_in(results: dict[str, Any]) -> list[str]:
    return [tables.label_of(run) for run in results["runs"] if "failure" in run] + [
        name for name, output in results["micro"].items() if output.startswith("failed: ")
    ]


def write_page(results: dict[str, Any]) -> None:
    if failures_in(results):
        raise Failed(f"The page is unchanged, since this failed: {failures_in(results)[0]}")
    before, start, rest = PAGE.read_text(encoding="utf-8").partition(PAGE_START)
    _, end, after = rest.partition(PAGE_END)
    if not end:
        raise Failed(f"{PAGE}: expected {PAGE_START.strip()} and then {PAGE_END}")
    picture = "![CPU and memory for each client, as in the tables below](performance.svg)"
    figures = f"\n{picture}\n\n{tables.markdown(results)}\n"
    figures = figures.replace("```text", "<!-- not run: the benchmark printed it -->\n```text")
    PAGE.with_suffix(".svg").write_text(chart.svg(results["runs"]), encoding="utf-8")
    PAGE.write_text(before + start + figures + end + after, encoding="utf-8")
    say("Wrote docs/performance.md and docs/performance.svg")


def main() -> int:
    options = parse_options()
    if options.saved:
        results = load_saved(options.saved)
    else:
        began_s = time.monotonic()
        results = measure_all(options)
        (SCRATCH / "results.json").write_text(json.dumps(results) + "\n")
        say(f"Done in {time.monotonic() - began_s:.0f} s, and saved in build-bench/results.json\n")
    print(json.dumps(results) if options.json else tables.markdown(results).rstrip())
    if options.page:
        write_page(results)
    is_met = all(target["verdict"] == "met" for target in results["targets"])
    return 0 if is_met and not failures_in(results) else 1


if __name__ == "__main__":
    # So that the server and the bots are stopped on the way out.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(main())
    except (Failed, OSError) as error:
        say(str(error))
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
