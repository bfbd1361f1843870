// Writes the C# SDK's events, rows, messages and commands from the program's own tables, and gives
// each file of the package the .meta that Unity needs.
// Usage: node tools/generate/csharp.mjs build/formshift proto/csharp
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

/**
 * @typedef {{name: string, doc: string, audience: string, required: boolean, kind: string, choices?: string[],
 *   min?: number, max?: number}} Field
 * @typedef {{name: string, doc: string, audience: string, director_only: boolean, needs_entity?: boolean,
 *   fields: Field[]}} Layout
 * @typedef {{commands: Layout[], events: Layout[], rows: Layout[], messages: Layout[]}} Reference
 */

const messageTypes = new Map([
  ["welcome", "public struct Welcome"],
  ["result", "public struct MatchResult"],
  ["ping", "struct Ping"],
  ["pong", "struct Pong"],
  ["draining", "struct DrainNotice"],
  ["error", "struct Error"],
]);
// The server gives this command, and the SDK fills in these fields.
const serversCommand = "reload";
const filledFields = ["seen_tick", "nonce"];
// No entity matters to this one.
const roomsCommand = "end_match";

/** @param {string} name */
const pascal = (name) => name.replace(/(?:^|_)[a-z]/g, (start) => start.slice(-1).toUpperCase());
/** @param {string} name */
const camel = (name) => name.charAt(0) + pascal(name).slice(1);
/** @param {string[]} lines */
const indent = (lines) => lines.map((line) => line && `    ${line}`);
/** @type {(head: string, lines: string[]) => string[]} */
const block = (head, lines) => [head, "{", ...indent(lines), "}"];
/** @param {string[][]} groups */
const spaced = (groups) => groups.flatMap((lines, index) => (index ? ["", ...lines] : lines));
/** @param {{audience: string}} item */
const isSent = (item) => item.audience !== "nobody";
/** @param {Field} field */
const typeOf = (field) => (field.kind === "int" || field.kind === "bool" ? field.kind : "string");

/** @param {{doc: string, audience: string, choices?: string[]}} item */
function docOf(item) {
  const choices = item.choices ? ` One of \`${item.choices.join("`, `")}\`.` : "";
  const audience = item.audience === "owner" ? " Owner and directors only." : "";
  return (item.doc + choices + audience)
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replace(/`([^`]*)`/g, "<c>$1</c>");
}

/** @param {Field} field */
const rangeOf = ({ min, max }) =>
  max === undefined ? "" : ` From ${String(min)} to ${String(max)}.`;

/** @param {Field | Layout} item */
const summary = (item) => `/// <summary>${docOf(item)}</summary>`;

/**
 * The members that every generated struct has.
 * @param {Layout} layout
 * @param {string} type
 * @param {boolean} isRecord Whether it has a tick and an entity beside its fields.
 */
function members(layout, type, isRecord) {
  const fields = layout.fields.filter(isSent);
  const names = [layout, ...fields].map(({ name }) => `"${name}"`).join(", ");
  const reads = fields.map((field, index) => {
    const reader = typeOf(field) === "string" ? "Text" : pascal(field.kind);
    return `${pascal(field.name)} = fields.${reader}(${String(index)});`;
  });
  return [
    `internal static readonly Shape Schema = new Shape(${names});`,
    "",
    ...fields.flatMap((field) => [
      summary(field),
      `public readonly ${typeOf(field)} ${pascal(field.name)};`,
    ]),
    ...(fields.length ? [""] : []),
    ...(isRecord
      ? block(`internal ${type}(int tick, int entity, Fields fields)`, [
          "Tick = tick;",
          "Entity = entity;",
          ...reads,
        ])
      : block(`internal ${type}(Fields fields)`, reads)),
  ];
}

/** @type {(layout: Layout, type: string) => string[]} */
function record(layout, type) {
  const shown = layout.fields.filter(isSent).map(({ name }) => ` ${name}={${pascal(name)}}`);
  return [
    summary(layout),
    ...block(`public struct ${type} : IRecord`, [
      ...members(layout, type, true),
      "",
      "public string Type => Schema.Name;",
      "public int Tick { get; }",
      "public int Entity { get; }",
      `public override string ToString() => $"{Tick} {Type} entity={Entity}${shown.join("")}";`,
    ]),
  ];
}

/**
 * A struct for each layout, and a class with a C# event for each.
 * @param {Layout[]} all
 * @param {"Event" | "Row"} suffix
 * @param {string} doc
 */
function records(all, suffix, doc) {
  const layouts = all.filter(isSent);
  /** @param {Layout} layout */
  const typeFor = (layout) => pascal(layout.name) + suffix;
  const cases = layouts.map(
    (layout, index) =>
      `case ${String(index)}: Raise(${pascal(layout.name)}, new ${typeFor(layout)}(tick, entity, fields)); break;`,
  );
  const source = block(`public sealed class ${suffix}s`, [
    ...block(
      "internal static readonly Shape[] Shapes = new[]",
      layouts.map((layout) => `${typeFor(layout)}.Schema,`),
    ).with(-1, "};"),
    "",
    `internal ${suffix}s() { }`,
    "",
    "/// <summary>Each of the others, after its own handlers. It is boxed, so this makes garbage.</summary>",
    "public event Action<IRecord> Any;",
    ...layouts.flatMap((layout) => [
      summary(layout),
      `public event Action<${typeFor(layout)}> ${pascal(layout.name)};`,
    ]),
    "",
    ...block(
      "internal void Raise(int type, int tick, int entity, Fields fields)",
      block("switch (type)", cases),
    ),
    "",
    ...block("void Raise<T>(Action<T> handlers, T record) where T : struct, IRecord", [
      "handlers?.Invoke(record);",
      "Any?.Invoke(record);",
    ]),
  ]);
  return [
    [`/// <summary>${doc}</summary>`, ...source],
    ...layouts.map((layout) => record(layout, typeFor(layout))),
  ];
}

