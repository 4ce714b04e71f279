import { refOf, storedSideFiles } from "../baseline/files.js";
import type { Yardstick } from "../baseline/yardstick.js";
import { unknownYardstick } from "../baseline/yardstick.js";
import type { Found, FoundBaseline } from "../commands/hooks.js";
import { ownCommit } from "../commands/repository.js";
import { compares } from "../plan/gates.js";
import type { MetricsConfig } from "../plan/metrics-config.js";
import type { Plan } from "../plan/plan.js";
import { filesRead } from "../plan/sources.js";
import { readRun } from "../run/stored/read.js";
import { exists, pathFrom } from "../support/disk.js";
import { InputError, orInputError } from "../support/errors.js";
import { changesWorkflows, isAdopting } from "./adoption.js";
import { artifactBaseline, lacking, nameOfCommit } from "./auto-baseline.js";
import { type Base, baseOf, isProposal, publishesBaseline } from "./base-commit.js";
import { fetchCommit, fetchFiles } from "./fetch.js";
import type { CoreOptions } from "./inputs.js";
import { originIn, type StepDigests, stepDigests } from "./origin.js";
import { findPublished, type Published } from "./published-baseline.js";
import { RecipeAtBase, scoresCommittedFiles } from "./recipe-at-base.js";
import type { Step } from "./step.js";
import { branchOf } from "./workflow.js";

export interface Choice extends Found {
  /** What fails the step once its results are published. */
  lateFailure?: InputError;
}

/** Whether the step itself, and not only a config, says what is scored or how. */
const choosesScoring = ({ hyp, inferenceDir, expDir }: CoreOptions, { flags, missing }: Plan): boolean =>
  (hyp ?? inferenceDir ?? expDir ?? flags ?? missing) !== undefined;

/** Finds a step's baseline, and sees to it that a pull request neither picks its own nor drops a gate unseen. */
class Search {
  /** What the run is held to besides the baseline that is found. */
  readonly yardsticks: Yardstick[] = [];
  private base: Promise<Base | undefined> | undefined;
  private recipe: RecipeAtBase | undefined;
  private readonly published = new Map<string, Promise<Published | undefined>>();

  constructor(
    private readonly step: Step,
    private readonly options: CoreOptions,
    private readonly today: Plan | MetricsConfig,
  ) {}

  private findBase(): Promise<Base | undefined> {
    this.base ??= baseOf(this.step);
    return this.base;
  }

  /** Fetches a commit with the files that the run may read from it. */
  private fetch(ref: string): string {
    const { step, today } = this;
    const commit = fetchCommit(step, ref);
    const paths = "testSets" in today ? [...filesRead(today), ...storedSideFiles(today, today.outputDir)] : [];
    const named = pathFrom(step.host.root, today.policy.baseline ?? "auto");
    fetchFiles(step, commit, [...paths, ...today.configFiles, named]);
    return commit;
  }

  private findPublished(base: Base): Promise<Published | undefined> {
    const found = this.published.get(base.commit) ?? findPublished(this.step, base);
    this.published.set(base.commit, found);
    return found;
  }

  private async fromArtifact(base: Base): Promise<FoundBaseline> {
    const published = await this.findPublished(base);
    // An earlier commit's run cannot know the gates that the base has added since.
    if (published && published.commit !== base.commit) await this.holdToBase();
    return artifactBaseline(this.step, base, published);
  }

  private async recipeAtBase(): Promise<RecipeAtBase | undefined> {
    const base = ownCommit(this.step.host) ? await this.findBase() : undefined;
    this.recipe ??= base && new RecipeAtBase(this.step, this.fetch(base.commit), this.options, this.today);
    return this.recipe;
  }

  /** The base's own run stores its gates. Any other baseline, or none, leaves only the base's config to tell. */
  private async holdToBase(): Promise<void> {
    const earlier = isProposal(this.step) ? await this.recipeAtBase() : undefined;
    if (earlier) this.yardsticks.push(await earlier.yardstick());
  }

  private async automatic(): Promise<FoundBaseline> {
    const { step, today, options } = this;
    const base = await this.findBase();
    if (!base) return lacking(step, "This run has no base commit. Name a baseline in the step");
    if (!("testSets" in today && scoresCommittedFiles(today, step.host))) return this.fromArtifact(base);
    const earlier = await this.recipeAtBase();
    if (!earlier?.hasHypothesesOf(today)) return this.fromArtifact(base);
    const committed = { spec: `git:${base.commit}`, label: nameOfCommit(base), revision: base.commit };
    if (earlier.config?.namesInferenceDir && !choosesScoring(options, today)) return committed;
    return (await this.keepsInputs(base, today, ["scored", "gates"])) ? committed : this.fromArtifact(base);
  }

  /**
   * Whether the base's step had the same inputs, as scoring a commit again takes for granted. Its artifact tells. With
   * none, only a change that leaves the workflows alone, or first brings the Action, is known to have edited no input.
   */
  private async keepsInputs(base: Base, today: Plan, parts: (keyof StepDigests)[]): Promise<boolean> {
    const { step } = this;
    const published = await this.findPublished(base);
    if (!published) return !changesWorkflows(step, base) || isAdopting(step, base);
    const [then, now] = [originIn(published.folder)?.step, stepDigests(today, this.options)];
    return parts.every((part) => then?.[part] === now[part]);
  }

