// A room that reloads its rules under a client.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { eventOf, program, startServer, until } from "./live.mjs";

const server = await startServer("--live");

test("the mirror and the predictor both take the new rules", async () => {
  const client = await server.join("live");
  await until(() => client.hud()?.isPredicted);
  const change = ["arena", "--set", "forms.wolf.switch_cost=101", "--db", server.db];
  execFileSync(program, ["config", "import", ...change], { stdio: "pipe" });
  await eventOf(client, { type: "rules_changed" });
  assert.equal(client.room.rules.forms.wolf.switch_cost, 101);
  await until(
    () => client.hud()?.isPredicted && client.checkSwitch("wolf") === "insufficient_energy",
  );
});
