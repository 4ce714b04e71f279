/** The values of an error rate's `scoring` option. */
export const SCORINGS = ["standard", "espnet", "sclite"] as const;
