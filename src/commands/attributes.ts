import type { Columns } from "../inputs/attribute-sources.js";
import { columnsOf, namesText, openMetadata, readAttribute } from "../inputs/attribute-sources.js";
import { columnsError, presentIn } from "../inputs/column-names.js";
import type { Source } from "../inputs/source.js";
import type { Utterances } from "../inputs/utterances.js";
import { attributeFile } from "../inputs/utterances.js";
import { attributeFiles, attributeFolders } from "../plan/attributes.js";
import type { Plan, Policy } from "../plan/plan.js";
import type { Run } from "../run/run.js";
import { isFile, pathFrom } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { shownPath } from "../support/paths.js";

/** Where a test set's attributes may be, besides `--metadata`. */
export interface Places {
  testSet: string;
  /** Those that its rows have already. */
  known: readonly string[];
  folders: readonly string[];
  /** Its files. Those that are tables may have further columns. */
  sources: readonly Source[];
}

/** For each test set, the source of each attribute that it has yet to get. */
export type Located = Map<string, Map<string, Source>>;

export const placesInPlan = (plan: Plan): Places[] =>
  plan.testSets.map((testSet) => ({
    testSet: testSet.name,
    known: [...testSet.attributes.keys()],
    folders: attributeFolders(plan, testSet),
    sources: [
      ...testSet.sources.values(),
      ...(testSet.manifest ? [{ format: "manifest", path: testSet.manifest }] : []),
    ],
  }));

function sourceOf(name: string, metadata: Columns | undefined, tables: Columns[], places: Places): Source | undefined {
  const columnIn = (table: Columns | undefined): Source | undefined =>
    table && presentIn(table.names, [name]).length > 0 ? { ...table.source, column: name } : undefined;
  if (columnIn(metadata) || places.known.includes(name)) return columnIn(metadata);
  const path = attributeFiles(places.folders, name).find(isFile);
  return path === undefined ? tables.map(columnIn).find(Boolean) : { format: "scp", path };
}

function unknownAttribute(name: string, tables: Columns[]): InputError {
  const problem = `--by ${name}: there is no such column, and no ${attributeFile(name)} beside the transcripts.`;
  const remedy = "Name another, or pass a table that has it as --metadata.";
  const names = [...new Set(tables.flatMap((table) => table.names))];
  return names.length > 0 ? columnsError(problem, names, remedy, name) : new InputError(`${problem} ${remedy}`);
}

/** Looks at headers and folders only, so that a wrong name is refused before anything is scored. */
export async function locateAttributes(
  names: readonly string[],
  { by = [], metadata: typed }: Policy,
  allPlaces: readonly Places[],
  root: string,
): Promise<Located> {
  const metadata = typed === undefined ? undefined : await openMetadata(pathFrom(root, typed), names, root);
  const located: Located = new Map();
  const seen = metadata ? [metadata] : [];
  for (const places of allPlaces) {
    const text = names.find((name) => namesText(name) || places.sources.some(({ column }) => column === name));
    if (text !== undefined)
      throw new InputError(`"${text}" is what is scored, so it cannot name slices. Name an attribute.`);
    const tables: Columns[] = [];
    for (const source of places.sources) tables.push(...[(await columnsOf(source, names, root)) ?? []].flat());
    seen.push(...tables);
    const found = names.map((name) => [name, sourceOf(name, metadata, tables, places)] as const);
    located.set(places.testSet, new Map(found.flatMap(([name, source]) => (source ? [[name, source]] : []))));
  }
  const isThere = (name: string): boolean =>
    allPlaces.some(({ testSet, known }) => known.includes(name) || located.get(testSet)?.has(name));
  const unknown = by.find((name) => names.includes(name) && !isThere(name));
  if (unknown !== undefined) throw unknownAttribute(unknown, seen);
  if (metadata && presentIn(metadata.names, names).length === 0) {
    const problem = `${shownPath(root, metadata.source.path)}: neither --by nor a gate's per names a column of it.`;
    throw columnsError(problem, metadata.names, "Name one, or drop --metadata.");
  }
  return located;
}

/** The same run, whose rows have the located attributes too. */
export async function withAttributes(run: Run, located: Located, root: string): Promise<Run> {
  const extended = new Map<Utterances, Utterances>();
  const unmatched = new Map([...located.values()].flatMap((sources) => [...sources]));
  for (const { testSet, rows } of run.metrics.flatMap(({ measurements }) => measurements)) {
    if (!rows || extended.has(rows.utterances)) continue;
    const { ids } = rows.utterances;
    const attributes = new Map(rows.utterances.attributes);
    for (const [name, source] of located.get(testSet) ?? []) {
      const attribute = await readAttribute(name, source, ids, root);
      if (attribute) attributes.set(name, attribute);
      if (attribute) unmatched.delete(name);
    }
    extended.set(rows.utterances, { ids, attributes });
  }
  for (const [name, { path, idColumn }] of unmatched) {
    const where = idColumn ? ` in its column ${idColumn}` : "";
    throw new InputError(
      `${shownPath(root, path)} has none of the utterances' ids${where}, so it gives no ${name}. Use the same ids in both${idColumn ? ", in a column called id" : ""}.`,
    );
  }
  const metrics = run.metrics.map((metric) => ({
    ...metric,
    measurements: metric.measurements.map(({ rows, ...measurement }) => ({
      ...measurement,
      rows: rows && { ...rows, utterances: extended.get(rows.utterances) ?? rows.utterances },
    })),
  }));
  return { ...run, metrics };
}

/** A commit's run with the attributes that it had then, so that an edit to them shows. One that it lacked is new. */
export async function slicedAt(
  run: Run,
  located: Located,
  placeOf: (path: string) => string,
  root: string,
): Promise<Run> {
  let sliced = run;
  for (const [testSet, sources] of located) {
    for (const [name, source] of sources) {
      const then = new Map([[name, { ...source, path: placeOf(source.path), copy: undefined }]]);
      try {
        sliced = await withAttributes(sliced, new Map([[testSet, then]]), root);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }
  }
  return sliced;
}
