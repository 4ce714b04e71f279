import type { Files } from "../support/files.js";

export const REF = "u1 a b c d e\nu2 f g h i j\n";

/** Hypotheses with this many of the ten words wrong. */
export function hypotheses(errors: number): string {
  let left = errors;
  return REF.replace(/(?<= )\w/g, (word) => (left-- > 0 ? "x" : word));
}

export const under = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));

export const inference = (errors: number, folder = "exp/inference"): Files =>
  under(`${folder}/test`, { "ref.scp": REF, "hyp.scp": hypotheses(errors) });

export const config = (more = ""): Files => ({ "conf/metrics.yaml": `inference_dir: exp/inference\n${more}\n` });

/** A recipe whose WER is 10. */
export const recipe = (more: Files = {}): Files => ({ ...config(), ...inference(1), ...more });

export const targets = (all: object): Files => ({ "project.json": JSON.stringify({ targets: all }) });

export const withMetric = (options = "", inputs = "{}"): Files =>
  config(`metrics:\n  - metric: {_target_: ./metric.ts#Mine, ${options}}\n    inputs: ${inputs}`);

/** A custom metric with the output `value`. */
export const metric = (head: string, value: string, members = ""): string => `
import { BaseMetric, Field } from "speech-measure";
${head}
export class Mine extends BaseMetric {
  static outputs = [new Field("value", "number")];
  ${members || "static inputs = []; update(): void {}"}
  compute() { return { value: ${value} }; }
}
`;
