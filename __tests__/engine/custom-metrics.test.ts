import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cli } from "../support/cli.js";
import { folderWith } from "../support/files.js";
import { read, recipe, scp, valuesOf } from "../support/scoring.js";

const IMPORTS = 'import { BaseMetric, Field, WER } from "speech-measure";\n';
const PAIR = { "ref.scp": scp("a b c", "d"), "hyp.scp": scp("a X c", "d") };

/** Runs the CLI in a recipe with no node_modules. */
function run(entry: string, files: Record<string, string>, env = {}) {
  const root = folderWith(recipe(`metrics:\n  - ${entry}\n`, { ...PAIR, ...files }));
  const { status, stdout, stderr } = cli(root, ["--json"], env);
  return { root, status, stderr, report: stdout && JSON.parse(stdout) };
}

const counter = (body = "", inputs = 'new Field("hyp", "text")') => `class M extends BaseMetric {
  static inputs = [${inputs}];
  static outputs = [new Field("n", "number")];
  n = this.addState("n", 0, "sum");
  update({ hyp }) { this.n.value += hyp.length; }
  compute() { return { n: this.n.value }; }
  ${body}
}`;

describe("a custom metric", () => {
  it.each([
    ["m.mjs", `${IMPORTS}export ${counter()}`],
    ["m.js", `${IMPORTS}await null;\nexport ${counter()}`],
    ["m.cjs", `const { BaseMetric, Field } = require("speech-measure");\nexports.M = ${counter()}`],
    ["m.ts", 'import { M as Base } from "./lib/base.js";\nenum Unused { A }\nexport class M extends Base {}'],
  ])("loads from %s", (file, source) => {
    const files = { [`metrics/${file}`]: source, "metrics/lib/base.ts": `${IMPORTS}export ${counter()}` };
    const { root, stderr } = run(`{metric: {_target_: ./metrics/${file}#M}, inputs: [hyp]}`, files);
    expect(stderr).toBe("");
    expect(JSON.parse(read(root, "exp", "metrics.json"))).toEqual({ [`./metrics/${file}#M`]: { test: { n: 2 } } });
  });

  it.each(["context", "undefined"])("can extend WER, passing on %s", (context) => {
    const source = `${IMPORTS}export class Prompted extends WER {
      static inputs = [...WER.inputs, new Field("prompt", "text")];
      update({ ref, hyp, prompt }, context) {
        super.update({ ref, hyp: hyp.map((text, row) => text.replace("X", prompt[row])) }, ${context});
      }
    }`;
    const { root, report } = run("{metric: {_target_: ./m/p.ts#Prompted}, inputs: [ref, hyp, prompt]}", {
      "m/p.ts": source,
      "prompt.scp": scp("b b", ""),
    });
    expect(report.results[0]).toMatchObject({ value: 25, counts: { hits: 4, insertions: 1 } });
    expect(read(root, "exp", "test", "prompted_alignment")).toContain("=== u1 ===\nREF: a b * c\n");
  });

  it("gets numbers, audio paths, segments and option files, and no optional input that is unbound", () => {
    const source = `${IMPORTS}import { readFileSync, writeFileSync } from "node:fs";
    export class M extends BaseMetric {
      constructor({ output, scale }) {
        const inputs = [new Field("score", "number"), new Field("wav", "audio"), new Field("turns", "segments"), new Field("extra", "text", { optional: true })];
        super({ inputs, outputs: [new Field(output, "number")] });
        this.scale = scale;
      }
      update(batch) { this.batch = batch; }
      compute() { return { tiny: Number(readFileSync(this.scale, "utf8")) * this.batch.score[0] }; }
      writeArtifacts(testDir) { writeFileSync(testDir + "/" + this.artifactStem + ".json", JSON.stringify(this.batch)); }
    }`;
    const files = {
      "m/m.js": source,
      "m/scale.txt": "1e-7",
      "score.scp": scp("2.5"),
      "wav.scp": scp("audio/1.wav"),
      "turns.scp": scp("[[0, 1]]"),
    };
    const { root } = run(
      "{name: mine, metric: {_target_: ./m/m.js#M, output: tiny, scale: m/scale.txt}, inputs: [score, wav, turns]}",
      files,
    );
    expect(read(root, "exp", "metrics.json")).toContain('"tiny": 2.5e-07\n');
    expect(JSON.parse(read(root, "exp", "test", "mine.json"))).toEqual({
      score: [2.5],
      wav: [join(root, "audio", "1.wav")],
      turns: [[[0, 1]]],
    });
  });

  it("carries nothing from one test set to the next, logs beside the JSON, and cannot keep the CLI alive", () => {
    const body =
      "k = 0; update({ hyp }) { this.k += hyp.length; console.log('rows'); setInterval(() => {}, 1000); } compute() { return { n: this.k }; }";
    const files = { "m/m.ts": `${IMPORTS}export ${counter(body)}`, "exp/z/hyp.scp": scp("a") };
    const { report, status, stderr } = run("{metric: {_target_: ./m/m.ts#M}, inputs: [hyp]}", files);
    expect([status, stderr, report.results.map(({ value }) => value)]).toEqual([0, "rows\nrows\n", [2, 1]]);
  });

  it("needs no binding when it has no inputs", () => {
    expect(
      valuesOf(run("metric: {_target_: ./m/m.js#M}", { "m/m.js": `${IMPORTS}export ${counter("", "")}` }).report),
    ).toEqual({ n: 0 });
  });

  it.each([
    ["export class N {}", 'exports no "M". Did you mean "N"?'],
    ["export class M {}", "must be a class that extends BaseMetric"],
    [`export ${counter("state = 0;")}`, "M needs a method state()"],
    [`export ${counter("writeArtifacts() { Promise.reject(new Error('forgotten')); }")}`, "forgotten"],
    ["export class M {", "m/m.ts failed in loading"],
    [`export ${counter("compute() { return {}; }")}`, 'M on test: The result of M lacks its declared output "n"'],
    [`export ${counter("compute() { return { n: 1 / 0 }; }")}`, "must be a finite number, but it is Infinity"],
    [`export ${counter("update() { throw new Error('boom'); }")}`, /M failed in update at m\/m\.ts:\d+: boom/],
    [`export ${counter("compute() { process.exit(0); }")}`, "ended before it had a verdict"],
    [`export ${counter("prepare() { return new Promise(() => {}); }")}`, "ended before it had a verdict"],
    [
      `export ${counter("async prepare() { setTimeout(() => { throw new Error('late'); }); await new Promise((done) => setTimeout(done, 50)); }")}`,
      "crashed",
    ],
    [
      `export ${counter("writeArtifacts(dir) { require('node:fs').writeFileSync(dir + '/hyp.scp', ''); }")}`,
      "the run reads it",
    ],
  ])("that is broken gives exit 2 (%#)", (source, message) => {
    const { root, status, stderr } = run("{metric: {_target_: ./m/m.ts#M}, inputs: [hyp]}", {
      "m/m.ts": IMPORTS + source,
    });
    expect([status, stderr]).toEqual([
      2,
      typeof message === "string" ? expect.stringContaining(message) : expect.stringMatching(message),
    ]);
    expect(read(root, "exp", "test", "hyp.scp")).toBe(PAIR["hyp.scp"]);
    expect(existsSync(join(root, "exp", "metrics.json"))).toBe(false);
  });
});

