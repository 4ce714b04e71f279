import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";

const ENTRY = "src/index.ts";

/** Writes the declarations that the library's entry leads to, and no others. */
export function writeTypes(outDir: string): void {
  const { options } = ts.parseJsonConfigFileContent(
    ts.readConfigFile("tsconfig.json", ts.sys.readFile).config,
    ts.sys,
    ".",
  );
  const settings = {
    ...options,
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: "src",
    outDir,
  };
  const program = ts.createProgram([ENTRY], settings);
  const wanted = new Set([ENTRY]);
  for (const source of wanted) {
    program.emit(program.getSourceFile(source), (path, text) => {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
      for (const { fileName } of ts.preProcessFile(text).importedFiles) {
        if (fileName.startsWith(".")) wanted.add(join(dirname(source), fileName.replace(/\.js$/, ".ts")));
      }
    });
  }
}
