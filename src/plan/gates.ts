import * as z from "zod/mini";

const number = z.number("must be a number");
const notNegative = number.check(z.minimum(0, "must not be negative"));
const REGRESSION = 'must be 0 or more: points such as 0.1, or a share of the baseline such as "2%"';
const CONFIDENCE = "must be at least 0.5 and less than 1, such as 0.95";

const share = z.templateLiteral([z.number(), "%"]).check(z.regex(/^[^-]/, REGRESSION));

/** An optional key, with the line that editors show for it. */
export const described = <T extends z.core.$ZodType>(schema: T, description: string): z.ZodMiniOptional<T> =>
  z.optional(schema).check(z.describe(description));

const tolerance = z.union([number.check(z.minimum(0, REGRESSION)), share], REGRESSION);

const fields = z.strictObject({
  metric: z
    .string("must name an output, such as WER")
    .check(
      z.minLength(1, "is empty"),
      z.describe("An output such as WER, or <name>.<output> where two entries share it"),
    ),
  test_sets: described(
    z.array(z.string()).check(z.minLength(1, "is empty; leave it out to gate every test set")),
    "Names or globs of the test sets (default: all)",
  ),
  max: described(number, "The highest value that passes"),
  min: described(number, "The lowest value that passes"),
  max_regression: described(
    tolerance,
    "How much worse than the baseline passes: points, or a share of the baseline such as 2%",
  ),
  max_drift: described(
    tolerance,
    "How much worse than the best run since the last accepted change passes: points, or a share of that run's value",
  ),
  confidence: described(
    number.check(z.minimum(0.5, CONFIDENCE), z.lt(1, CONFIDENCE)),
    "A regression fails only if it is also significant at this level, such as 0.95",
  ),
  noise_limit: described(
    notNegative,
    "Points past max_regression at which a rise fails even if not significant (default: 1, or a fifth of the baseline if that is less)",
  ),
  min_utterances: described(
    z.int("must be a whole number").check(z.minimum(1, "must be 1 or more")),
    "The fewest utterances that a test set may have, so that a truncated run cannot pass",
  ),
  of: described(
    z.string("must name a kind of error, such as insertions"),
    "Gate one kind of error, such as insertions, deletions or substitutions",
  ),
  per: described(
    z.string("must be speaker, utterance or another attribute"),
    "Gate each speaker, utterance or other slice",
  ),
  min_tokens: described(
    z.int("must be a whole number").check(z.minimum(0, "must not be negative")),
    "With per: leave out those with fewer reference tokens",
  ),
});

/** One entry of `gates:`, or one `--max` or `--max_regression` shortcut, under the config's own keys. */
export type Gate = z.infer<typeof fields>;

/** Whether the gate needs a baseline. */
export const compares = (gate: Gate): boolean => gate.max_regression !== undefined || gate.max_drift !== undefined;

function contradiction(gate: Gate): string | undefined {
  const has = (key: keyof Gate): boolean => gate[key] !== undefined;
  const limitsValue = has("max") || has("min") || compares(gate);
  if (!limitsValue && !has("min_utterances"))
    return "has no limit. Add max, min, max_regression, max_drift or min_utterances";
  if (!limitsValue && (has("of") || has("per")))
    return "has of or per, which need max, min, max_regression or max_drift";
  if (gate.min !== undefined && gate.max !== undefined && gate.min > gate.max) return "has a min above its max";
  if (has("confidence") && !has("max_regression")) return "has confidence, which needs max_regression";
  if (has("noise_limit") && !has("confidence")) return "has noise_limit, which needs confidence";
  if (has("min_tokens") && !has("per")) return "has min_tokens, which needs per";
  if (has("per") && has("max_drift"))
    return "has per, which takes max, min or max_regression. Give max_drift a gate of its own";
  return undefined;
}

export const gateSchema = fields.check(
  z.superRefine((gate, context) => {
    const message = contradiction(gate);
    if (message) context.addIssue({ code: "custom", message, input: gate });
  }),
);
