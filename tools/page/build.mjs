// The steps by which CMake builds the page. Each writes only in the folder that it is given.
//
//   node build.mjs install FOLDER     the packages that bundling needs
//   node build.mjs predictor FOLDER   predictor.wasm, which is empty without a wasm toolchain
//   node build.mjs bundle FOLDER      files.c, which holds the whole page
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { compilePredictor, ToolchainMissing } from "../../proto/js/scripts/wasm.js";

const home = fileURLToPath(new URL(".", import.meta.url));
const sdk = path.join(home, "../../proto/js");
const PACKAGES = ["esbuild", "@msgpack/msgpack"];

/** Installs a small part of the SDK's lock file. @param {string} folder */
function install(folder) {
  /** @type {(text: string) => { packages: Record<string, { version: string }> }} */
  const parse = JSON.parse;
  const locked = parse(readFileSync(path.join(sdk, "package-lock.json"), "utf8")).packages;
  const dependencies = Object.fromEntries(
    PACKAGES.map((name) => [name, locked[`node_modules/${name}`]?.version]),
  );
  const needed = Object.entries(locked).filter(([key]) =>
    [...PACKAGES, "@esbuild"].some((name) => `${key}/`.startsWith(`node_modules/${name}/`)),
  );
  const lock = JSON.stringify({
    lockfileVersion: 3,
    packages: { "": { dependencies }, ...Object.fromEntries(needed) },
  });
  const stamp = path.join(folder, "node_modules/installed.json");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === lock) return;
  rmSync(stamp, { force: true });
  writeFileSync(path.join(folder, "package.json"), JSON.stringify({ private: true, dependencies }));
  writeFileSync(path.join(folder, "package-lock.json"), lock);
  const quickly = [
    "--prefer-offline",
    "--no-audit",
    "--no-fund",
    "--no-update-notifier",
    "--fetch-retries=0",
    "--fetch-timeout=30000",
  ];
  execFileSync("npm", ["ci", "--include=dev", "--ignore-scripts", ...quickly], {
    cwd: folder,
    stdio: "pipe",
  });
  writeFileSync(stamp, lock);
}

/** @param {string} folder */
function predictor(folder) {
  const file = path.join(folder, "predictor.wasm");
  try {
    writeFileSync(file, compilePredictor());
  } catch (error) {
    if (!(error instanceof ToolchainMissing)) throw error;
    console.warn(`The page is built without prediction. ${error.message}`);
    writeFileSync(file, "");
  }
}

/** @typedef {{ path: string, type: string, bytes: Uint8Array }} WebFile */

/** @param {Record<string, WebFile[]>} lists By the name of the function that gives each. */
function sourceOf(lists) {
  const files = [...new Set(Object.values(lists).flat())];
  const arrays = files.map(
    ({ bytes }, i) => `static const uint8_t file_${i}[] = {${bytes.join(",")}};`,
  );
  /** @param {WebFile} file */
  const entryOf = (file) => {
    const array = `file_${files.indexOf(file)}`;
    return `{"${file.path}", "${file.type}", {${array}, sizeof ${array}}}`;
  };
  const functions = Object.entries(lists).map(
    ([name, list]) => `const fs_web_file *${name}(size_t *count)
{
    static const fs_web_file files[] = {${list.map(entryOf).join(",\n")}};
    *count = ${list.length};
    return files;
}`,
  );
  return ['#include "page/files.h"', ...arrays, ...functions, ""].join("\n");
}

/** @param {string} folder @param {string} entry @returns {Promise<WebFile[]>} */
async function scriptOf(folder, entry) {
  /** @type {(name: "esbuild") => typeof import("esbuild")} */
  const load = createRequire(path.join(folder, "package.json"));
  const wasm = readFileSync(path.join(folder, "predictor.wasm"));
  const licence = readFileSync(path.join(folder, "node_modules/@msgpack/msgpack/LICENSE"), "utf8");
  const { outputFiles } = await load("esbuild").build({
    absWorkingDir: folder,
    entryPoints: [path.join(home, entry)],
    // The second is resolved from the folder, whatever is installed beside the SDK.
    alias: { formshift: path.join(sdk, "src/index.ts"), "@msgpack/msgpack": "@msgpack/msgpack" },
    define: {
      FORMSHIFT_PREDICTOR: JSON.stringify(wasm.toString("base64")),
      FORMSHIFT_HAS_PREDICTOR: String(wasm.length > 0),
    },
    banner: { js: `/*! This file includes @msgpack/msgpack.\n\n${licence}*/` },
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    write: false,
  });
  const type = "text/javascript; charset=utf-8";
  return outputFiles.map(({ contents }) => ({ path: "/page.js", type, bytes: contents }));
}

/** @param {string} folder */
async function bundle(folder) {
  /** @param {string[]} names */
  const read = (...names) =>
    Buffer.concat(names.map((name) => readFileSync(path.join(home, name))));
  const style = read("page.css", "replay/replay.css");
  const shared = [
    { path: "/", type: "text/html; charset=utf-8", bytes: read("index.html") },
    { path: "/page.css", type: "text/css; charset=utf-8", bytes: style },
    { path: "/icon.svg", type: "image/svg+xml", bytes: read("icon.svg") },
  ];
  const source = sourceOf({
    fs_page_files: [...shared, ...(await scriptOf(folder, "live/main.ts"))],
    fs_page_replay_files: [...shared, ...(await scriptOf(folder, "replay/main.ts"))],
  });
  writeFileSync(path.join(folder, "files.c"), source);
}

try {
  const [name, folder] = process.argv.slice(2);
  const step = [install, predictor, bundle].find((candidate) => candidate.name === name);
  if (!step || !folder) throw new Error("Usage: node build.mjs install|predictor|bundle FOLDER");
  mkdirSync(folder, { recursive: true });
  await step(path.resolve(folder));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
