import { METRICS_FILE, PAGE_FILE, REPORT_FILE, STATE_FILE, TEXT_STATE_FILE } from "./layout.js";

const OUTPUT_FILES = [METRICS_FILE, REPORT_FILE, PAGE_FILE, STATE_FILE, TEXT_STATE_FILE];
const LONGEST = 200;

/** Why a name cannot be part of a file's name, if it cannot. */
export function fileNameProblem(name: string): string | undefined {
  if (/[/\\\p{Cc}]/u.test(name)) return "it holds a slash or a control character";
  if (/^[. ]*$/.test(name)) return "it is empty or only dots";
  return Buffer.byteLength(name) > LONGEST ? `it is longer than ${LONGEST} bytes` : undefined;
}

/** A test set's folder lies beside the files of the run. */
export function testSetProblem(name: string): string | undefined {
  return OUTPUT_FILES.includes(name.toLowerCase()) ? "a file of the results has that name" : fileNameProblem(name);
}

const COLUMN = "dataset:";

/** The column of a `dataset:<column>` binding. */
export const columnOf = (binding: string): string | undefined =>
  binding.startsWith(COLUMN) ? binding.slice(COLUMN.length) : undefined;

/** A binding may name a file in a subfolder of the test set's, but none outside it. */
export function bindingProblem(binding: string): string | undefined {
  return (columnOf(binding) ?? binding).split("/").map(fileNameProblem).find(Boolean);
}
