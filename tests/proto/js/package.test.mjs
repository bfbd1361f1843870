// The package as a new user meets it: installed outside the checkout, and used as the manual says.
import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import net from "node:net";
import path from "node:path";
import { pipeline } from "node:stream";
import { test } from "node:test";
import tls from "node:tls";
import { promisify } from "node:util";
import { folder, program, startServer } from "./live.mjs";

const server = await startServer();
const samplesOf = (page) =>
  Array.from(readFileSync(page, "utf8").matchAll(/```ts\n(.*?)```/gs), ([, code]) => code);
const [example, ...laterSamples] = samplesOf("docs/typescript.md");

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

test("the manual's samples type-check, but not mistakes, nor code that a new choice would break", () => {
  const game = "declare const down: Set<string>; declare function draw(...what: unknown[]): void;";
  const mistakes = `
    // @ts-expect-error
    client.on("hit", (event) => event.phase);
    // @ts-expect-error
    client.send({ op: "switch" });
    // @ts-expect-error
    client.on("phase", (event) => event.phase === "wind_up");`;
  const boundToBreak = `
    import type { ErrorCode, EventType, Phase, Row } from "formshift";
    // @ts-expect-error
    export const colors: Record<Phase, number> = { idle: 0, windup: 1, switching: 2, recovery: 3 };
    // What is left once a switch has had a case for each name that there is.
    type Unnamed<Names> = Names extends \`(\${string}\` ? "some" : never;
    export const left: [Unnamed<ErrorCode>, Unnamed<EventType>, Unnamed<Row["type"]>] = ["some", "some", "some"];`;
  writeFileSync(
    path.join(folder, "example.ts"),
    [example, game, ...laterSamples, mistakes].join("\n"),
  );
  writeFileSync(path.join(folder, "readme.ts"), samplesOf("proto/js/README.md").join("\n"));
  writeFileSync(path.join(folder, "growth.ts"), boundToBreak);
  const options = [
    "--strict",
    "--noEmit",
    "--skipDefaultLibCheck",
    "--target",
    "es2022",
    "--module",
    "nodenext",
  ];
  run("tsc", [...options, "example.ts", "readme.ts", "growth.ts"], { cwd: folder });
});

test("the package holds and exports nothing of its inside", async () => {
  assert.deepEqual(Object.keys(await import("formshift")), ["FormshiftError", "connect", "dial"]);
  const types = path.join(folder, "node_modules/formshift/dist/types");
  const declarations = run("grep", ["-rhoE", "declare (class|const|function) \\w+", types]);
  assert.deepEqual(declarations.match(/\w+$/gm).sort(), ["FormshiftError", "connect", "dial"]);
});

async function runExample(t, url, env) {
  const source = example.replace("ws://127.0.0.1:7777", url);
  const options = {
    cwd: folder,
    env: { ...process.env, ...env },
    signal: t.signal,
    timeout: 60_000,
  };
  return (await promisify(execFile)("node", ["--input-type=module", "--eval", source], options))
    .stdout;
}

const printed = "windup\nswitching\nrecovery\nidle\n";

test("the manual's example runs, and then lets Node exit", async (t) => {
  assert.equal(await runExample(t, `ws://127.0.0.1:${server.port}`), printed);
});

test("it runs through TLS too, but only with a certificate that is trusted", async (t) => {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => path.join(folder, name));
  const request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test";
  run("openssl", [
    ...request.split(" "),
    "-addext",
    "subjectAltName=IP:127.0.0.1",
    "-keyout",
    key,
    "-out",
    cert,
  ]);
  const proxy = tls.createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (near) =>
    pipeline(near, net.connect(server.port, "127.0.0.1"), near, () => {}),
  );
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close());
  for (const scheme of ["tls", "wss"]) {
    const url = `${scheme}://127.0.0.1:${proxy.address().port}`;
    await assert.rejects(server.join("r1", { url }), {
      code: "connect_failed",
      message: /certificate/,
    });
    assert.equal(await runExample(t, url, { NODE_EXTRA_CA_CERTS: cert }), printed);
  }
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
