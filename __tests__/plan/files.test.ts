import { describe, expect, it } from "vitest";
import { planWith, refusal } from "./recipe-folder.js";

const CLEAN = "# gates\ngates:\n  - metric: WER\n    max: 5 # points\n";
const times = (count: number, line: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => line(i)).join("\n");

describe("YAML as people save it", () => {
  it.each([
    ["a byte-order mark", `\ufeff${CLEAN}`],
    ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["lone CR", CLEAN.replaceAll("\n", "\r")],
    ["tabs after colons", CLEAN.replaceAll(": ", ":\t")],
    ["document markers", `---\n${CLEAN}...\n`],
    ["blank lines with spaces", CLEAN.replaceAll("\n", "  \n \t\n")],
  ])("reads %s", (_, yaml) => {
    expect(planWith(yaml).policy.gates).toEqual([{ metric: "WER", max: 5 }]);
  });

  it.each([
    [CLEAN.replace("  -", "\t-"), "conf/metrics.yaml:3: a tab indents this line"],
    [CLEAN.replaceAll("    ", "\t"), "conf/metrics.yaml:4: a tab indents this line"],
    [CLEAN.replaceAll("  ", "\u00a0\u00a0"), "conf/metrics.yaml:3: a no-break space"],
    [`${CLEAN}---\ngates: []`, "second YAML document"],
    ['baseline: "exp\\data"', "backslash inside double quotes"],
    ['baseline: "exp\\test"', "backslash in baseline"],
    ["baseline: exp\\${data_dir}", "backslash in baseline"],
    ["gates: [{metric: WER, max: ${a}}]", "in quotes"],
    ["gates: [{metric: WER, max: 1, test_sets: [*clean]}]", "in quotes"],
    ["]", "not valid YAML"],
    ["a: 1\n]\ngates: []", "conf/metrics.yaml:2: not valid YAML"],
    [`baseline:\u00a0old\n${CLEAN}`, "conf/metrics.yaml:1: a no-break space"],
    ["- metric: WER", "must be a mapping"],
    ["a: !!python/tuple [1]", "is not supported"],
  ])("names the cause of %j", (yaml, message) => {
    expect(refusal(() => planWith(yaml))).toContain(message);
  });

  it("refuses other encodings", () => {
    for (const bytes of [Buffer.from(`\ufeff${CLEAN}`, "utf16le"), Buffer.from("a: é", "latin1")]) {
      expect(refusal(() => planWith("", { "conf/metrics.yaml": bytes }))).toContain("conf/metrics.yaml is not UTF-8");
    }
  });
});

describe("limits", () => {
  const used = (key: string) => `\nmetrics: [{metric: {_target_: WER, x: '\${${key}}'}}]`;
  const nested = (inner: string) => `${"${oc.env:U,".repeat(60)}${inner}${"}".repeat(60)}`;

  it.each([
    ["size", "#".repeat(2 ** 20 + 1), "larger than the limit of 1 MiB"],
    ["nesting", `a: ${"[".repeat(70)}${"]".repeat(70)}`, "more than 64 deep"],
    ["unclosed nesting", `a: ${"[".repeat(1_000_000)}`, "more than 64 deep"],
    ["nested lists", `a:\n${"- ".repeat(500_000)}`, "more than 64 deep"],
    ["nesting by aliases", `a0: &a0 x\n${times(99, (i) => `a${i + 1}: &a${i + 1} [*a${i}]`)}`, "more than 64 deep"],
    ["aliases", `a0: &a0 x\n${times(40, (i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]`)}`, "more than 100000 values"],
    [
      "doubling text",
      `a0: x\n${times(40, (i) => `a${i + 1}: \${a${i}}\${a${i}}`)}${used("a40")}`,
      "expands to more than",
    ],
    [
      "doubling lists",
      `a0: x\n${times(40, (i) => `a${i + 1}: ["\${a${i}}", "\${a${i}}"]`)}${used("a40")}`,
      "expands to more than",
    ],
    ["a chain", `a0: x\n${times(999, (i) => `a${i + 1}: \${a${i}}`)}${used("a999")}`, "steps deep"],
    ["a nested chain", `a0: x\n${times(99, (i) => `a${i + 1}: ${nested(`\${a${i}}`)}`)}${used("a99")}`, "steps deep"],
    ["nested interpolation", `a: ${"${".repeat(100_000)}${used("a")}`, "more than 64 deep"],
    ["endless decoding", `a: \\\${oc.decode:\\\${a}}\nb: \${oc.decode:\${a}}${used("b")}`, "steps deep"],
  ])("refuses too much %s", (_, yaml, message) => {
    expect(refusal(() => planWith(yaml))).toContain(message);
  });

  it("refuses too many includes", () => {
    const chain = (count: number, list: (i: number) => string) =>
      Object.fromEntries(
        Array.from({ length: count + 1 }, (_, i) => [`conf/${i}.yaml`, i < count ? `defaults: [${list(i + 1)}]` : ""]),
      );
    expect(refusal(() => planWith("defaults: [0]", chain(20, String)))).toContain("more than 16 deep");
    expect(
      refusal(() =>
        planWith(
          "defaults: [0]",
          chain(12, (i) => `${i}, ${i}`),
        ),
      ),
    ).toContain("more than 200 files");
  });
});
