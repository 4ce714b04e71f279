import { dirname, join } from "node:path";
import type { GivenFile, GivenFiles } from "../inputs/given/files.js";
import { isSeglst } from "../inputs/segments/is-seglst.js";
import type { Source } from "../inputs/source.js";
import { attributeFile, SPEAKER } from "../inputs/utterances.js";
import { isFile, pathFrom } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { pathLabel } from "../support/paths.js";
import { flagOf, type MeasureOptions } from "./options.js";
import type { Plan } from "./plan.js";

/** The one test set of a run on given files. */
export const GIVEN_TEST_SET = "test";

/** Where the stage puts the results of given files, unless it is told. */
export const GIVEN_OUTPUT_DIR = "measure-results";

const NEEDS_HYP = ["ref", "inputFormat", "refColumn", "hypColumn", "idColumn"] as const;
const OF_RECIPES = ["trainingConfig", "inferenceConfig", "expDir", "inferenceDir", "partial"] as const;

/** A run is on an inference directory or on given files, and takes no option of the other. */
export function refuseMixedInputs(options: MeasureOptions): void {
  const { hyp } = options;
  const misplaced = (hyp === undefined ? NEEDS_HYP : OF_RECIPES).find((name) => options[name]);
  if (misplaced) {
    throw new InputError(
      hyp === undefined
        ? `${flagOf(misplaced)} goes with --hyp, the file or folder to score. Pass that too, or drop it.`
        : `${flagOf(misplaced)} is for an inference directory, and does not go with --hyp. Drop one of them.`,
    );
  }
}

/** What `--ref` and `--hyp` name. */
export function givenFiles(options: MeasureOptions & { hyp: string }, root: string): GivenFiles {
  const { ref, hyp, refColumn, hypColumn, idColumn } = options;
  if (ref === "-" && hyp === "-") throw new InputError("Only one side can be read from standard input.");
  const [refFormat, hypFormat = refFormat] = options.inputFormat?.split(",").map((name) => name.trim()) ?? [];
  const maySeglst = ref !== undefined && (refColumn ?? hypColumn ?? idColumn) === undefined;
  const file = (typed: string, format: string | undefined): GivenFile => ({
    path: pathFrom(root, typed),
    isStdin: typed === "-",
    format: format ?? (maySeglst && isSeglst(pathFrom(root, typed)) ? "seglst" : undefined),
  });
  if (ref === undefined && refFormat !== hypFormat)
    throw new InputError("--input_format names two formats for one file.");
  return {
    ref: ref === undefined ? undefined : file(ref, refFormat),
    hyp: { ...file(hyp, hypFormat), column: hypColumn },
    refColumn,
    idColumn,
  };
}

/** The part of a plan that given files decide. How they are read is known only once a run has looked at them. */
export function planGiven(
  files: GivenFiles,
  root: string,
): Pick<Plan, "given" | "inferenceDir" | "label" | "testSets"> {
  const { hyp, ref = hyp } = files;
  const speakers = [ref, hyp].map(({ path }) => join(dirname(path), attributeFile(SPEAKER))).find(isFile);
  const sources = new Map<string, Source>([
    ["ref", { format: "scp", path: ref.path }],
    ["hyp", { format: "scp", path: hyp.path }],
  ]);
  const attributes = new Map<string, Source>(speakers ? [[SPEAKER, { format: "scp", path: speakers }]] : []);
  return {
    given: files,
    inferenceDir: hyp.path,
    label: [...new Set([hyp, ref])].map(({ path }) => pathLabel(root, path)).join(" against "),
    testSets: [{ name: GIVEN_TEST_SET, sources, attributes }],
  };
}
