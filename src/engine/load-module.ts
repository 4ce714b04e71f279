import { readFileSync } from "node:fs";
import { createJiti } from "jiti/static";
import type { MetricClass } from "../metrics/base-metric.js";
import { blame } from "../metrics/errors.js";
import * as library from "../metrics/index.js";
import { InputError, messageOf } from "../support/errors.js";
import { onFile } from "../support/file-errors.js";
import { didYouMean } from "../support/nearest.js";

type Exports = Record<string, unknown>;

/** "speech-measure" means this very copy, so the recipe needs no node_modules and `instanceof` holds. */
async function evaluate(filename: string, source: string): Promise<Exports> {
  const virtualModules = { "speech-measure": library };
  const jiti = createJiti(filename, { virtualModules, fsCache: false, moduleCache: false, interopDefault: false });
  try {
    // Only when it loads synchronously does jiti keep the module's own imports away from Node's resolver.
    return jiti.evalModule(source, { filename, forceTranspile: true }) as Exports;
  } catch (error) {
    if (!/await is only valid/.test(messageOf(error))) throw error;
    return (await jiti.evalModule(source, { filename, forceTranspile: true, async: true })) as Exports;
  }
}

/** Loads a user's metric class from a TypeScript or JavaScript file. */
export async function loadMetricClass(path: string, exportName: string): Promise<MetricClass> {
  const source = onFile("read", path, () => readFileSync(path, "utf8"));
  const exported = await evaluate(path, source).catch((error: unknown) => {
    throw blame(path, "loading", error);
  });
  const found = exported[exportName];
  if (found === undefined) {
    const names = Object.keys(exported);
    throw new InputError(
      `${path} exports no "${exportName}".${didYouMean(exportName, names)} It exports: ${names.join(", ") || "nothing"}.`,
    );
  }
  if (typeof found === "function" && found.prototype instanceof library.BaseMetric) return found as MetricClass;
  throw new InputError(`${exportName} in ${path} must be a class that extends BaseMetric from "speech-measure".`);
}
