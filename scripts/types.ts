import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { generateDtsBundle } from "dts-bundle-generator";
import ts from "typescript";

const USES_ZOD = /\bz\./;

/** Writes out each type that is inferred from a schema, and drops the schemas, so that users need no zod. */
function withoutSchemas(path: string): string {
  const options = { strict: true, module: ts.ModuleKind.Preserve, moduleResolution: ts.ModuleResolutionKind.Bundler };
  const program = ts.createProgram([path], options);
  const checker = program.getTypeChecker();
  const flags =
    ts.NodeBuilderFlags.InTypeAlias | ts.NodeBuilderFlags.NoTruncation | ts.NodeBuilderFlags.MultilineObjectLiterals;
  const source = program.getSourceFile(path) as ts.SourceFile;
  const printer = ts.createPrinter();
  const statements = source.statements.flatMap((statement) => {
    const text = statement.getFullText();
    if (ts.isImportDeclaration(statement)) return [];
    if (!USES_ZOD.test(statement.getText())) return text;
    if (!ts.isTypeAliasDeclaration(statement)) return [];
    const type = checker.typeToTypeNode(checker.getTypeAtLocation(statement), statement, flags) as ts.TypeNode;
    const written = printer.printNode(ts.EmitHint.Unspecified, type, source).replaceAll("z.core.util.JSONType", "Json");
    return text.replace(statement.type.getText(), () => written);
  });
  return `${statements.join("").trim()}\n`;
}

/** Writes one file with the declarations that the library's exports lead to, and no others. */
export function writeTypes(outDir: string): void {
  const output = { noBanner: true, exportReferencedTypes: false };
  const [declarations] = generateDtsBundle([{ filePath: "src/index.ts", output }], {
    preferredConfigPath: "tsconfig.json",
  });
  const path = join(outDir, "index.d.ts");
  mkdirSync(outDir, { recursive: true });
  writeFileSync(path, `import * as z from "zod/mini";\n${declarations}`);
  writeFileSync(path, withoutSchemas(path));
}
