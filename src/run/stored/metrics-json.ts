import type { Run } from "../run.js";

/** Python's `repr` of a float. */
function pythonFloat(value: number): string {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e16)) return value.toExponential().replace(/e([+-])(\d)$/, "e$10$2");
  return Number.isInteger(value) ? value.toFixed(1) : String(value);
}

// Built from lists, since an object would move a test set named 2023 to the front.
function pythonObject(entries: [string, string][], depth: number): string {
  if (entries.length === 0) return "{}";
  const indent = "  ".repeat(depth);
  return `{\n${entries.map(([key, value]) => `${indent}  ${JSON.stringify(key)}: ${value}`).join(",\n")}\n${indent}}`;
}

/** metrics.json, byte for byte as ESPnet3 writes it. */
export function metricsJson({ metrics }: Run): string {
  const ofScores = (scores: Record<string, number>): string =>
    pythonObject(
      Object.entries(scores).map(([output, value]) => [output, pythonFloat(value)]),
      2,
    );
  return pythonObject(
    metrics.map(({ key, measurements }) => [
      key,
      pythonObject(
        measurements.map(({ testSet, scores }) => [testSet, ofScores(scores)]),
        1,
      ),
    ]),
    0,
  );
}
