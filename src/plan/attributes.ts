import { dirname, join } from "node:path";
import { attributeFile } from "../inputs/utterances.js";
import { isFolder } from "../support/disk.js";
import type { Gate } from "./gates.js";
import type { Plan, Policy, TestSetPlan } from "./plan.js";

/** What `per:` and intervals call a group of one row. */
export const UTTERANCE = "utterance";

/** The attributes that a run's slices and gates need. */
export const attributeNames = ({ by = [] }: Pick<Policy, "by">, gates: readonly Gate[]): string[] =>
  [...new Set([...by, ...gates.flatMap(({ per }) => per ?? [])])].filter((name) => name !== UTTERANCE);

/** The folders in which a test set may have a file for an attribute. */
export function attributeFolders({ inferenceDir, given }: Plan, { name, sources, manifest }: TestSetPlan): string[] {
  if (given) return [...new Set([given.ref ?? given.hyp, given.hyp].map(({ path }) => dirname(path)))];
  const ofSources = [...sources.values()].flatMap(({ path, column }) => (column === undefined ? dirname(path) : []));
  return [...new Set([join(inferenceDir, name), ...ofSources, ...(manifest && isFolder(manifest) ? [manifest] : [])])];
}

/** Kaldi's file for an attribute, and the one that ESPnet writes for a column of its dataset. */
export const attributeFiles = (folders: readonly string[], name: string): string[] =>
  folders.flatMap((folder) => [join(folder, attributeFile(name)), join(folder, "dataset", `${name}.scp`)]);
