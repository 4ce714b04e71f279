import { InputError } from "../../support/errors.js";
import { pathLabel } from "../../support/paths.js";
import { columnsError, HYP_COLUMNS, missingColumn, presentIn, REF_COLUMNS, TEXT_COLUMNS } from "../column-names.js";
import type { Source } from "../source.js";
import type { GivenFiles } from "./files.js";
import { type Layout, layoutsOf } from "./layout.js";

export type Side = "ref" | "hyp";

/** An input of a metric, to be read from the given files. */
export interface Need {
  binding: string;
  input: string;
  kind: string;
  side: Side;
  /** Whether it is its metric's first on that side. Only that one can be a whole file; the others are columns. */
  isFirst: boolean;
  /** Where its binding names a column. */
  column: string | undefined;
}

const NOUNS = { ref: "references", hyp: "hypotheses" };

/** `text` and the like are the references of a table that has both sides, and the hypotheses of one that has no others. */
function usualColumn(side: Side, { head, shownAs }: Layout, hasBothSides: boolean): string {
  const names = head?.names ?? [];
  const choices =
    side === "ref" ? [[...REF_COLUMNS, ...TEXT_COLUMNS]] : [HYP_COLUMNS, hasBothSides ? [] : TEXT_COLUMNS];
  const found = choices.map((choice) => presentIn(names, choice)).find(({ length }) => length > 0) ?? [];
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    throw new InputError(
      `${shownAs}: the columns ${found.join(" and ")} could each be the ${NOUNS[side]}. Choose one with --${side}_column.`,
    );
  }
  const problem = `${shownAs}: no column has a usual name for the ${NOUNS[side]}.`;
  throw columnsError(problem, names, `Choose one with --${side}_column.`);
}

class Binder {
  constructor(
    private readonly files: GivenFiles,
    private readonly layouts: Record<Side, Layout>,
    private readonly needs: readonly Need[],
  ) {}

  flagged(side: Side): string | undefined {
    return side === "ref" ? this.files.refColumn : this.files.hyp.column;
  }

  /** A side's flag is for the inputs named after it or, with none, for each metric's first. */
  private takesFlag({ input, side, isFirst }: Need): boolean {
    return this.needs.some((need) => need.input === side) ? input === side : isFirst;
  }

  sourceFor(need: Need): Source {
    const { input, kind, side, isFirst } = need;
    const [own, other] = [this.layouts[side], this.layouts[side === "ref" ? "hyp" : "ref"]];
    if (isFirst && !own.head) return { ...own.source, kind };
    const has = (column: string) => (layout: Layout) => presentIn(layout.head?.names ?? [], [column]).length > 0;
    const named = need.column ?? (this.takesFlag(need) ? this.flagged(side) : undefined);
    const isUsual = isFirst && (input === side || (kind === "text" && !has(input)(own)));
    const column = named ?? (isUsual ? usualColumn(side, own, own === other) : input);
    const layout = (isFirst ? [own] : [own, other]).find(has(column));
    if (layout) return { ...layout.source, column, kind };
    const table = [own, other].find(({ head }) => head);
    if (table?.head) throw missingColumn(column, table.head.names, table.shownAs);
    throw new InputError(`The input "${input}" needs a column of its own. Pass a table that has one of that name.`);
  }
}

function labelOf(layouts: Record<Side, Layout>, read: [Need, Source][], root: string): string {
  const [hyp, ref] = (["hyp", "ref"] as const).map((side) => {
    const { source, title } = layouts[side];
    const columns = [...new Set(read.flatMap(([need, { column }]) => (need.side === side && column) || []))];
    return { file: pathLabel(root, source.path), how: columns.length > 0 ? `column ${columns.join(" and ")}` : title };
  });
  if (layouts.ref === layouts.hyp) return `${hyp.file}, ${hyp.how} against ${ref.how}`;
  const ids = [...new Set([layouts.ref, layouts.hyp].flatMap(({ source }) => source.idColumn ?? []))];
  const hasTable = layouts.ref.head ?? layouts.hyp.head;
  const pairing = ids.length > 0 ? `, joined on ${ids.join(" and ")}` : hasTable ? ", paired in order" : "";
  const how = hyp.how === ref.how ? `read as ${hyp.how}` : `read as ${hyp.how} and as ${ref.how}`;
  return `${hyp.file} against ${ref.file}, ${how}${pairing}`;
}

/** Looks at the files, and finds the source behind each binding. The label says how they are read. */
export async function sourcesFrom(
  files: GivenFiles,
  needs: readonly Need[],
  root: string,
): Promise<{ sources: Map<string, Source>; label: string }> {
  const flagged = [files.refColumn, files.hyp.column, files.idColumn].flatMap((column) => column ?? []);
  const wanted = needs.flatMap(({ column, input }) => column ?? input);
  const [ref, hyp = ref] = await layoutsOf(files, [...flagged, ...wanted], root);
  const layouts = { ref, hyp };
  const binder = new Binder(files, layouts, needs);
  const read = needs.map((need): [Need, Source] => [need, binder.sourceFor(need)]);
  for (const side of ["ref", "hyp"] as const) {
    const column = binder.flagged(side);
    if (column === undefined || read.some(([need, source]) => need.side === side && source.column === column)) continue;
    const cause = layouts[side].head ? "the metrics config names the columns" : `${layouts[side].shownAs} is no table`;
    throw new InputError(`--${side}_column would have no effect: ${cause}. Drop the flag.`);
  }
  const sources = new Map<string, Source>();
  for (const [{ binding }, source] of read) {
    const other = sources.get(binding) ?? source;
    if (other.path !== source.path || other.column !== source.column) {
      throw new InputError(
        `"${binding}" is bound to inputs that are read from different places. Give each its own name.`,
      );
    }
    sources.set(binding, source);
  }
  return { sources, label: labelOf(layouts, read, root) };
}
