import { extname, join } from "node:path";
import { filesUnder } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { TextColumn } from "../text/column.js";
import { endingOf, type Format, formatByEnding, formatNamed, isGzip } from "./formats.js";
import { BATCH_BYTES } from "./lines.js";
import type { InputFile, Reader, Table, TableRequest, TableRows } from "./table.js";

const TEXT_ENDINGS = [".txt", ".lab", ""];
/** What lies beside transcripts and is surely none. */
const NO_TRANSCRIPT =
  /\.(?:wav|flac|mp3|mp4|m4a|aac|ogg|opus|sph|webm|mkv|mov|wma|aiff?|pcm)$|(?:^|\/)(?:thumbs\.db|desktop\.ini|utt2spk)$/i;

/** The files of a folder that may be transcripts, from there. */
export const transcriptsIn = (folder: string): string[] =>
  filesUnder(folder).filter((name) => !NO_TRANSCRIPT.test(name));

const formatOf = (name: string): Format | undefined =>
  TEXT_ENDINGS.includes(endingOf(name)) ? formatNamed("text") : formatByEnding(name);

interface Member {
  name: string;
  wholeText: NonNullable<Reader["wholeText"]>;
}

/** By id: a file's name without its ending, in one Unicode form since macOS writes another. */
async function membersOf({ path, shownAs, memberFormat }: TableRequest): Promise<Map<string, Member>> {
  const all = transcriptsIn(path);
  const chosen = all.filter((name) => formatOf(name)?.name === memberFormat);
  const names = memberFormat !== undefined && chosen.length > 0 ? chosen : all;
  const readers = new Map<Format | undefined, Reader | undefined>();
  const members = new Map<string, Member>();
  const remedy = "Move it, or choose the files to read with --input_format text, srt, vtt or json.";
  for (const name of names) {
    const format = formatOf(name) ?? (memberFormat === undefined ? undefined : formatNamed(memberFormat));
    if (!readers.has(format)) readers.set(format, await format?.load());
    const wholeText = isGzip(name) ? undefined : readers.get(format)?.wholeText;
    if (!wholeText) throw new InputError(`${shownAs}/${name} is in no format that holds one transcript. ${remedy}`);
    const id = name.slice(0, name.length - extname(name).length).normalize();
    if (/[\r\n]/.test(id)) throw new InputError(`${shownAs} has a file with a line break in its name. Rename it.`);
    const other = members.get(id);
    if (other) throw new InputError(`${shownAs}/${name} could be meant as well as ${other.name}. ${remedy}`);
    members.set(id, { name, wholeText });
  }
  return members;
}

/** Reads each file of a folder as one row. */
export async function open(request: TableRequest): Promise<Table> {
  const { path, shownAs } = request;
  const members = [...(await membersOf(request))];
  let taken = 0;
  const file = {
    shownAs,
    bytesRead: 0,
    rowName: "file",
    refusal: (line: number, reason: string) => new InputError(`${shownAs}/${members[line - 1][1].name}: ${reason}`),
    close(): void {},
  } satisfies InputFile;
  const read = (most: number): TableRows => {
    const [first, texts] = [taken, [] as string[]];
    for (const limit = file.bytesRead + BATCH_BYTES; taken < members.length && file.bytesRead < limit; ) {
      if (texts.length === most) break;
      const [, { name, wholeText }] = members[taken++];
      const text = wholeText({ ...request, path: join(path, name), shownAs: `${shownAs}/${name}` });
      texts.push(text);
      file.bytesRead += text.length;
    }
    const ids = TextColumn.from(members.slice(first, taken).map(([id]) => id));
    return { ids, columns: [TextColumn.from(texts)], lines: Int32Array.from(texts, (_, at) => first + at + 1) };
  };
  return { file, read };
}
