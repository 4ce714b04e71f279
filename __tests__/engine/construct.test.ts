import { join } from "node:path";
import { expect, it } from "vitest";
import { optionsFor } from "../../src/engine/construct.js";
import { folderWith } from "../support/files.js";

it("makes token_list a path only for a class that has it as one", () => {
  const root = folderWith();
  const entry = { key: "M", name: "M", stem: "m", origin: "", inputs: {}, options: { token_list: "a,b" } };
  const custom = { module: join(root, "m.ts"), exportName: "M" };
  expect(optionsFor({ ...entry, target: custom }, root)).toEqual({ token_list: "a,b" });
  expect(optionsFor({ ...entry, target: { builtIn: "UA" } }, root)).toEqual({ token_list: join(root, "a,b") });
});
