import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { zipSync } from "fflate";
import { measure } from "../../../src/index.js";
import { PLAIN_ENV } from "../../support/cli.js";
import { type Files, folderWith, writeFiles } from "../../support/files.js";
import { FORK, GitHub, REPOSITORY } from "./github.js";
import { installAction, runStep, type Step } from "./runner.js";

const DATE = "2026-01-01T00:00:00Z";
const GIT_ENV = {
  PATH: PLAIN_ENV.PATH,
  GIT_CONFIG_NOSYSTEM: "1",
  ...Object.fromEntries(
    ["AUTHOR", "COMMITTER"].flatMap((role) => [
      [`GIT_${role}_NAME`, "test"],
      [`GIT_${role}_EMAIL`, "test@example.com"],
      [`GIT_${role}_DATE`, DATE],
    ]),
  ),
};

export const git = (cwd: string, ...args: string[]) =>
  execFileSync("git", args, { cwd, env: GIT_ENV, encoding: "utf8", stdio: "pipe" }).trim();

/** The time as GitHub gives a step's. */
export const wholeSeconds = (later = 0) => new Date(Date.now() + 1000 * later).toISOString().replace(/\.\d+/, "");

export const configWith = (gates: string, more = "") => ({
  "conf/metrics.yaml": `inference_dir: exp\ngates: [${gates}]\n${more}`,
});
export const GATED = configWith("{metric: WER, max_regression: 1}");

/** Twenty utterances of five words, so that WER is the number of errors. */
export function outputs(errors: number, { folder = "exp", from = 0, to = 20 } = {}): Files {
  const rows = Array.from({ length: to - from }, (_, at) => from + at);
  const lines = (wrong: number) =>
    rows.map((row) => `u${row} purple walrus hums ${row < wrong ? "marmalade" : "quietly"} tonight\n`).join("");
  return { [`${folder}/test/ref.scp`]: lines(0), [`${folder}/test/hyp.scp`]: lines(errors) };
}

/** Inputs that save time where the test is about something else. */
export const QUICK = { artifact: "false", html: "false" };

/** A config whose one metric has this body for `update`. */
export const withMetric = (update: string, gates = "", options = ""): Files => ({
  ...configWith(
    gates,
    `metrics:\n  - metric: {_target_: "./metric.ts#Rows", ${options}}\n    inputs: {ref: ref, hyp: hyp}\n`,
  ),
  "metric.ts": `import { writeFileSync } from "node:fs";
import { BaseMetric, type Batch, Field } from "speech-measure";
export class Rows extends BaseMetric {
  static inputs = [new Field("ref", "text"), new Field("hyp", "text")];
  static outputs = [new Field("rows", "number", { higherIsBetter: true })];
  private seen = this.addState<string[]>("seen", [], "cat");
  constructor(readonly given: object) { super(); }
  update({ ref, hyp }: Batch<"ref" | "hyp">): void { this.seen.value.push(...hyp); ${update} }
  compute() { return { rows: this.seen.value.length }; }
  writeArtifacts(folder: string) { writeFileSync(folder + "/seen.txt", this.seen.value.join()); }
}`,
});

export interface Job {
  inputs?: Record<string, string>;
  env?: Record<string, string>;
  /** What earlier steps of the job wrote into the checkout. */
  files?: Files;
  name?: string;
  /** What is checked out, if not the event's commit. Null for no checkout. */
  ref?: string | null;
  /** The `path` and `sparse-checkout` of actions/checkout. A sparse checkout keeps no credentials. */
  path?: string;
  sparse?: string[];
  /** The job that the step is in, if that has begun already. */
  job?: any;
}

/** A workflow run. Its event is fixed when it starts, as a rerun's is. */
export class Run {
  readonly record: any;

  constructor(
    readonly project: Project,
    readonly eventName: string,
    readonly sha: string,
    private readonly ref: string,
    readonly event: any,
  ) {
    const { github } = project;
    const head = event.pull_request?.head ?? { sha, ref: ref.replace("refs/heads/", ""), repo: REPOSITORY };
    const source = { head_sha: head.sha, head_branch: head.ref, head_repository: head.repo };
    this.record = { id: github.id(), event: eventName, run_attempt: 1, conclusion: "success", ...source };
    github.runs.push(this.record);
  }

