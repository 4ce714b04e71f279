import { artifactFile } from "../side-files.js";

export const lidFiles = (stem: string): string[] =>
  ["lid_per_language.json", "lid_error_counts.json", "lid_errors"].map((name) =>
    artifactFile(stem, "classification_report", name),
  );

export const intentFile = (stem: string): string => artifactFile(stem, "intent_accuracy", "intent_errors");
