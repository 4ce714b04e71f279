import { createHash } from "node:crypto";
import { pathFrom } from "../support/disk.js";
import { shownPath } from "../support/paths.js";

type Named = Partial<Record<"name" | "trainingConfig" | "inferenceConfig" | "metricsConfig", string>>;

const PREFIX = "speech-measure";
const LONGEST_SLUG = 80;

/** Empty for the one recipe of a repository. A config at its usual path adds nothing, so naming it keeps the baseline. */
export function nameOf(inputs: Named, workspace: string, root: string): string {
  if (inputs.name) return inputs.name;
  const configs = (["training", "inference", "metrics"] as const).flatMap((role) => {
    const typed = inputs[`${role}Config`];
    const path = typed && shownPath(root, pathFrom(root, typed));
    return path && path !== `conf/${role}.yaml` ? [path] : [];
  });
  const folder = shownPath(workspace, root);
  return [...(folder === "." ? [] : [folder]), ...configs].join(", ");
}

export const shortDigest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 12);

/** Safe in an artifact's name and in a comment's marker. Where that loses anything, a digest keeps names apart. */
function slugOf(name: string): string {
  const slug = name
    .toLowerCase()
    .replace(/[^a-z\d_-]+/g, "-")
    .slice(0, LONGEST_SLUG);
  return slug === name ? slug : `${slug}.${shortDigest(name)}`;
}

/** The artifact's name, which also marks the comment. */
export const keyOf = (name: string): string => (name ? `${PREFIX}-${slugOf(name)}` : PREFIX);

export const shardPrefix = (key: string): string => `${key}.shard-`;
export const shardKey = (key: string, shard: string): string => shardPrefix(key) + slugOf(shard);

export function parseShard(typed: string): { name: string; of: number } {
  const slash = typed.lastIndexOf("/");
  return { name: typed.slice(0, slash).trim(), of: Number(typed.slice(slash + 1)) };
}
