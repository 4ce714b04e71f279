import { artifactFile } from "../side-files.js";

export const distributionFile = (stem: string): string => artifactFile(stem, "eer", "score_distribution");
