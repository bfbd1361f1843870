// Builds the package: browser.js, which needs nothing else; node.js; and their types.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { compilePredictor, ToolchainMissing } from "./wasm.js";

const usage = `Usage: node proto/js/scripts/build.js [--out FOLDER] [--predictor required|optional|none] [--no-types]
  --out        where to write; proto/js/dist by default
  --predictor  with "optional", a missing wasm toolchain gives a warning and a package without it`;

const home = fileURLToPath(new URL("..", import.meta.url));

/** @param {string} need */
function predictorBase64(need) {
  try {
    return need === "none" ? "" : compilePredictor().toString("base64");
  } catch (error) {
    if (!(error instanceof ToolchainMissing) || need === "required") throw error;
    console.warn(`${error.message}\nGoing on without the predictor.`);
    return "";
  }
}

/** @param {string} out @param {string} predictor */
async function bundle(out, predictor) {
  /** @satisfies {import("esbuild").BuildOptions} */
  const shared = {
    absWorkingDir: home,
    bundle: true,
    format: "esm",
    target: "es2022",
    define: { FORMSHIFT_PREDICTOR: JSON.stringify(predictor) },
  };
  const licence = readFileSync(path.join(home, "node_modules/@msgpack/msgpack/LICENSE"), "utf8");
  const banner = { js: `/*! This file includes @msgpack/msgpack.\n\n${licence}*/` };
  await build({
    ...shared,
    entryPoints: ["src/index.ts"],
    outfile: path.join(out, "browser.js"),
    banner,
  });
  await build({
    ...shared,
    entryPoints: ["src/node.ts"],
    outfile: path.join(out, "node.js"),
    platform: "node",
    packages: "external",
  });
}

/** Writes only the declarations that index.d.ts leads to. @param {string} out */
function writeTypes(out) {
  const tsc = path.join(home, "node_modules/typescript/bin/tsc");
  const all = mkdtempSync(path.join(tmpdir(), "formshift-types-"));
  try {
    const options = ["-p", path.join(home, "tsconfig.types.json"), "--outDir", all];
    execFileSync(process.execPath, [tsc, ...options], { stdio: "inherit" });
    rmSync(path.join(out, "types"), { recursive: true, force: true });
    const files = new Set(["index.d.ts"]);
    for (const file of files) {
      cpSync(path.join(all, file), path.join(out, "types", file));
      for (const [, name] of readFileSync(path.join(all, file), "utf8").matchAll(
        /"(\.[^"]*)\.js"/g,
      ))
        files.add(path.join(path.dirname(file), `${name}.d.ts`));
    }
  } finally {
    rmSync(all, { recursive: true });
  }
}

try {
  const { values } = parseArgs({
    options: {
      out: { type: "string" },
      predictor: { type: "string" },
      "no-types": { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  const need = values.predictor ?? "required";
  if (values.help || !["required", "optional", "none"].includes(need)) {
    console.error(usage);
    process.exit(values.help ? 0 : 2);
  }
  const out = path.resolve(values.out ?? path.join(home, "dist"));
  await bundle(out, predictorBase64(need));
  if (!values["no-types"]) writeTypes(out);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
