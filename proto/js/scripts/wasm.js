// Compiles the predictor to wasm with clang.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const compiler = process.env.FORMSHIFT_WASM_CC ?? "clang";
const target = ["--target=wasm32-wasi", "-mexec-model=reactor"];

export class ToolchainMissing extends Error {}

/** A pattern may have `*` in any part of its path. @param {string} pattern @returns {string[]} */
function expand(pattern) {
  return pattern.split("/").reduce(
    (folders, part) => {
      const matcher = new RegExp(`^${part.replaceAll(".", "\\.").replaceAll("*", ".*")}$`);
      return folders.flatMap((folder) =>
        readdirSync(path.join(root, folder), { withFileTypes: true })
          .filter(
            (entry) => matcher.test(entry.name) && (entry.isDirectory() || part.endsWith(".c")),
          )
          .map((entry) => path.join(folder, entry.name))
          .sort(),
      );
    },
    ["."],
  );
}

/** Gives what went wrong, if anything. @param {string[]} options @param {string} [input] */
function compile(options, input) {
  const run = spawnSync(compiler, [...target, ...options], { cwd: root, input, encoding: "utf8" });
  return run.status === 0 ? undefined : (run.error?.message ?? run.stderr);
}

/** @returns {Buffer} */
export function compilePredictor() {
  const folder = mkdtempSync(path.join(tmpdir(), "formshift-wasm-"));
  const output = path.join(folder, "predictor.wasm");
  try {
    const missing = compile(["-xc", "-", "-o", output], "#include <stdlib.h>\n");
    if (missing !== undefined)
      throw new ToolchainMissing(
        "The predictor needs a wasm toolchain. On Debian 12 that is the packages clang, lld, wasi-libc " +
          `and libclang-rt-14-dev-wasm32.\n${missing.trim()}`,
      );
    const patterns = readFileSync(path.join(root, "proto/predictor/sources.txt"), "utf8").match(
      /^[^#\s]+/gm,
    );
    const failure = compile([
      ...["-std=c11", "-Oz", "-flto", "-fvisibility=hidden", "-Isim", "-Iproto"],
      ...["-Wl,--export-dynamic,--export=malloc,--export=free,--strip-all"],
      // With the stack first, overflowing it traps.
      ...["-Wl,--stack-first,-z,stack-size=262144"],
      ...(patterns ?? []).flatMap(expand),
      ...["-o", output],
    ]);
    if (failure !== undefined) throw new Error(`The predictor did not compile:\n${failure}`);
    return readFileSync(output);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
