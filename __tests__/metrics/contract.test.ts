import { readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { BaseMetric, Field, MetricContractError, WER } from "../../src/index.js";
import { folderWith } from "../support/files.js";
import { read, scp } from "../support/scoring.js";

class Lengths extends BaseMetric {
  static inputs = [new Field("hyp", "text"), new Field("weight", "number", { optional: true })];
  static outputs = [new Field("mean", "number")];
  total = this.addState("total", 0, "sum");
  seen = this.addState<string>("seen", [], "cat");
  batches: any[] = [];

  update({ hyp, weight }: any, context?) {
    this.batches.push(context?.ids);
    for (const [row, text] of hyp.entries()) this.total.value += text.length * (weight?.[row] ?? 1);
    this.seen.value.push(...hyp);
  }
  compute() {
    return { mean: this.total.value / this.seen.value.length };
  }
}

const refusal = (action: () => unknown, message: string) => {
  expect(action).toThrow(MetricContractError);
  expect(action).toThrow(message);
};

describe("Field", () => {
  it("is frozen, and labelled from its name", () => {
    const field = new Field("SI_snr", "number");
    expect(field).toMatchObject({ label: "Si snr", optional: false, channels: undefined });
    expect(Object.isFrozen(field)).toBe(true);
  });

  it("refuses a bad name, kind or channel count", () => {
    refusal(() => new Field("two words", "text"), "identifier");
    refusal(() => new Field("ref", "txt" as any), 'Did you mean "text"?');
    refusal(() => new Field("wav", "audio", { channels: 0 }), "channels");
  });
});

describe("a declaration", () => {
  const [text, optional, output] = [
    new Field("a", "text"),
    new Field("b", "text", { optional: true }),
    new Field("x", "number"),
  ];

  it.each([
    [{ inputs: ["a"], outputs: [output] }, "list of Field"],
    [{ inputs: [text, text], outputs: [output] }, "twice"],
    [{ inputs: [optional, text], outputs: [output] }, "after an optional one"],
    [{ inputs: [text], outputs: [] }, "no outputs"],
    [{ inputs: [text], outputs: [text] }, 'as a "number"'],
  ])("is checked (%#)", (contract, message) => refusal(() => new Lengths(contract as any), message));

  it("is required", () => {
    class Silent extends BaseMetric {
      update() {}
      compute = () => ({});
    }
    refusal(() => new Silent(), "Silent must declare its inputs");
  });
});

describe("a batch", () => {
  it.each([
    [{}, 'needs the input "hyp"'],
    [{ hyp: ["a"], hyps: ["a"] }, 'Did you mean "hyp"?'],
    [{ hyp: "a" }, "needs a list"],
    [{ hyp: ["a", null] }, "element 1"],
    [{ hyp: ["a"], weight: [true] }, "kind number"],
    [{ hyp: ["a"], weight: [1, 2] }, "equal length"],
  ])("%j is refused before the metric sees it", (batch, message) => {
    const metric = new Lengths();
    refusal(() => metric.update(batch), message);
    expect(metric.batches).toEqual([]);
  });

  it("cannot go to an async update", () => {
    class Late extends Lengths {
      async update() {}
    }
    refusal(() => new Late().update({ hyp: [] } as never), "cannot be async");
  });
});

describe("state", () => {
  it("goes in and out as copies, and resets", () => {
    const metric = new Lengths();
    metric.update({ hyp: ["ab"] });
    const saved = metric.state();
    metric.update({ hyp: ["cde"] });
    expect(saved).toEqual({ total: 2, seen: ["ab"] });
    metric.loadState(saved);
    metric.update({ hyp: ["f"] });
    expect([saved.seen, metric.state()]).toEqual([["ab"], { total: 3, seen: ["ab", "f"] }]);
    metric.reset();
    expect([metric.state(), metric.mergeStates([])]).toEqual([
      { total: 0, seen: [] },
      { total: 0, seen: [] },
    ]);
  });

  it("refuses a taken name, a wrong default and another metric's state", () => {
    refusal(() => new Lengths().addState("total", 0, "sum"), "already has");
    refusal(() => new Lengths().addState("more", [] as any, "sum"), "must be a number");
    refusal(() => new Lengths().loadState(new WER().state()), "must hold exactly: total");
    refusal(() => new Lengths().mergeStates([{ total: [], seen: [] }]), "must hold exactly");
  });

  it("merges from any split into that of one pass", () => {
    const sentence = fc.array(fc.constantFrom("a", "b", "cd"), { maxLength: 4 }).map((words) => words.join(" "));
    fc.assert(
      fc.property(fc.array(fc.array(fc.tuple(sentence, sentence))), (shards) => {
        for (const make of [() => new WER(), () => new Lengths()]) {
          const stateOf = (rows: string[][]) => {
            const metric = make();
            const hyp = rows.map((row) => row[1]);
            metric.update(metric instanceof WER ? { ref: rows.map((row) => row[0]), hyp } : ({ hyp } as any));
            return metric.state();
          };
          expect(make().mergeStates(shards.map(stateOf))).toEqual(stateOf(shards.flat()));
        }
      }),
      { seed: 4 },
    );
  });
});

describe("call", () => {
  it("streams batches with their ids, from a fresh state each time", async () => {
    const rows = Array.from({ length: 2500 }, () => "abc");
    const root = folderWith({ "hyp.scp": scp(...rows), "weight.scp": scp(...rows.map(() => "0.5")) });
    const metric = new Lengths();
    metric.update({ hyp: ["left over"] });
    expect(await metric.call({ hyp: join(root, "hyp.scp"), weight: join(root, "weight.scp") }, "test")).toEqual({
      mean: 1.5,
    });
    expect(metric.batches.slice(1).map((ids) => [ids[0], ids.length])).toEqual([
      ["u1", 1000],
      ["u1001", 1000],
      ["u2001", 500],
    ]);
  });

  it("keeps calls that overlap apart", async () => {
    const root = folderWith({ a: scp("x"), b: scp("xyz") });
    const metric = new Lengths();
    const calls = ["a", "absent", "b"].map((name) =>
      metric.call({ hyp: join(root, name) }, name).catch(() => "failed"),
    );
    expect(await Promise.all(calls)).toEqual([{ mean: 1 }, "failed", { mean: 3 }]);
  });

  it("needs a binding", async () => {
    await expect(new WER().call({}, "test")).rejects.toEqual(
      new MetricContractError(
        "WER declares inputs; bind them in the metrics config",
        "WER declares inputs; bind them in the metrics config",
      ),
    );
  });

  it("names the line of a value of the wrong kind", async () => {
    const root = folderWith({ "hyp.scp": scp("a", "b"), "weight.scp": "u2 0,5\nu1 1\n" });
    const call = new Lengths().call({ hyp: join(root, "hyp.scp"), weight: join(root, "weight.scp") }, "test");
    await expect(call).rejects.toThrow(/weight\.scp:1: "weight" needs a number/);
  });

  it.each([
    [{}, 'lacks its declared output "mean"'],
    [{ mean: Number.NaN }, "it is NaN"],
    [{ mean: "1" }, "it is a string"],
    [{ mean: 1, note: "x" }, "undeclared entry"],
  ])("refuses the result %j", async (result, message) => {
    const metric = Object.assign(new Lengths(), { compute: () => result });
    await expect(metric.call({ hyp: join(folderWith({ h: scp("a") }), "h") }, "test")).rejects.toThrow(message);
  });

  it("writes only its own rows, and nothing when it fails", async () => {
    const many = Array.from({ length: 1500 }, () => "old");
    const root = folderWith({
      r1: scp(...many),
      h1: `${scp(...many.map(() => "odd"))}u0 extra\n`,
      r2: scp("a b"),
      h2: scp("a c"),
    });
    const metric = new WER();
    await expect(metric.call({ ref: join(root, "r1"), hyp: join(root, "h1") }, "test", root)).rejects.toThrow("u0");
    expect(readdirSync(join(root, "test"))).toEqual([]);
    metric.update({ ref: ["between"], hyp: ["calls"] });
    await metric.call({ ref: join(root, "r2"), hyp: join(root, "h2") }, "test", root);
    expect(read(root, "test", "wer_alignment")).toBe(
      "=== u1 ===\nREF: a b\nHYP: a c\n       S\n\nWER: 50.00 (hits=1, substitutions=1, deletions=0, insertions=0)\n",
    );
  });

  it("lends its rows through iterInputs", async () => {
    const root = folderWith({ a: scp("x", "y"), b: "u2 2\nu1 1\n" });
    const rows = [];
    for await (const row of new Lengths().iterInputs({ hyp: join(root, "a"), weight: join(root, "b") })) rows.push(row);
    expect(rows).toEqual([
      ["u1", { hyp: "x", weight: "1" }],
      ["u2", { hyp: "y", weight: "2" }],
    ]);
  });
});
