import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { exists, isFile, isInside, pathFrom } from "../config/disk.js";
import type { Plan, Policy } from "../config/plan.js";
import { planPolicy } from "../config/policy.js";
import { chooseConfigs, inConf, loadRecipe } from "../config/recipe.js";
import { Checkout } from "../stage/baseline/checkout.js";
import { dataFiles } from "../stage/baseline/inputs.js";
import { InputError } from "../support/errors.js";
import { git, gitText } from "../support/git.js";
import type { Host } from "../support/host.js";
import { shownPath } from "../support/paths.js";
import { fetchCommit } from "./base-commit.js";
import type { CoreOptions } from "./inputs.js";
import { type Step, scratchFolder } from "./step.js";

/** Inference in a job goes into a fresh directory, and naming that must not cost the recipe its gates. */
export function withUsualConfig(options: CoreOptions, root: string): CoreOptions {
  return options.inferenceDir ? { metricsConfig: inConf(root, "metrics"), ...options } : options;
}

function hypothesisFiles(plan: Plan): string[] {
  const bindings = plan.metrics.flatMap(({ inputs }) => inputs?.hyp ?? []);
  const files = plan.testSets.flatMap(({ sources }) => bindings.flatMap((name) => sources.get(name)?.path ?? []));
  return files.length > 0 ? [...new Set(files)] : dataFiles(plan);
}

/** Whether the hypotheses come from the checkout, and not from a step of the job. */
export function scoresCommittedFiles(plan: Plan, host: Host): boolean {
  const files = hypothesisFiles(plan);
  if (files.length === 0 || !files.every(isFile)) return false;
  const paths = files.map((file) => realpathSync(file));
  const isTracked = git(host, ["ls-files", "--error-unmatch", "--", ...paths]).ok;
  return isTracked && gitText(host, ["status", "--porcelain", "--", ...paths]) === "";
}

function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The recipe as the base commit has it, read with this step's inputs. Only configs are read, and no code is run. */
export class RecipeAtBase {
  /** Undefined where the commit has no such configs, or they cannot be read. */
  readonly policy: Policy | undefined;
  private readonly inferenceDir: string | undefined;
  private readonly checkout: Checkout;

  constructor(
    private readonly step: Step,
    private readonly commit: string,
    options: CoreOptions,
    configFiles: readonly string[],
  ) {
    const { root } = step.host;
    this.checkout = new Checkout(step.host, fetchCommit(step, commit), scratchFolder(step));
    // A config that the pull request deletes is among these too.
    const folders = new Set([join(root, "conf"), ...configFiles.map((file) => dirname(file))]);
    const beside = [...folders].flatMap((folder) => this.checkout.filesUnder(folder).map((name) => join(folder, name)));
    this.checkout.copy([...configFiles, ...beside.filter((path) => /\.ya?ml$/.test(path))]);
    const then = { ...step.host, root: this.checkout.placeOf(root) };
    const recipe = ifReadable(() => loadRecipe(chooseConfigs(withUsualConfig(options, then.root), then.root), then));
    this.policy = ifReadable(() => recipe && planPolicy(options, recipe));
    this.inferenceDir = ifReadable(() => recipe?.config.get("inference_dir")?.path());
  }

  /** A pull request that points its config at another committed folder must not be compared with that same folder. */
  hasHypothesesOf(plan: Plan): boolean {
    if (this.inferenceDir !== undefined && pathFrom(plan.root, this.inferenceDir) !== plan.inferenceDir) return false;
    return hypothesisFiles(plan).some((path) => {
      this.checkout.copy([path]);
      return isFile(this.checkout.placeOf(path));
    });
  }

  /** Whether the checkout's commit has other files at this path than the base. */
  isChangedAt(typed: string): boolean {
    const { host } = this.step;
    const path = pathFrom(host.root, typed);
    const top = gitText(host, ["rev-parse", "--show-toplevel"]) ?? host.root;
    const places = [
      join(realpathSync(host.root), shownPath(host.root, path)),
      ...(exists(path) ? [realpathSync(path)] : []),
    ];
    const inside = places.filter((place) => isInside(top, place));
    return inside.length > 0 && !git(host, ["diff", "--quiet", this.commit, "HEAD", "--", ...inside]).ok;
  }
}
