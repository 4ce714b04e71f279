import { createHash } from "node:crypto";
import { PAGE_MARK } from "../../plan/layout.js";

const hashOf = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;

/** A page up to its body. It may load nothing, and run no script but this one. `title` is HTML. */
export function pageHead(title: string, style: string, script?: string): string {
  const [scripts, trusted] = script
    ? [`script-src ${hashOf(script)}; `, "; require-trusted-types-for 'script'"]
    : ["", ""];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${PAGE_MARK}
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; ${scripts}style-src ${hashOf(style)}; base-uri 'none'; form-action 'none'${trusted}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · speech-measure</title>
<style>${style}</style>
</head>`;
}
