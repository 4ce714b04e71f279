import { createWriteStream, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { fromBufferPromise } from "yauzl";

/** The most bytes that a file of this name may have. Undefined for one that stays in the archive. */
export type FileLimits = (name: string) => number | undefined;

const MAX_ENTRIES = 20_000;
const MAX_UNPACKED_BYTES = 2 * 2 ** 30;

/**
 * Writes the wanted entries as plain files.
 * yauzl refuses a path that leaves the folder, and an entry that outgrows its stated size.
 */
export async function unpack(archive: Buffer, folder: string, limitOf: FileLimits): Promise<void> {
  const zip = await fromBufferPromise(archive);
  if (zip.entryCount > MAX_ENTRIES) throw new Error(`it has more than ${MAX_ENTRIES} files`);
  let room = MAX_UNPACKED_BYTES;
  for await (const entry of zip.eachEntry()) {
    const limit = limitOf(entry.fileName);
    if (limit === undefined) continue;
    if (entry.uncompressedSize > Math.min(limit, room)) throw new Error("a file in it is larger than the limit");
    room -= entry.uncompressedSize;
    const path = join(folder, entry.fileName);
    mkdirSync(dirname(path), { recursive: true });
    await pipeline(await zip.openReadStreamPromise(entry), createWriteStream(path, { flags: "wx" }));
  }
}
