import { expect, it } from "vitest";
import { score } from "../../src/index.js";
import { folderWith } from "../support/files.js";

const scored = (table: string) => score("all.csv", { cwd: folderWith({ "all.csv": table }), env: {} });

it.each(["id", "clip"])("refuses a row of totals under %s", async (first) => {
  await expect(scored(`${first},ref,hyp,time\nu1,a,b,2\nTotal,,,2\n`)).rejects.toThrow("all.csv:3: this looks like");
});

it("scores the word total", async () => {
  expect((await scored("ref,hyp\na,a\ntotal,\n")).results[0].value).toBe(50);
});
