import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { folderWith, writeFiles } from "../support/files.js";
import { PROJECT } from "../support/shared.js";
import { git, Project, type Run } from "./support/project.js";

const WORKFLOW = readFileSync(join(PROJECT, "examples", "workflows", "inference-in-ci.yml"), "utf8");
const { on: triggers, permissions, jobs } = parse(WORKFLOW);

/** 250 utterances of five words, so that each error that the model makes is 0.08 points. */
const INFER = `#!/bin/sh
awk -v wrong="$(cat model)" 'BEGIN { for (n = 0; n < 250; n++) print "u" n, "purple walrus hums", (n < wrong ? "loudly" : "quietly"), "tonight" }' > "$1"
`;
const REF = Array.from({ length: 250 }, (_, n) => `u${n} purple walrus hums quietly tonight\n`).join("");
const model = (errors: number) => ({ model: String(errors) });
const short = ({ sha }: Run) => sha.slice(0, 7);

/** Does what the workflow's job says: a checkout, its command, and the Action with its inputs. */
async function perform(project: Project, run: Run) {
  expect(triggers).toHaveProperty(run.eventName);
  const [, { run: command }, action] = jobs.measure.steps;
  const temp = folderWith();
  const cwd = folderWith({ model: git(project.origin, "show", `${run.sha}:model`) });
  execFileSync("chmod", ["+x", join(writeFiles(cwd, { "infer.sh": INFER }), "infer.sh")]);
  execFileSync("sh", ["-c", command], { cwd, env: { PATH: process.env.PATH, RUNNER_TEMP: temp } });
  const inputs = Object.entries<string>(action.with).map(([name, value]) => [
    name,
    value.replace("${{ runner.temp }}", temp),
  ]);
  const step = await run.step({ inputs: Object.fromEntries(inputs) });
  return { ...step, verdict: step.outputs.verdict, text: step.summary.replaceAll("`", "") };
}

it.each(["README.md", "docs/action.md"])("is the first workflow in %s", (page) => {
  expect(/```yaml\n(name: [\s\S]*?)```/.exec(readFileSync(join(PROJECT, page), "utf8"))?.[1]).toBe(WORKFLOW);
});

it("takes a team with no recipe through its first month", { timeout: 300_000 }, async () => {
  const project = await Project.start();
  const { github } = project;
  github.permissions = permissions;
  const job = (run: Run) => perform(project, run);
  project.push({ "infer.sh": INFER, "data/ref.txt": REF, ...model(50) });

  // The pull request that adds the workflow is green, and its merge makes the first baseline.
  const adopting = project.pull("adopt");
  const first = await job(adopting.push({ ".github/workflows/measure.yml": WORKFLOW }));
  expect(first).toMatchObject({ status: 0, verdict: "not checked", errors: [] });
  expect(adopting.comments).toEqual([expect.stringContaining("main does not use this Action yet")]);
  const adopted = adopting.merge();
  expect(await job(adopted)).toMatchObject({ status: 0, verdict: "not checked" });

  // A pull request on top of another is compared with main.
  const lower = project.pull("lower");
  lower.push(model(49));
  const stacked = await job(project.stackOn(lower).push(model(48)));
  expect(stacked).toMatchObject({ status: 0, verdict: "passed" });
  expect(stacked.text).toContain("| 4.00 | 3.84 |");
  expect(stacked.text).toContain(`Baseline: main at ${short(adopted)}, where lower left it`);

  // A regression fails, and its comment leads to the page.
  const smaller = project.pull("smaller");
  const gates = { "conf/metrics.yaml": "gates: [{metric: WER, max_drift: 0.2}]\n" };
  const regressed = smaller.push({ ...model(60), ...gates });
  const red = await job(regressed);
  expect(red).toMatchObject({ status: 1, verdict: "failed" });
  expect(red.text).toContain("WER on test rose by 0.80 points");
  const [results, page] = regressed.uploads;
  expect(page).toMatchObject({ name: "speech-measure.html", mime_type: "text/html" });
  expect(Buffer.from(page.zip)).toEqual(Buffer.from(github.filesOf(results)["report.html"]));
  expect(smaller.comments[0]).toContain(`/lab/asr/actions/runs/${regressed.record.id}/artifacts/${page.id})`);
  const daysLeft = ({ expires_at }: any) => Math.round((Date.parse(expires_at) - Date.now()) / 86_400_000);
  expect(regressed.uploads.map(daysLeft)).toEqual([7, 7]);
  expect(adopted.uploads.map(({ expires_at }) => expires_at)).toEqual([undefined, undefined]);

  // It is accepted, on main too.
  smaller.label();
  expect(await job(regressed.again())).toMatchObject({ status: 0, verdict: "accepted", warnings: [] });
  const accepted = smaller.merge();
  expect(await job(accepted)).toMatchObject({ status: 0, verdict: "accepted" });

  // Each step of 0.08 is within max-regression, and the third is past max_drift.
  expect(await job(project.push(model(61)))).toMatchObject({ status: 0, verdict: "passed" });
  expect(await job(project.push(model(62)))).toMatchObject({ status: 0, verdict: "passed" });

  // The monthly run outlives the artifacts before it, and keeps their history.
  const monthly = project.on("schedule");
  expect(await job(monthly)).toMatchObject({ status: 0, verdict: "passed" });
  for (const artifact of github.artifacts) artifact.expired = !monthly.uploads.includes(artifact);

  const drifted = await job(project.pull("faster").push(model(63)));
  expect(drifted).toMatchObject({
    status: 1,
    errors: [`WER on test has drifted by 0.24 points since ${short(accepted)} (4.80), past the tolerance of 0.2.`],
  });
  expect(drifted.text).toContain(`| ▁▆▇▇▇█ from 4.00 at ${short(adopted)} |`);
});