/** @param {Layout[]} layouts */
function messages(layouts) {
  return layouts.flatMap((layout) => {
    const head = messageTypes.get(layout.name);
    return head
      ? [[summary(layout), ...block(head, members(layout, head.replace(/.* /, ""), false))]]
      : [];
  });
}

/** @type {(layout: Layout, isDirectors: boolean) => string[]} */
function command(layout, isDirectors) {
  const own = layout.fields.filter(({ name }) => !filledFields.includes(name));
  const required = layout.needs_entity ?? true;
  const entity = { name: "entity", kind: "int", audience: "all", required, doc: "Whom it is for." };
  // The entity comes first, so that a field added later moves no parameter.
  const given = isDirectors && layout.name !== roomsCommand ? [entity, ...own] : own;
  const fields = [
    ...given.filter((field) => field.required),
    ...given.filter((field) => !field.required),
  ];
  const parameters = fields.map((field) => {
    const type = typeOf(field);
    if (field.required) return `${type} ${camel(field.name)}`;
    return `${type === "string" ? type : `${type}?`} ${camel(field.name)} = null`;
  });
  const client = isDirectors ? "client." : "";
  const map = `${client}Begin("${layout.name}")${fields.map(({ name }) => `.Add("${name}", ${camel(name)})`).join("")}`;
  /** @param {string} wanted */
  const has = (wanted) => !isDirectors && layout.fields.some(({ name }) => name === wanted);
  const more =
    (has("seen_tick") ? ", isAttack: true" : "") +
    (has("target") ? ", target: target" : "") +
    (has("form") ? ", form: form" : "");
  return [
    summary(layout),
    ...fields.map(
      (field) => `/// <param name="${camel(field.name)}">${docOf(field)}${rangeOf(field)}</param>`,
    ),
    `public int ${pascal(layout.name)}(${parameters.join(", ")}) =>`,
    `    ${client}Send(${map}${more});`,
  ];
}

/** @param {Layout[]} all */
function commands(all) {
  const layouts = all.filter(({ name }) => name !== serversCommand);
  const players = layouts.filter((layout) => !layout.director_only);
  return [
    block(
      "public sealed partial class Client",
      spaced(players.map((layout) => command(layout, false))),
    ),
    [
      "/// <summary>Every command, for any entity. The client must have joined as a director.</summary>",
      ...block(
        "public sealed class Director",
        spaced([
          ["readonly Client client;"],
          block("internal Director(Client client)", ["this.client = client;"]),
          ...layouts.map((layout) => command(layout, true)),
        ]),
      ),
    ],
  ];
}

/**
 * A .meta that exists is left alone, so a file keeps its GUID if the two are moved together.
 * @param {string} root
 * @param {string} folder
 */
function addMetas(root, folder) {
  for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
    if (entry.name.endsWith(".meta")) continue;
    const path = `${folder}/${entry.name}`;
    const meta = join(root, `${path}.meta`);
    // Unity hides a folder that ends in ~, but a sample's own files take their .meta along.
    if (!entry.name.endsWith("~") && !existsSync(meta)) {
      const guid = createHash("sha256")
        .update(`com.formshift.client${path}`)
        .digest("hex")
        .slice(0, 32);
      writeFileSync(
        meta,
        `fileFormatVersion: 2\nguid: ${guid}\n${entry.isDirectory() ? "folderAsset: yes\n" : ""}`,
      );
    }
    if (entry.isDirectory()) addMetas(root, path);
  }
}

const [program, root] = process.argv.slice(2);
if (!program || !root) {
  process.stderr.write("Usage: node csharp.mjs PROGRAM PACKAGE_FOLDER\n");
  process.exit(2);
}
/** @type {(text: string) => Reference} */
const parse = JSON.parse;
const reference = parse(execFileSync(program, ["reference", "--json"], { encoding: "utf8" }));
const files = {
  Events: records(
    reference.events,
    "Event",
    "The room's events: each once, in the order that they happened.",
  ),
  Rows: records(
    reference.rows,
    "Row",
    "The rows of each snapshot, which hold more than the mirror keeps.",
  ),
  Messages: messages(reference.messages),
  Commands: commands(reference.commands),
};
for (const [name, types] of Object.entries(files)) {
  const lines = [
    `// ${name}, written by tools/generate/csharp.mjs from the server's tables. Do not edit.`,
    ...(types.flat().some((line) => line.includes("Action<")) ? ["using System;"] : []),
    "",
    ...block("namespace Formshift", spaced(types)),
  ];
  writeFileSync(join(root, "Runtime", "Generated", `${name}.cs`), `${lines.join("\n")}\n`);
}
addMetas(root, "");
