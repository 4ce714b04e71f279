import type { Setting } from "../omegaconf/setting.js";
import { asNumber, flagPolicy, type PolicyOptions } from "./flag-policy.js";
import { type Gate, gateSchema } from "./gates.js";
import { transcriptsSchema } from "./metrics-schema.js";
import type { Policy } from "./plan.js";
import type { Recipe } from "./recipe.js";
import { validated } from "./validate.js";

export type { PolicyOptions };

function gateOf(entry: Setting): Gate {
  const fields = [...entry.entries()].map(([key, setting]) => {
    if (key !== "test_sets") return [key, asNumber(setting.json())];
    return [key, (setting.is("list") ? setting.items() : [setting]).map((name) => name.text())];
  });
  return validated(gateSchema, entry, Object.fromEntries(fields));
}

/** The flags' gates are added to the config's; their other options replace its keys. */
export function planPolicy(options: PolicyOptions, recipe: Recipe): Policy {
  const transcripts = (): Policy["transcripts"] => {
    const setting = recipe.own("transcripts");
    return setting ? validated(transcriptsSchema, setting) : "auto";
  };
  const flagged = flagPolicy(options);
  return {
    ...flagged,
    gates: [...(recipe.own("gates")?.items() ?? []).map(gateOf), ...flagged.gates],
    baseline: flagged.baseline ?? recipe.own("baseline")?.path(),
    transcripts: options.transcripts ?? transcripts(),
  };
}
