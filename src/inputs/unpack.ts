import { createReadStream, createWriteStream, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { InputError } from "../support/errors.js";
import { onFile } from "../support/file-errors.js";

const MAX_COPY_BYTES = 4 * 2 ** 30;
const CHUNK_BYTES = 1 << 20;

/** Writes the plain bytes of gzip or a pipe to `copy`, where they can be read more than once. No path is standard input. */
export async function unpack(
  path: string | undefined,
  isPacked: boolean,
  copy: string,
  shownAs: string,
): Promise<void> {
  async function* limited(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let size = 0;
    for await (const chunk of chunks) {
      size += chunk.length;
      if (size > MAX_COPY_BYTES)
        throw new InputError(`${shownAs} holds more than the limit of 4 GiB. Pass a plain file.`);
      yield chunk;
    }
  }
  onFile("write", copy, () => mkdirSync(dirname(copy), { recursive: true }));
  const input = path === undefined ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
  const output = createWriteStream(copy, { mode: 0o600 });
  try {
    await (isPacked
      ? pipeline(input, createGunzip({ chunkSize: CHUNK_BYTES }), limited, output)
      : pipeline(input, limited, output));
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code?.startsWith("Z_")) {
      throw new InputError(`${shownAs} is not gzip, or is cut short. Write it again, or take .gz from its name.`);
    }
    onFile(syscall === "write" ? "write" : "read", syscall === "write" ? copy : shownAs, () => {
      throw error;
    });
  }
}
