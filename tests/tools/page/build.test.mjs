// What the build says when it cannot make the page, or its predictor.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { scratch } from "./programs.mjs";

function run(command, words, variables = {}) {
  const env = { ...process.env, ...variables };
  const { status, stdout, stderr } = spawnSync(command, words, { env, encoding: "utf8" });
  return { status, said: (stdout + stderr).replace(/\s+/g, " ") };
}

test("without Node or npm the C build goes on and says so, unless the page is required", (t) => {
  const build = scratch(t);
  const configure = (flags, variables) =>
    run("cmake", ["-B", build, "-DFORMSHIFT_TESTS=OFF", ...flags], variables);
  const assertLeftOut = ({ status, said }, reason) => {
    assert.equal(status, 0, said);
    assert.match(said, new RegExp(`The page is left out: ${reason}`));
    assert.match(readFileSync(path.join(build, "compile_commands.json"), "utf8"), /left_out\.c/);
  };
  assertLeftOut(configure([`-DFORMSHIFT_NODE=${build}/missing`]), "it needs Node.js 18");

  const required = configure(["-DFORMSHIFT_PAGE=ON"]);
  assert.notEqual(required.status, 0);
  assert.match(required.said, /the page cannot be built: it needs Node.js 18/);

  assertLeftOut(configure(["-DFORMSHIFT_PAGE=OFF", "-UFORMSHIFT_NODE"]), "FORMSHIFT_PAGE is off");

  const offline = { npm_config_offline: "true", npm_config_cache: path.join(build, "empty") };
  assertLeftOut(configure(["-DFORMSHIFT_PAGE=AUTO"], offline), "npm could not install");
});

test("without the wasm toolchain the predictor is left out", (t) => {
  const folder = scratch(t);
  const variables = { FORMSHIFT_WASM_CC: path.join(folder, "missing") };
  const { status, said } = run(
    process.execPath,
    ["tools/page/build.mjs", "predictor", folder],
    variables,
  );
  assert.equal(status, 0, said);
  assert.match(said, /The page is built without prediction.*wasi-libc/);
  assert.equal(statSync(path.join(folder, "predictor.wasm")).size, 0);
});
