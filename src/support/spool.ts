import { closeSync, mkdirSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { sizeOf } from "./disk.js";
import { onFile, renameOver } from "./file-errors.js";

/** A name beside `path` that no other run is using. */
export const temporaryName = (path: string): string =>
  `${path}.${process.pid}-${Math.random().toString(36).slice(2, 10)}.partial`;

/** A file that is written bit by bit under another name, and appears whole or not at all. */
export class Spool {
  private readonly temporary: string;
  private descriptor: number | undefined;

  constructor(
    readonly path: string,
    private readonly shownAs: string = path,
  ) {
    this.temporary = temporaryName(path);
  }

  write(data: Uint8Array | string): void {
    onFile("write", this.shownAs, () => {
      if (this.descriptor === undefined) {
        mkdirSync(dirname(this.path), { recursive: true });
        this.descriptor = openSync(this.temporary, "wx");
      }
      writeFileSync(this.descriptor, data);
    });
  }

  /** Appends the start of a file. */
  copy(path: string, length: number = sizeOf(path)): void {
    const source = onFile("read", path, () => openSync(path, "r"));
    const buffer = Buffer.allocUnsafe(1 << 20);
    try {
      for (let left = length, count = 1; left > 0 && count > 0; left -= count) {
        count = onFile("read", path, () => readSync(source, buffer, 0, Math.min(left, buffer.length), null));
        this.write(buffer.subarray(0, count));
      }
    } finally {
      closeSync(source);
    }
  }

  publish(path: string = this.path): void {
    this.write("");
    try {
      onFile("write", this.shownAs, () => {
        this.close();
        renameOver(this.temporary, path);
      });
    } catch (error) {
      rmSync(this.temporary, { force: true });
      throw error;
    }
  }

  discard(): void {
    if (this.descriptor === undefined) return;
    this.close();
    rmSync(this.temporary, { force: true });
  }

  private close(): void {
    const { descriptor } = this;
    this.descriptor = undefined;
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
