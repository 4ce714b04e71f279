import { expect, it } from "vitest";
import { casesIn, runCase } from "../support/cases.js";
import { valuesOf } from "../support/scoring.js";

const CASES = casesIn("file-cases.jsonl");

/** A refusal must be for the case's own reason. */
const REASONS: Record<string, string> = { "icefall recogs, split in two": "a list" };

it("has all the cases", () => expect(CASES).toHaveLength(34));

it.for(CASES)("$name", ({ name, expect: values, ...given }) => {
  const { printed, stdout } = runCase(values ? { ...given, args: [...given.args, "--json"] } : given);
  if (values) expect(valuesOf(JSON.parse(stdout))).toMatchObject(values);
  else expect(printed).toContain(REASONS[name] ?? given.says[0]);
});
