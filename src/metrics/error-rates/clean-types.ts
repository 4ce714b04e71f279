import { resolve } from "node:path";
import * as z from "zod/mini";
import { didYouMean } from "../../support/nearest.js";
import { CLEANER_NAMES, type CleanType, isCleanerName, isRulesFile } from "../../text/cleaners/index.js";

/** In stored settings, from which `merge` builds a metric, a rules file stands as its digest. */
const isDigest = (text: string): boolean => /^sha256:[\da-f]{32}$/.test(text);

const isCleanType = (type: unknown): boolean =>
  typeof type === "string" && (isCleanerName(type) || isRulesFile(type) || isDigest(type));

const error = ({ input }: { input?: unknown }): string =>
  `takes ${CLEANER_NAMES.join(", ")} or the path of a .yaml file of rules, not ${JSON.stringify(input)}.${didYouMean(String(input), CLEANER_NAMES)}`;

/** An absolute path in a metric's settings is signed by the file's content. */
const located = (type: unknown): unknown => (typeof type === "string" && isRulesFile(type) ? resolve(type) : type);

/** The option `clean_types`, as a list. */
export const cleanTypesSchema = z.pipe(
  z.transform((types: unknown) => [types ?? []].flat().map(located)),
  z.array(z.custom<CleanType>(isCleanType, { error })),
);
