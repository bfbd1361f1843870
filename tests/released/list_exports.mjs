// For each TypeScript module named, lists its exports and the members of those that are types.
import { createRequire } from "node:module";

const ts = createRequire(new URL("../../proto/js/", import.meta.url))("typescript");
const paths = process.argv.slice(2);
const program = ts.createProgram(paths, {
  module: ts.ModuleKind.NodeNext,
  lib: ["lib.es2022.d.ts"],
  types: [],
  strict: true,
});
const checker = program.getTypeChecker();

function* namesIn(path) {
  const module = checker.getSymbolAtLocation(program.getSourceFile(path));
  for (const exported of checker.getExportsOfModule(module)) {
    yield exported.name;
    const type = checker.getDeclaredTypeOfSymbol(exported);
    if (!(type.flags & ts.TypeFlags.Object)) continue;
    for (const member of checker.getPropertiesOfType(type)) yield `${exported.name}.${member.name}`;
  }
}

console.log(JSON.stringify(paths.map((path) => [...namesIn(path)].join("\n"))));
