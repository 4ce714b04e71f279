import { renameSync } from "node:fs";
import { expect, it, onTestFinished, vi } from "vitest";
import { renameOver } from "../../src/support/file-errors.js";

vi.mock("node:fs", () => ({ renameSync: vi.fn() }));

it.each([
  ["win32", "EPERM", 3],
  ["win32", "EBUSY", 3],
  ["win32", "ENOENT", 1],
  ["linux", "EPERM", 1],
])("on %s, tries a rename that twice fails with %s %i times", (platform, code, tries) => {
  const spy = vi.spyOn(process, "platform", "get").mockReturnValue(platform as NodeJS.Platform);
  onTestFinished(() => spy.mockRestore());
  const fail = () => {
    throw Object.assign(new Error(code), { code });
  };
  vi.mocked(renameSync).mockReset().mockImplementationOnce(fail).mockImplementationOnce(fail);
  if (tries === 1) expect(() => renameOver("a", "b")).toThrow(code);
  else renameOver("a", "b");
  expect(renameSync).toHaveBeenCalledTimes(tries);
});
