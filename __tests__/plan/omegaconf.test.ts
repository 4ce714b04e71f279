import { execFileSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { evaluate } from "../../src/omegaconf/evaluate.js";
import { Setting } from "../../src/omegaconf/setting.js";
import { merged } from "../../src/omegaconf/tree.js";
import { parseYaml } from "../../src/omegaconf/yaml-file.js";
import { InputError } from "../../src/support/errors.js";
import { createHost } from "../../src/support/host.js";
import { PROJECT, peer } from "../support/shared.js";

const env = { SET: "from env", NUMBER: "5", EMPTY: "", LOOKS_LIKE: "${a}" };
const RUNS = Number(process.env.CONFIG_RUNS ?? 200);
const sample = <T>(arbitrary: fc.Arbitrary<T>) => fc.sample(arbitrary, { seed: 7, numRuns: RUNS });
const strung = (pieces: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength }).map((parts) => parts.join(""));

function ours(texts: string[]) {
  try {
    const tree = texts.map((text) => parseYaml(text, "/a.yaml", "a.yaml")).reduce((base, over) => merged(base, over));
    const host = createHost("/nowhere", env);
    const resolution = {
      host,
      files: new Set<string>(),
      used: new Set<Setting>(),
      pending: [],
      depth: 0,
      expansion: 0,
    };
    const top = new Setting(tree, { resolution, selfName: "a", evaluate, remedyFor: () => "" });
    return JSON.parse(JSON.stringify({ value: top.children().get("it")?.json() }));
  } catch (error) {
    if (error instanceof InputError) return "refused";
    throw error;
  }
}

/** Both give the same value or both refuse, and enough cases have a value for that to mean something. */
function expectAgreement(cases: string[][]) {
  const script = join(PROJECT, "__tests__/plan/resolve_with_omegaconf.py");
  const output = execFileSync(peer("python") ?? "", [script], {
    input: JSON.stringify(cases),
    env,
    maxBuffer: 1 << 28,
  });
  const theirs = JSON.parse(JSON.stringify(JSON.parse(output.toString())));
  const pairs = cases.map((texts, i) => ({ texts, ours: ours(texts), theirs: theirs[i] }));
  const differing = pairs.filter((pair) => JSON.stringify(pair.ours) !== JSON.stringify(pair.theirs));
  expect(
    differing.slice(0, 12).map((pair) => JSON.stringify(pair).replace(JSON.stringify(VALUES).slice(1, -1), "")),
  ).toEqual([]);
  expect(theirs.filter((outcome) => outcome !== "refused").length).toBeGreaterThan(cases.length / 4);
}

const VALUES = `a: text
b: {c: 1, d: 2.0, e: [x, 010, {f: yes}], up: "\${..a}", near: "\${.c}", a: inner}
key: c
none:
must: ???
small: 1e-5
alias: \${b}
loop: \${loop}
list: [1, two, 3.0]
`;
const withValue = (text: string) => [`${VALUES}it: ${JSON.stringify(text)}\n`];

const expressions = fc.letrec<Record<"interpolation" | "argument" | "key", string>>((tie) => ({
  key: fc.constantFrom(
    ...["a", "b.c", "b.d", "b.e.1", "b.e[2].f", "b[c]", "[a]", "b.up", "b.near", ".a", "..a", "none", "small", "list"],
    ...["alias.c", "alias.near", "b.${key}", "b[${key}]", "must", "loop", "absent", "b.absent", "b.e.9"],
  ),
  argument: fc.oneof(
    { maxDepth: 3 },
    strung(["x", "1", "0", "_", ".", "e", "-", " ", "/", "null", "True", "\\,", "\\\\", "\\ ", "*", "inf"], 3),
    fc.constantFrom("'a, b'", '"q"', "'it\\'s'", "''", "'${a}'", "'\\${a}'", "'a\\\\'", "[1, b]", "[]", "'1'", "a:b"),
    tie("interpolation"),
    tie("interpolation").map((inner) => `x ${inner}`),
  ),
  interpolation: fc.oneof(
    { maxDepth: 3 },
    tie("key").map((key) => `\${${key}}`),
    tie("key").map((key) => `\${ ${key} }`),
    fc
      .tuple(fc.constantFrom("SET", "UNSET", "EMPTY", "LOOKS_LIKE"), tie("argument"))
      .map(([name, or]) => `\${oc.env:${name},${or}}`),
    fc
      .tuple(fc.constantFrom("a", "b.c", ".a", "none", "must", "absent", "b.x.y", "loop"), tie("argument"))
      .map(([key, or]) => `\${oc.select:${key}, ${or}}`),
  ),
}));

