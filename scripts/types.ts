import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { generateDtsBundle } from "dts-bundle-generator";

/** Writes one file with the declarations that the library's exports lead to, and no others. */
export function writeTypes(outDir: string): void {
  const output = { noBanner: true, exportReferencedTypes: false };
  const [declarations] = generateDtsBundle([{ filePath: "src/index.ts", output }], {
    preferredConfigPath: "tsconfig.json",
  });
  mkdirSync(outDir, { recursive: true });
  writeFileSync(join(outDir, "index.d.ts"), declarations);
}