  get artifacts() {
    return this.uploads.filter(({ name }) => !name.endsWith(".html"));
  }

  /** The results and the page. */
  get uploads() {
    return this.project.github.artifacts.filter(({ workflow_run }) => workflow_run.id === this.record.id);
  }

  /** The artifact that a step would have uploaded, without the cost of running one. */
  async publish(files: Files, more: object = {}) {
    const cwd = folderWith({ ...GATED, ...files });
    await measure({ cwd, env: {}, outputDir: "out" });
    const stored = ["metrics.json", "report.json", "measure-state.bin"];
    const zip = zipSync(Object.fromEntries(stored.map((name) => [name, readFileSync(join(cwd, "out", name))])));
    return this.project.github.addArtifact(this.record, "speech-measure", zip, more);
  }

  again(): this {
    this.record.run_attempt++;
    return this;
  }

  startJob(name: string) {
    const { github } = this.project;
    const { id, run_attempt } = this.record;
    const job = {
      run_id: id,
      run_attempt,
      name,
      runner_name: `runner ${github.id()}`,
      started_at: github.now(),
      status: "in_progress",
      steps: [] as any[],
    };
    github.jobs.push(job);
    return job;
  }

  /** A job with a checkout one commit deep, then the Action. */
  async step({
    inputs = {},
    env = {},
    files = {},
    name = "measure",
    ref = this.sha,
    path = ".",
    sparse,
    job = this.startJob(name),
  }: Job = {}) {
    const { github, origin, action, isPrivate } = this.project;
    const workspace = folderWith();
    const clone = join(workspace, path);
    if (ref) {
      git(workspace, "init", "-q", "--template=", clone);
      git(clone, "remote", "add", "origin", pathToFileURL(origin).href);
      git(clone, "fetch", "-q", "--depth=1", ...(sparse ? ["--filter=blob:none"] : []), "origin", ref);
      if (sparse) git(clone, "sparse-checkout", "set", "--cone", ...sparse);
      git(clone, "checkout", "-q", "FETCH_HEAD");
      if (sparse) git(clone, "remote", "set-url", "origin", `${github.url}/lab/asr.git`);
    }
    writeFiles(workspace, files);
    const claims = Buffer.from(JSON.stringify({ scp: `Actions.Results:${this.record.id}:job` })).toString("base64url");
    const repository = { ...REPOSITORY, default_branch: "main", private: isPrivate };
    const started_at = wholeSeconds();
    const step: Step = await runStep(action, workspace, { repository, ...this.event }, inputs, {
      GITHUB_EVENT_NAME: this.eventName,
      GITHUB_REPOSITORY: REPOSITORY.full_name,
      GITHUB_SHA: this.sha,
      GITHUB_REF: this.ref,
      GITHUB_RUN_ID: String(this.record.id),
      GITHUB_RUN_ATTEMPT: String(job.run_attempt),
      GITHUB_ACTION_REPOSITORY: "OWNER/speech-measure",
      RUNNER_NAME: job.runner_name,
      // Only shown in links, and read to tell Enterprise Server.
      GITHUB_SERVER_URL: "https://github.localhost",
      GITHUB_API_URL: github.url,
      GITHUB_GRAPHQL_URL: `${github.url}/graphql`,
      ACTIONS_RESULTS_URL: github.url,
      ACTIONS_RUNTIME_TOKEN: `e30.${claims}.`,
      ...env,
    });
    this.record.conclusion = step.status === 0 ? "success" : "failure";
    job.steps.push({ name: "measure", conclusion: this.record.conclusion, started_at, completed_at: wholeSeconds() });
    return { ...step, workspace };
  }
}

export class Pull {
  readonly record: any;

  constructor(
    private readonly project: Project,
    repo: typeof REPOSITORY,
    branch: string,
    private readonly base = "main",
  ) {
    const number = project.github.pulls.length + 1;
    const head = { sha: project.tip(base), ref: branch, label: `${repo.owner.login}:${branch}`, repo };
    this.record = { number, state: "open", labels: [], head, base: { ref: base, sha: head.sha } };
    project.github.pulls.push(this.record);
  }

