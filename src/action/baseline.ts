import type { Gate } from "../config/gates.js";
import type { MetricsConfig } from "../config/metrics-config.js";
import type { Plan } from "../config/plan.js";
import { refOf } from "../stage/baseline/inputs.js";
import type { FoundBaseline } from "../stage/hooks.js";
import { ownCommit } from "../stage/repository.js";
import { InputError } from "../support/errors.js";
import { commitOf } from "../support/git.js";
import type { Acceptance } from "./acceptance.js";
import { artifactBaseline, lacking, nameOfCommit } from "./auto-baseline.js";
import { type Base, baseOf, fetchCommit, isProposal, publishesBaseline } from "./base-commit.js";
import { damageFrom } from "./damage.js";
import type { CoreOptions } from "./inputs.js";
import { RecipeAtBase, scoresCommittedFiles } from "./recipe-at-base.js";
import { digestOfGate } from "./shards.js";
import type { Step } from "./step.js";

export interface Choice {
  /** Undefined leaves it to the policy. */
  baseline?: FoundBaseline;
  /** What fails the step once its results are published. */
  lateFailure?: InputError;
}

/** Finds a step's baseline, and sees to it that a pull request neither picks its own nor drops a gate unseen. */
class Search {
  private base: Promise<Base | undefined> | undefined;
  private recipe: RecipeAtBase | undefined;

  constructor(
    private readonly step: Step,
    private readonly options: CoreOptions,
    private readonly today: Plan | MetricsConfig,
  ) {}

  private findBase(): Promise<Base | undefined> {
    this.base ??= baseOf(this.step);
    return this.base;
  }

  private async recipeAtBase(): Promise<RecipeAtBase | undefined> {
    const base = ownCommit(this.step.host) ? await this.findBase() : undefined;
    this.recipe ??= base && new RecipeAtBase(this.step, base.commit, this.options, this.today.configFiles);
    return this.recipe;
  }

  /** The base's gates that a pull request has removed or changed. */
  async droppedGates(): Promise<Gate[]> {
    const earlier = isProposal(this.step) ? (await this.recipeAtBase())?.policy?.gates : undefined;
    const kept = this.today.policy.gates.map(digestOfGate);
    return (earlier ?? []).filter((gate) => !kept.includes(digestOfGate(gate)));
  }

  /** Why a named baseline cannot judge a pull request. It is then compared with its base instead. */
  private async objectionTo(named: string): Promise<string | undefined> {
    if (!isProposal(this.step)) return undefined;
    if (/^(HEAD\b|@)/.test(refOf(named) ?? "")) return "is itself part of HEAD";
    const isFromRecipe = this.options.baseline === undefined;
    const earlier = await this.recipeAtBase();
    if (!earlier) return isFromRecipe ? "has no git checkout to show that its base names the same baseline" : undefined;
    if (isFromRecipe && earlier.policy?.baseline !== named) return "names a baseline of its own";
    if (refOf(named) === undefined && earlier.isChangedAt(named)) return "changes the files of the baseline";
    return (await this.droppedGates()).length > 0 ? "changes the gates" : undefined;
  }

  private async automatic(): Promise<FoundBaseline> {
    const { step, today } = this;
    const base = await this.findBase();
    if (!base) return lacking(step, "This run has no base commit");
    const isCommitted =
      "testSets" in today &&
      scoresCommittedFiles(today, step.host) &&
      (await this.recipeAtBase())?.hasHypothesesOf(today);
    return isCommitted ? { spec: `git:${base.commit}`, label: nameOfCommit(base) } : artifactBaseline(step, base);
  }

  async find(): Promise<FoundBaseline | undefined> {
    const { step } = this;
    const { baseline: named = "auto" } = this.today.policy;
    if (this.options.baseline === "none") return lacking(step, "The step has baseline: none");
    if (named === "auto") return this.automatic();
    const objection = await this.objectionTo(named);
    if (objection) {
      step.notes.push(`This pull request ${objection}, so it is compared with its base and not with ${named}.`);
      return this.automatic();
    }
    const ref = refOf(named);
    if (ref === undefined || commitOf(step.host, ref)) return undefined;
    return { spec: `git:${fetchCommit(step, ref)}`, label: named };
  }
}

export async function chooseBaseline(
  step: Step,
  options: CoreOptions,
  today: Plan | MetricsConfig,
  acceptance: Acceptance,
): Promise<Choice> {
  const search = new Search(step, options, today);
  let baseline: FoundBaseline | undefined;
  try {
    baseline = await search.find();
  } catch (error) {
    if (!(error instanceof InputError && publishesBaseline(step))) throw error;
    // The next baseline is published all the same.
    const compares = today.policy.gates.some((gate) => gate.max_regression !== undefined);
    step.notes.push(error.message);
    return { baseline: lacking(step, "The search for it failed"), lateFailure: compares ? error : undefined };
  }
  // With a baseline, its gates show whether these are looser. Without one, only the base's config is left to tell.
  const dropped = baseline && "missing" in baseline && !options.accept ? await search.droppedGates() : [];
  if (dropped.length === 0) return { baseline };
  const metrics = [...new Set(dropped.map(({ metric }) => metric))].join(", ");
  const change = `This pull request removes or changes the gates on ${metrics}, and there is no baseline to check that against.`;
  const isAccepted = await acceptance.covers(damageFrom([[JSON.stringify([dropped, today.policy.gates]), 0]]));
  if (!isAccepted) throw new InputError(`${change} ${acceptance.note ?? ""}`.trim());
  step.notes.push(change);
  return { baseline };
}
