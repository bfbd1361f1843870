"""How tools/bench/run judges its runs. The figures here are made up, and nothing is timed."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools/bench/suite"))

import judging
import serving


def run(side, part="tcp", **figures):
    made = dict(part=part, side=side, send_hz=60, clients=64, seconds=5, was_quiet=True, tick_hz=60)
    made.update(figures)
    return {**made, "flags": list(judging.flags_of(made))}


def cpu_target(ours, floor):
    return judging.judge(ours + floor)[0]


def costing(side, *costs_us, **figures):
    return [run(side, cpu_us_per_client_s=cost_us, **figures) for cost_us in costs_us]


class Judging(unittest.TestCase):
    def test_a_ratio_is_of_medians_and_is_met_up_to_its_limit(self):
        floor = costing("floor", 100, 90, 500)
        met = cpu_target(costing("formshift", 1, 114, 900), floor)
        self.assertEqual((met["ratio"], met["verdict"]), (1.14, "met"))
        self.assertEqual(cpu_target(costing("formshift", 116), floor)["verdict"], "missed")

    def test_each_way_of_doing_less_is_flagged(self):
        clean = run("formshift", tick_hz=59.6, errors={}, verdicts={"match": 4})
        self.assertEqual(clean["flags"], [])
        for figures in (
            {"tick_hz": 57},
            {"achieved_send_hz": 55},
            {"inputs_per_client_s": 9},
            {"skipped_sends": 1},
            {"failed_sends": 1},
            {"dropped_s": 0.3},
            {"steal_pct": 6},
            {"driver_cpu_pct": 99},
            {"errors": {"overloaded": 1}},
            {"verdicts": {"match": 3, "diverged": 1}},
            {"was_quiet": False},
            {"failure": "it exited"},
        ):
            self.assertEqual(len(run("formshift", **figures)["flags"]), 1, figures)

    def test_flagged_runs_are_left_out_and_too_many_void_the_verdict(self):
        floor = costing("floor", 100)
        cheap = costing("formshift", 10, skipped_sends=5)
        missed = cpu_target(cheap + costing("formshift", 120, 140), floor)
        self.assertEqual((missed["figure"], missed["verdict"]), (130, "missed"))
        self.assertEqual(cpu_target(cheap + costing("formshift", 100), floor)["verdict"], "void")
        slow_floor = costing("floor", 100, tick_hz=40)
        self.assertEqual(cpu_target(costing("formshift", 120), slow_floor)["verdict"], "void")
        self.assertEqual(cpu_target([run("formshift", failure="x")], floor)["verdict"], "void")

    def test_beating_a_peer_that_is_only_slow_counts(self):
        ours = costing("formshift", 100)
        self.assertEqual(cpu_target(ours, costing("floor", 100, tick_hz=40))["verdict"], "met")
        disturbed = costing("floor", 100, tick_hz=40, steal_pct=30)
        self.assertEqual(cpu_target(ours, disturbed)["verdict"], "void")

    def test_ten_times_the_zone_may_cost_twelve_times(self):
        said = "  that is 12.1 times the time of a tenth, and 12.0 times the memory"
        self.assertEqual([row["verdict"] for row in judging.judge([], said)], ["missed", "met"])

    def test_lateness_is_decided_only_by_a_bucket_on_one_side_of_the_target(self):
        floor = run("floor", "lateness", late_p99_ms=0.2)
        for above, at_most, verdict in ((0.5, 1, "met"), (1, 2, "unsure"), (2, 4, "missed")):
            ours = run("formshift", "lateness", late_p99_above_ms=above, late_p99_ms=at_most)
            self.assertEqual(judging.judge([ours, floor])[0]["verdict"], verdict)

    def test_the_p99_bucket_is_the_first_to_hold_99_in_100(self):
        for within_1_ms, bounds_ms in ((990, (0.5, 1)), (989, (1, 2))):
            counts = {"+Inf": 1000, "0.002": 1000, "0.001": within_1_ms, "0.0005": 900}
            name = 'formshift_tick_lateness_seconds_bucket{{le="{}"}}'
            rises = {name.format(edge): count for edge, count in counts.items()}
            self.assertEqual(serving.late_p99_bounds_ms(rises), bounds_ms)

    def test_a_zone_that_skips_sends_misses_unless_the_machine_is_to_blame(self):
        for figures, verdict in (
            ({}, "met"),
            ({"skipped_sends": 1}, "missed"),
            ({"skipped_sends": 1, "steal_pct": 30}, "void"),
        ):
            zone = run("formshift", "zone", **figures)
            self.assertEqual(judging.judge([zone])[0]["verdict"], verdict)


unittest.main()
