// The formulas of docs/netcode.md. At 50 Hz a tick is 20 ms, and interpolation is 40 ms.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Clocks } from "../../../proto/js/src/play/clocks.ts";

/** The server's clock reads 10 s more than the client's. */
const AHEAD_MS = 10_000;

class Route {
  nowMs = 100;
  // The join left at 0 and took 60 ms. The welcome took 40.
  clocks = new Clocks({ tick: (AHEAD_MS + 60) / 20, tick_hz: 50, interpolation_ticks: 2 }, 0, 100);

  /** Waits for the next ping, and answers it. Gives how long it waited. */
  ping(upMs, downMs) {
    const startMs = this.nowMs;
    let id;
    while ((id = this.clocks.takeDuePing(this.nowMs)) === undefined) this.nowMs++;
    const waitedMs = this.nowMs - startMs;
    const serverMs = AHEAD_MS + this.nowMs + upMs;
    this.nowMs += upMs + downMs;
    this.clocks.notePong(
      { id, tick: Math.floor(serverMs / 20), elapsed_us: (serverMs % 20) * 1000 },
      this.nowMs,
    );
    return waitedMs;
  }

  pings(count, upMs, downMs) {
    return Array.from({ length: count }, () => this.ping(upMs, downMs));
  }

  /** How far each clock is from the server's, after a wait. */
  offsetsMs(waitMs = 5000) {
    this.nowMs += waitMs;
    const times = [this.clocks.commandTime(this.nowMs), this.clocks.viewTime(this.nowMs)];
    return times.map((time) => Math.round(time * 20 - AHEAD_MS - this.nowMs));
  }
}

test("the welcome stands in for a pong, until the first comes", () => {
  const route = new Route();
  assert.deepEqual(route.offsetsMs(0), [60 + 20 + 60, -40 - 40]);
  route.ping(10, 10);
  assert.deepEqual(route.offsetsMs(), [10 + 20 + 60, -10 - 40]);
});

test("the eighth pair ends the extra lead", () => {
  const route = new Route();
  route.pings(7, 75, 75);
  assert.equal(route.offsetsMs()[0], 75 + 20 + 60);
  route.ping(75, 75);
  assert.deepEqual(route.offsetsMs(), [75 + 20, -75 - 40]);
  assert.equal(route.clocks.roundTripMs, 150);
});

test("jitter adds half its spread to the lead, and the slowest pong sets the lag", () => {
  const route = new Route();
  route.pings(8, 60, 90);
  route.pings(8, 90, 60);
  assert.deepEqual(route.offsetsMs(), [90 + 15 + 20, -90 - 40]);
});

test("one very late pair is capped by the medians, and is forgotten after 16 more", () => {
  const route = new Route();
  route.pings(15, 50, 50);
  route.ping(900, 900);
  assert.deepEqual(route.offsetsMs(), [50 + 75 + 20, -50 - 50 - 40]);
  route.pings(15, 50, 50);
  assert.equal(route.offsetsMs()[0], 50 + 75 + 20);
  route.ping(50, 50);
  assert.deepEqual(route.offsetsMs(), [50 + 20, -50 - 40]);
});

test("the clocks slide by 10%, and jump when more than 250 ms off", () => {
  const sliding = new Route();
  sliding.ping(160, 140);
  assert.deepEqual(sliding.offsetsMs(300), [140 + 30, -80 - 30]);
  assert.deepEqual(sliding.offsetsMs(900), [140 + 100, -80 - 100]);
  const jumping = new Route();
  jumping.ping(311, 291);
  assert.deepEqual(jumping.offsetsMs(0), [140 + 251, -80 - 251]);
});

test("pings come in a burst of 16, then each second, and burst again on a change of route", () => {
  const route = new Route();
  assert.deepEqual(route.pings(18, 0, 0), [0, ...Array(15).fill(50), 1000, 1000]);
  route.ping(21, 0);
  assert.deepEqual(route.pings(17, 21, 0), [...Array(16).fill(50 - 21), 1000 - 21]);
  route.ping(-10, 10);
  assert.equal(route.ping(-10, 10), 50);
});

test("the round trip is the median way out and the median way back", () => {
  const route = new Route();
  route.ping(10, 100);
  route.ping(100, 10);
  route.ping(10, 10);
  assert.equal(Math.round(route.clocks.roundTripMs), 20);
});
