import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { executorSchema } from "../../src/nx/schema.js";
import { measureOptions } from "../../src/plan/options.js";
import { PROJECT } from "../support/shared.js";

const schema = JSON.parse(readFileSync(join(PROJECT, "executors", "measure", "schema.json"), "utf8"));

it("keeps schema.json as the options are declared", () => {
  expect(schema).toEqual(executorSchema());
});

it("describes every option of the CLI", () => {
  for (const name of Object.keys(measureOptions.shape)) expect(schema.properties[name].description).toBeTruthy();
});
