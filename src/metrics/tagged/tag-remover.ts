import * as z from "zod/mini";
import { readLines } from "../../inputs/lines.js";
import { InputError } from "../../support/errors.js";
import { type CleanerName, loadCleaner } from "../../text/cleaners/index.js";
import { TextColumn } from "../../text/column.js";
import { collapseSpaces, strip } from "../../text/whitespace.js";
import { contractError } from "../errors.js";
import type { ByteBatch } from "../metric.js";
import { CLEANERS_OPTION, readOptions, switchOption } from "../options.js";

export interface TagOptions {
  /** The tags, or the path of a file that has them with whitespace between. */
  nlsyms?: string | readonly string[] | null;
  remove_tags?: boolean | null;
  ref_cleaner?: CleanerName | readonly CleanerName[] | null;
  hyp_cleaner?: CleanerName | readonly CleanerName[] | null;
}

const NLSYMS =
  "must list the tags, or be the path of a file of them. A Python function is not run: write what it returns to a file.";

const OPTIONS = {
  nlsyms: z.optional(z.union([z.string(), z.array(z.string())], NLSYMS)),
  remove_tags: switchOption(true),
  ref_cleaner: CLEANERS_OPTION,
  hyp_cleaner: CLEANERS_OPTION,
};

/** Where one tag starts another, the longer is taken. */
function patternOf(tags: readonly string[]): RegExp {
  const literals = tags
    .toSorted((a, b) => b.length - a.length)
    .map((tag) => tag.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(literals.join("|"), "g");
}

/** What ESPnet's speech-to-text error rates do to each side before it is scored: take the tags out, then clean it. */
export class TagRemover {
  readonly settings: z.output<z.ZodMiniObject<typeof OPTIONS>>;
  /** The options that are the error rate's own. */
  readonly others: object;
  #rewrite: ((side: "ref" | "hyp", column: TextColumn) => TextColumn) | undefined;

  constructor(
    private readonly owner: string,
    rateOptions: readonly string[],
    options: object | undefined,
    isSubclass: boolean,
  ) {
    const passedOn = rateOptions.map((name) => [name, z.optional(z.unknown())]);
    const shape = { ...(Object.fromEntries(passedOn) as object), ...OPTIONS };
    const { nlsyms, remove_tags, ref_cleaner, hyp_cleaner, ...others } = readOptions(owner, shape, options, isSubclass);
    if (remove_tags && !nlsyms?.length) throw this.#noTags("nlsyms names no tags");
    this.settings = { nlsyms: remove_tags ? nlsyms : undefined, remove_tags, ref_cleaner, hyp_cleaner };
    this.others = others;
  }

  #noTags(problem: string): InputError {
    return new InputError(`${this.owner}: ${problem}. List them, as in [<eng>, <asr>], or set remove_tags: false.`);
  }

  #pattern(): RegExp | undefined {
    const { nlsyms } = this.settings;
    if (nlsyms === undefined) return undefined;
    const isFile = typeof nlsyms === "string";
    const tags = (isFile ? readLines(nlsyms).flatMap((line) => collapseSpaces(line).split(" ")) : nlsyms).filter(
      Boolean,
    );
    if (tags.length === 0) throw this.#noTags(`${isFile ? nlsyms : "nlsyms"} holds no tags`);
    return patternOf(tags);
  }

  async prepare(): Promise<void> {
    if (this.#rewrite) return;
    const pattern = this.#pattern();
    const untag = (text: string): string => (pattern ? strip(collapseSpaces(text.replace(pattern, " "))) : text);
    const clean = {
      ref: await loadCleaner(this.settings.ref_cleaner),
      hyp: await loadCleaner(this.settings.hyp_cleaner),
    };
    const key = JSON.stringify(this.settings);
    this.#rewrite = (side, column) =>
      column.derive(side + key, () => TextColumn.keeping(column.strings().map((text) => clean[side](untag(text)))));
  }

  apply(batch: ByteBatch): ByteBatch {
    const rewrite = this.#rewrite;
    if (!rewrite) throw contractError(`${this.owner} has its tags to load: await its prepare() before update().`);
    return { ...batch, ref: rewrite("ref", batch.ref as TextColumn), hyp: rewrite("hyp", batch.hyp as TextColumn) };
  }
}
