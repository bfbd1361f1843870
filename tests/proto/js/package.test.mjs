// The package as a new user meets it: installed outside the checkout, and used as the manual says.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { folder, program, startServer, until } from "./live.mjs";

const server = await startServer();
const example = /```ts\n(.*?)```/s.exec(readFileSync("docs/typescript.md", "utf8"))[1];

function run(command, words, options) {
  const { status, stdout, stderr } = spawnSync(command, words, { encoding: "utf8", ...options });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

test("the generated types are what the program's tables give", () => {
  assert.ok(
    run("node", ["tools/generate/typescript.mjs", program]) ===
      readFileSync("proto/js/src/wire/tables.ts", "utf8"),
    "they are out of date: run `node tools/generate/typescript.mjs build/formshift > proto/js/src/wire/tables.ts`",
  );
});

test("the manual's example type-checks, and mistakes do not", () => {
  const mistakes = `
    // @ts-expect-error
    client.on("hit", (event) => event.phase);
    // @ts-expect-error
    client.send({ op: "switch" });`;
  writeFileSync(path.join(folder, "example.ts"), example + mistakes);
  const options = [
    "--strict",
    "--noEmit",
    "--skipDefaultLibCheck",
    "--target",
    "es2022",
    "--module",
    "nodenext",
  ];
  run("tsc", [...options, "example.ts"], { cwd: folder });
});

test("the manual's example runs", async (t) => {
  writeFileSync(path.join(folder, "example.js"), example.replace("7777", server.port));
  const child = spawn("node", ["example.js"], {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
  });
  t.after(() => child.kill());
  let printed = "";
  child.stdout.on("data", (bytes) => (printed += bytes));
  await until(() => child.exitCode !== null && child.stdout.readableEnded);
  assert.equal(child.exitCode, 0);
  assert.equal(printed, "windup\nswitching\nrecovery\nidle\n");
});

test("a browser's bundle needs nothing of Node's", () => {
  const options = ["--bundle", "--platform=browser", "--format=esm"];
  const bundle = run("esbuild", options, { cwd: folder, input: example });
  assert.match(bundle, /fs_predictor_create/);
  assert.doesNotMatch(bundle, /node:|^import /m);
});

test("with no wasm toolchain the build names the packages, and goes on only if asked to", () => {
  const out = path.join(folder, "bare");
  const build = ["proto/js/scripts/build.js", "--out", out, "--no-types"];
  const env = { ...process.env, FORMSHIFT_WASM_CC: "false" };
  const failed = spawnSync("node", build, { env, encoding: "utf8" });
  assert.equal(failed.status, 1);
  assert.match(failed.stderr, /clang, lld, wasi-libc/);
  run("node", [...build, "--predictor", "optional"], { env });
  assert.match(readFileSync(path.join(out, "browser.js"), "utf8"), /function connect\(/);
});
