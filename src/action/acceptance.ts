import { InputError } from "../support/errors.js";
import { publishesBaseline } from "./base-commit.js";
import { type Memory, PullComment } from "./pull-comment.js";
import { isWithin, type Severities } from "./severity.js";
import type { Step } from "./step.js";

interface Labelling {
  id: number;
  at: string;
  /** Whether the pull request's own job can get a token that comments. Dependabot's can, and a fork's cannot. */
  canComment: boolean;
}

/** The pull request that this run tests or, on a push, has just merged. */
async function pullOf(step: Step): Promise<number | undefined> {
  const { api } = step;
  const { event, eventName, sha } = step.workflow;
  if (event.pull_request) return event.pull_request.number;
  if (event.merge_group) return Number(/\/pr-(\d+)-\w+$/.exec(event.merge_group.head_ref)?.[1]) || undefined;
  const followsPush = eventName === "workflow_run" && event.workflow_run?.event === "push" && publishesBaseline(step);
  if (eventName !== "push" && !followsPush) return undefined;
  const { data } = await api.call("find this commit's pull request", "pull-requests: read", ({ rest }) =>
    rest.repos.listPullRequestsAssociatedWithCommit({ ...api.repo, commit_sha: sha }),
  );
  return data.find((pull) => pull.merge_commit_sha === sha || pull.head.sha === sha)?.number;
}

export const howToAccept = (label: string): string =>
  `To accept a regression or a changed set-up, add the label ${label} and, unless that starts the workflow, run the job again. Limits still hold.`;

/** Decides whether the label covers a failure: it covers what had been pushed when it was added, and nothing worse. */
export class Acceptance {
  /** For the comment to keep. */
  readonly memory: Memory = {};
  /** For the comment to say. */
  note: string | undefined;

  constructor(
    private readonly step: Step,
    private readonly label: string | undefined,
    private readonly comments: boolean,
  ) {}

  async covers(severities: Severities): Promise<boolean> {
    const { label } = this;
    if (label === undefined) return false;
    const isCovered = await this.decide(label, severities).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      this.step.log.warn(`The label ${label} was not taken into account. ${error.message}`);
      return false;
    });
    if (isCovered) this.note = `Accepted with the label ${label}. A later commit that is worse needs the label anew.`;
    else this.memory.failed = { ...this.memory.failed, ...severities };
    return isCovered;
  }

  private async decide(label: string, severities: Severities): Promise<boolean> {
    const { event } = this.step.workflow;
    if (event.pull_request || event.merge_group) this.note = howToAccept(label);
    const pull = await pullOf(this.step);
    const labelling = pull === undefined ? undefined : await this.labelling(pull, label);
    if (pull === undefined || !labelling) return false;
    const accepted = this.isFresh(labelling) ? severities : await this.acceptedBefore(pull, labelling, severities);
    this.memory.accepted = { label: labelling.id, severities: { ...this.memory.accepted?.severities, ...accepted } };
    this.note = `The label ${label} was added before this commit, and does not cover its result. To accept that too, remove the label and add it again.`;
    return isWithin(severities, accepted);
  }

  /** When the label was last added, if it is there now. A rerun replays the old event, so the API is asked. */
  private labelling(pull: number, label: string): Promise<Labelling | undefined> {
    const { api } = this.step;
    return api.call("read the labels", "pull-requests: read", async (octokit) => {
      const { data } = await octokit.rest.pulls.get({ ...api.repo, pull_number: pull });
      if (!data.labels.some(({ name }) => this.isOurs(name))) return undefined;
      const query = { ...api.repo, issue_number: pull, per_page: 100 };
      const last = (await octokit.paginate(octokit.rest.issues.listEvents, query))
        .filter((event) => event.event === "labeled" && "label" in event && this.isOurs(event.label.name))
        .sort((a, b) => Date.parse(b.created_at ?? "") - Date.parse(a.created_at ?? ""))[0];
      if (last?.id === undefined || !last.created_at)
        throw new InputError(`GitHub does not say when ${label} was added.`);
      const isFork = data.head.repo?.full_name !== `${api.repo.owner}/${api.repo.repo}`;
      return { id: last.id, at: last.created_at, canComment: !isFork };
    });
  }

  private isOurs = (name: string | undefined): boolean => name?.toLowerCase() === this.label?.toLowerCase();

  /** Whether this run's commit was already there when the label was added. */
  private isFresh({ at }: Labelling): boolean {
    const { action, label, pull_request: pull } = this.step.workflow.event;
    if (action === "opened" || (action === "labeled" && this.isOurs(label?.name))) return true;
    return Date.parse(at) > Date.parse(pull?.updated_at ?? "");
  }

  private async acceptedBefore(
    pull: number,
    { id, at, canComment }: Labelling,
    severities: Severities,
  ): Promise<Severities> {
    const memory = await new PullComment(this.step, pull).recall();
    if (memory?.accepted?.label === id) return memory.accepted.severities;
    if (memory?.failed && Date.parse(memory.writtenAt) < Date.parse(at)) return memory.failed;
    // A job that can comment records all that it accepts. Of any other, it is only known that its check passed.
    const keepsRecord = (this.comments && canComment) || memory?.run !== undefined;
    return keepsRecord || this.step.workflow.event.pull_request ? {} : severities;
  }
}
