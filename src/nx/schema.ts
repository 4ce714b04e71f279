import { describeOptions, flagOf, measureOptions, type OptionInfo } from "../plan/options.js";

function propertyOf({ name, type, choices, description }: OptionInfo): object {
  const values = choices && { enum: choices };
  const espnetSpelling = flagOf(name).slice(2);
  return {
    ...(type === "list" ? { type: "array", items: { type: "string", ...values } } : { type, ...values }),
    // Nx reads a short commit such as 1234567 as a number.
    ...(name === "revision" && { type: ["string", "number"] }),
    description,
    ...(espnetSpelling !== name && { aliases: [espnetSpelling] }),
  };
}

/** The content of executors/measure/schema.json. */
export function executorSchema(): object {
  return {
    $schema: "https://json-schema.org/schema",
    version: 2,
    title: "Measure",
    description: "Score a recipe's hypotheses and check its gates. Paths start at the project's root.",
    type: "object",
    properties: {
      ...Object.fromEntries(describeOptions(measureOptions).map((option) => [option.name, propertyOf(option)])),
      reads: {
        type: "array",
        items: { type: "string" },
        description:
          "All other files and folders that Command and custom metrics read. Setting it, even to [], lets their results be cached",
      },
    },
    additionalProperties: false,
  };
}
