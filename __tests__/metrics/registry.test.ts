import { expect, it } from "vitest";
import { BUILT_INS, builtInWithId } from "../../src/metrics/registry.js";
import { TEMPLATE_METRICS } from "../../src/metrics/templates.js";

/** A value for each option that has no default. No constructor opens a file. */
const REQUIRED = {
  bpemodel: "a.model",
  token_list: "tokens",
  nlsyms: ["<a>"],
  command: ["true"],
  outputs: ["x"],
  speaker_change_symbol: "????",
};

const requiredBy = (options: readonly string[]) =>
  Object.fromEntries(Object.entries(REQUIRED).filter(([name]) => options.includes(name)));

it.for(BUILT_INS)("$id has the options and the inputs that its entry lists", async (entry) => {
  const Metric: any = await entry.load();
  const given = requiredBy(entry.options);
  const listed = entry.options.length > 0 ? `Its options are ${entry.options.join(", ")}.` : "It has none.";
  expect(() => new Metric({ ...given, unheard_of: 1 })).toThrow(listed);
  const required = new Metric(given).inputs.filter(({ optional }) => !optional);
  expect(required.map(({ name }) => name)).toEqual(entry.inputs);
  expect(entry.options).toEqual(expect.arrayContaining([...(entry.fileOptions ?? [])]));
});

it("gives no two metrics the same id, class path, flag or summary", () => {
  const targets = BUILT_INS.flatMap(({ id, key, spellings = [], olderKeys = [] }) => [
    id,
    key,
    ...spellings,
    ...olderKeys,
  ]);
  for (const names of [targets, BUILT_INS.flatMap(({ flag }) => flag ?? []), BUILT_INS.map(({ summary }) => summary)])
    expect(names).toEqual([...new Set(names)]);
});

it("binds exactly a metric's inputs, in each template and each older form", () => {
  for (const { id, inputs, dataFiles = {} } of Object.values(TEMPLATE_METRICS).flat()) {
    const options = expect.arrayContaining(Object.keys(dataFiles));
    expect(builtInWithId(id)).toMatchObject({ inputs: Object.keys(inputs), options });
  }
  for (const { inputs, options, olderForm, flagOptions } of BUILT_INS) {
    if (olderForm) expect(Object.keys(olderForm.inputs)).toEqual(inputs);
    expect(options).toEqual(expect.arrayContaining(Object.keys({ ...olderForm?.options, ...flagOptions })));
  }
});