  get comments(): string[] {
    return this.project.github.comments.filter(({ pull }) => pull === this.record.number).map(({ body }) => body);
  }

  private merged(): string {
    const { origin } = this.project;
    git(origin, "checkout", "-q", "--detach", this.base);
    git(origin, "merge", "-q", "--no-ff", "-m", "Merge", this.record.head.sha);
    return this.project.tip("HEAD");
  }

  run(action = "synchronize", more: object = {}, eventName = "pull_request"): Run {
    const pull_request = structuredClone(this.record);
    const ref = `refs/pull/${this.record.number}/merge`;
    return new Run(this.project, eventName, this.merged(), ref, { action, pull_request, ...more });
  }

  push(files: Files = {}): Run {
    this.record.head.sha = this.project.commit(files, this.record.head.sha);
    this.record.updated_at = this.project.github.now();
    return this.run();
  }

  label(name = "measure-accepted") {
    const { github } = this.project;
    this.record.labels = [{ name }];
    this.record.updated_at = github.now();
    const { number: pull, updated_at: created_at } = this.record;
    github.events.push({ id: github.id(), pull, event: "labeled", label: { name }, created_at });
  }

  enqueue(): Run {
    const base_sha = this.project.tip("main");
    const head_ref = `refs/heads/gh-readonly-queue/main/pr-${this.record.number}-${base_sha}`;
    const merge_group = { base_sha, base_ref: "refs/heads/main", head_ref };
    return new Run(this.project, "merge_group", this.merged(), head_ref, { merge_group });
  }

  merge(): Run {
    const sha = this.merged();
    Object.assign(this.record, { state: "closed", merge_commit_sha: sha });
    return this.project.advance(sha);
  }
}

/** A repository on the stand-in, with the Action installed. */
export class Project {
  readonly origin = folderWith();
  readonly action = installAction();
  isPrivate: boolean | undefined = true;
  private commits = 0;

  private constructor(readonly github: GitHub) {
    github.gitDir = this.origin;
    git(this.origin, "init", "-q", "--template=", "-b", "main");
    git(this.origin, "config", "uploadpack.allowAnySHA1InWant", "true");
    git(this.origin, "config", "uploadpack.allowFilter", "true");
    git(this.origin, "commit", "-q", "--allow-empty", "-m", "Start");
  }

  static async start(): Promise<Project> {
    return new Project(await GitHub.start());
  }

  tip = (ref: string) => git(this.origin, "rev-parse", ref);

  commit(files: Files, parent: string): string {
    git(this.origin, "checkout", "-q", "--detach", parent);
    writeFiles(this.origin, files);
    git(this.origin, "add", "-A");
    git(this.origin, "commit", "-q", "--allow-empty", "-m", `Change ${++this.commits}`);
    return this.tip("HEAD");
  }

  advance(sha: string): Run {
    const before = this.tip("main");
    git(this.origin, "branch", "-f", "main", sha);
    return new Run(this, "push", sha, "refs/heads/main", { before });
  }

  push = (files: Files = {}) => this.advance(this.commit(files, "main"));

  /** A run at the tip of main. */
  on = (eventName: string, event: object = {}) => new Run(this, eventName, this.tip("main"), "refs/heads/main", event);

  /** Main with a baseline of WER 2, and a pull request against it. */
  static async withBaseline(files: Files = {}) {
    const project = await Project.start();
    const base = project.push({ ...GATED, ...files });
    const baseline = await base.publish(outputs(2));
    return { project, github: project.github, base, baseline, pull: project.pull() };
  }

  pull = (branch = "feature", base = "main") => new Pull(this, REPOSITORY, branch, base);

  /** A pull request whose base is another one's branch. */
  stackOn({ record: { head } }: Pull): Pull {
    git(this.origin, "branch", "-f", head.ref, head.sha);
    return this.pull(`on-${head.ref}`, head.ref);
  }

  forkPull = () => new Pull(this, FORK, "main");
}
