import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

// This module runs when the project is bundled: scripts/page-assets.ts puts its values in its place.

function built(entry: string): string {
  const { outputFiles } = buildSync({
    entryPoints: [fileURLToPath(new URL(entry, import.meta.url))],
    bundle: true,
    minify: true,
    format: "iife",
    target: ["chrome111", "firefox115", "safari16.4"],
    write: false,
  });
  return outputFiles[0].text.trimEnd();
}

export const PAGE_SCRIPT: string = built("client/main.ts");
export const PAGE_STYLE: string = built("client/page.css");