describe.skipIf(!peer("python"))("against OmegaConf", () => {
  it("types scalars alike, alone and inside a string", () => {
    const known =
      "yes No on OFF y n ~ null NULL nULL 010 08 0x1F 0b11 0o7 1_000 1e-3 1E3 1.e3 .5 -.5 +.5 1. 1:30 1:30.5 .inf -.INF .nan 2023-01-02 1e16 1e15 0.0001 0.00001 -0.0 123456789012345678901 1.10 '010' !!str_1 !!float_1";
    const generated = sample(strung(["0", "1", "7", "9", "10", "_", ".", "e", "E", "+", "-", ":3", "x", "b"], 5));
    const scalars = [...known.split(" ").map((text) => text.replace(/(?<=!!\w+)_/, " ")), ...generated];
    expectAgreement(
      scalars.filter((text) => !/^[-+]?0[bx]_+$/.test(text)).map((text) => [`v: ${text}\nit: ["\${v}", "=\${v}"]`]),
    );
  });

  it("interpolates alike", () => {
    const known = [
      ...[
        "${b}",
        "${alias}",
        "${b.e}",
        "${oc.env:UNSET}",
        "${oc.env:NUMBER}",
        "${oc.select:absent}",
        "${oc.env:SET,a,b}",
      ],
      ...[
        "${oc.decode:${oc.env:NUMBER}}",
        "${oc.decode:'[1, a]'}",
        "${oc.decode:null}",
        "${oc.select:absent,{x: 1, y: [2]}}",
      ],
      ...[
        "${}",
        "${a",
        "${a b}",
        "${a.}",
        "${nothing:1}",
        "${oc.env:UNSET,}",
        "${oc.env:UNSET,a=b}",
        "${it}",
        "$a",
        "a\\b",
      ],
    ];
    const between = fc.constantFrom("", "", "/", "\\", "\\\\", "\\\\\\", "$", "}", "'", " é ");
    const generated = fc.array(fc.tuple(between, expressions.interpolation), { minLength: 1, maxLength: 2 });
    expectAgreement([...known, ...sample(generated).map((parts) => parts.flat().join(""))].map(withValue));
  });

  it("merges alike", () => {
    const leaf = fc.constantFrom(1, "x", null, "???");
    const optional = (record) => fc.record(record, { requiredKeys: [] });
    const inner = fc.oneof(leaf, optional({ p: leaf, q: fc.oneof(leaf, fc.array(fc.nat(3), { maxLength: 2 })) }));
    const layers = fc.array(optional({ a: inner, b: inner }), { minLength: 2, maxLength: 3 });
    expectAgreement([
      ["base: {p: 1}\nit: ${base}", "it: {q: 2}"],
      ["x: &x {p: 1, q: 1}\ny: &y {q: 2, r: 2}\nit: {<<: [*x, *y], r: 3}"],
      ["it: 1\nit: 2"],
      ...sample(layers).map((list) => list.map((layer) => JSON.stringify({ it: layer }))),
    ]);
  });
});

it("gives any string a value or an InputError", () => {
  const pieces = [
    "${",
    "}",
    "${oc.env:",
    "${oc.select:",
    "${oc.decode:",
    "${load_line:",
    "${config_path:",
    "${self_name:",
  ];
  const signs = [
    ..."{}[].,:'\"\\$ \t\n\0é1",
    "a",
    "b",
    "it",
    "list",
    "alias",
    "must",
    "???",
    "SET",
    "__proto__",
    "\ud800",
  ];
  const outcomes = fc
    .sample(strung([...pieces, "${", "}", "}", ...signs], 10), { seed: 7, numRuns: RUNS * 5 })
    .map((text) => ours(withValue(text)));
  expect(outcomes).toContain("refused");
  expect(outcomes.filter((outcome) => outcome !== "refused").length).toBeGreaterThan(RUNS / 2);
});