  /** Whether a pull request may have turned the step to other files or settings, which a ref would be read with too. */
  private async mayRedirectRef(): Promise<boolean> {
    const { step, today, options } = this;
    if (!(isProposal(step) && "testSets" in today && choosesScoring(options, today))) return false;
    const base = (await this.recipeAtBase()) && (await this.findBase());
    return base !== undefined && changesWorkflows(step, base) && !(await this.keepsInputs(base, today, ["scored"]));
  }

  /** Undefined where the ref would compare the run with itself. */
  private atRef(ref: string): FoundBaseline | undefined {
    const { step } = this;
    const { sha, branch, event } = step.workflow;
    if (isProposal(step) && /^(HEAD\b|@)/.test(ref)) return undefined;
    // By now the run's own branch may be at a later commit.
    if (branchOf(ref.replace(/^(refs\/remotes\/)?origin\//, "")) === branch) return undefined;
    const commit = this.fetch(ref);
    const own = [sha, event.pull_request?.head.sha];
    return own.includes(commit) ? undefined : { spec: `git:${commit}`, label: `git:${ref}`, revision: commit };
  }

  /** The baseline that the base names, or why that is not known. */
  private async pinned(named: string): Promise<string | InputError> {
    if (this.options.baseline !== undefined || !isProposal(this.step)) return named;
    const earlier = await this.recipeAtBase();
    if (earlier?.isUnreadable && named !== "auto") return new InputError("Its configs cannot be read.");
    if (earlier) return earlier.config?.baseline ?? "auto";
    return named === "auto"
      ? named
      : new InputError("The job has no git checkout. Add one, or give the step a baseline.");
  }

  private async unavailable(why: string): Promise<FoundBaseline> {
    this.yardsticks.push(unknownYardstick(`the baseline cannot be had as the base has it. ${why.replace(/\.$/, "")}`));
    return this.automatic();
  }

  /** A pull request is held to the baseline that its base names, with the files that its base has there. */
  private async choose(): Promise<{ baseline: FoundBaseline | undefined; isNamed?: true }> {
    const { step } = this;
    const { baseline: named = "auto" } = this.today.policy;
    if (this.options.baseline === "none")
      return { baseline: lacking(step, "The step has baseline: none. Remove that, or the gate") };
    const pin = await this.pinned(named);
    if (pin instanceof InputError) return { baseline: await this.unavailable(pin.message) };
    if (pin !== named)
      step.notes.push(`This pull request changes the baseline to ${named}. Until it is merged, ${pin} holds.`);
    if (pin === "auto") return { baseline: await this.automatic() };
    const ref = refOf(pin);
    if (ref !== undefined) {
      // A pull request must be able to replace a ref that is gone.
      const baseline = pin === named ? this.atRef(ref) : orInputError(() => this.atRef(ref));
      if (baseline instanceof InputError) return { baseline: await this.unavailable(baseline.message) };
      if (baseline && (await this.mayRedirectRef()))
        return { baseline: await this.unavailable(`The step may have read ${pin} with other paths or settings.`) };
      if (baseline) return { baseline, isNamed: true };
      step.notes.push(`${pin} is part of what this run tests, so the run is compared with its base.`);
      return { baseline: await this.automatic() };
    }
    const earlier = isProposal(step) ? await this.recipeAtBase() : undefined;
    const spec = earlier ? earlier.baselineAt(pin) : pin;
    if (spec === undefined || (spec !== named && !exists(pathFrom(step.host.root, spec))))
      return { baseline: await this.unavailable(`It has nothing at ${pin}.`) };
    if (spec === named) return { baseline: undefined, isNamed: true };
    return { baseline: { spec, label: `${pin} as the base has it` }, isNamed: true };
  }

  async find(): Promise<FoundBaseline | undefined> {
    const { baseline, isNamed } = await this.choose();
    if (isNamed || (baseline && "missing" in baseline)) await this.holdToBase();
    return baseline;
  }

  /** A commit that is scored again has its history in its run's artifact. Only `max_drift` cannot do without that. */
  async history(baseline: FoundBaseline | undefined): Promise<string | undefined> {
    const commit = baseline && "spec" in baseline ? refOf(baseline.spec) : undefined;
    if (commit === undefined) return undefined;
    try {
      const base = await this.findBase();
      const published = base && (await this.findPublished({ ...base, commit }));
      if (published) readRun(published.folder, `the artifact of ${nameOfCommit(published)}`);
      return published?.folder;
    } catch (error) {
      const drifts = this.today.policy.gates.some((gate) => gate.max_drift !== undefined);
      if (drifts || !(error instanceof InputError)) throw error;
      this.step.log.say(`The history starts anew with this run. ${error.message}`);
      return undefined;
    }
  }
}

export async function chooseBaseline(step: Step, options: CoreOptions, today: Plan | MetricsConfig): Promise<Choice> {
  const search = new Search(step, options, today);
  try {
    const baseline = await search.find();
    return { baseline, yardsticks: search.yardsticks, historyFolder: await search.history(baseline) };
  } catch (error) {
    if (!(error instanceof InputError && publishesBaseline(step))) throw error;
    // The next baseline is published all the same.
    step.notes.push(error.message);
    return {
      baseline: lacking(step, "The search for it failed"),
      lateFailure: today.policy.gates.some(compares) ? error : undefined,
    };
  }
}
