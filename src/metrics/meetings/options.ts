import * as z from "zod/mini";
import { InputError } from "../../support/errors.js";
import { type Cleaner, type CleanType, loadCleaner } from "../../text/cleaners/index.js";
import { contractError } from "../errors.js";
import { readOptions } from "../options.js";
import { whyOptionIsLeftOut } from "./left-out.js";

export interface CleanerOptions {
  clean_types?: CleanType | readonly CleanType[] | null;
}

export function collarOption(fallback: number): z.ZodMiniType<number> {
  const rule = "must be the seconds on each side, from 0 to 1000000.";
  return z._default(z.number(rule).check(z.gte(0, rule), z.lte(1e6, rule)), fallback);
}

/** A metric's options with their defaults filled in. */
export function settingsFrom<Shape extends z.core.$ZodShape>(
  owner: string,
  shape: Shape,
  options: object | undefined,
): z.output<z.ZodMiniObject<Shape>> {
  for (const name of Object.keys(options ?? {})) {
    const reason = whyOptionIsLeftOut(name);
    if (reason) throw new InputError(`${owner} has no option "${name}". ${reason}`);
  }
  return readOptions(owner, shape, "clean_types" in shape ? { clean_types: [], ...options } : options);
}

export const notPrepared = (owner: string): Error =>
  contractError(`${owner} has something to load: await its prepare() before update().`);

/** A metric's cleaners, which `prepare` loads. */
export class Cleaning {
  private cleaner: Cleaner | undefined;

  constructor(
    private readonly owner: string,
    private readonly names: readonly CleanType[],
  ) {}

  get isNone(): boolean {
    return this.names.length === 0;
  }

  async load(): Promise<void> {
    this.cleaner ??= await loadCleaner(this.names);
  }

  apply(text: string): string {
    if (this.isNone) return text;
    if (!this.cleaner) throw notPrepared(this.owner);
    return this.cleaner(text);
  }
}