describe("Command", () => {
  const command = (script: string, args = "", more = "", files = {}, env = {}) =>
    run(
      `{metric: {_target_: Command, command: [${JSON.stringify(process.execPath)}, m/run.cjs${args}], outputs: {same: higher}${more}}, inputs: [ref, hyp]}`,
      { "m/run.cjs": script, ...files },
      env,
    );
  const LOCKSTEP = `const [ref, hyp] = process.argv.slice(2, 4).map((path) => require("fs").readFileSync(path, "utf8").trim().split("\\n"));
    console.log("loading");
    console.log(JSON.stringify({ same: ref.filter((line, at) => line === hyp[at]).length, note: "ignored" }));`;

  it("passes the paths in one order, whatever the files' own", () => {
    expect(valuesOf(command(LOCKSTEP).report)).toEqual({ same: 1 });
    expect(valuesOf(command(LOCKSTEP, ", '{ref}', '{hyp}'", "", { "hyp.scp": "u2 d\nu1 a b c\n" }).report)).toEqual({
      same: 2,
    });
  });

  it("passes the files themselves if they are plain, and else copies that are", () => {
    const script = "console.log(JSON.stringify({ same: +process.argv[2].endsWith('exp/test/ref.scp') }))";
    expect(valuesOf(command(script).report)).toEqual({ same: 1 });
    expect(valuesOf(command(LOCKSTEP, "", "", { "ref.scp": "utt_id text\n\nu1\ta b c\r\nu2 d\n" }).report)).toEqual({
      same: 1,
    });
  });

  it("refuses an id that an SCP file cannot hold", () => {
    const entry =
      '{metric: {_target_: Command, command: [absent], outputs: [x]}, inputs: {ref: "dataset:text"}}\nmanifests: {test: m/m.csv}';
    expect(run(entry, { "m/m.csv": "id,text\ncall 1,yes\n" }).stderr).toContain("m/m.csv:2: the id holds a space");
  });

  it("uses no shell", () => {
    const script = "console.log(JSON.stringify({ same: +(process.argv[2] === '$HOME; test') }))";
    expect(valuesOf(command(script, ", '$HOME; {test_set}'").report)).toEqual({ same: 1 });
  });

  it.each([
    ["console.error('no model'); process.exit(3)", "", "failed with exit status 3. It said:\nno model"],
    ["setInterval(() => {}, 1000)", ", timeout: 0.2", "timed out after 0.2 s"],
    ["console.log('1.5')", "", "printed no JSON object"],
    ["console.log('{\"same\": null}')", "", "must be a finite number"],
  ])("gives exit 2 for the program %j", (script, more, message) => {
    const { status, stderr } = command(script, "", more);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });

  it("never sees inputs whose ids differ", () => {
    expect(command(LOCKSTEP, "", "", { "hyp.scp": scp("a b c") }).stderr).toContain('"u2" is missing');
  });
});
