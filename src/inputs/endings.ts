import { extname } from "node:path";

export const isGzip = (path: string): boolean => /\.gz$/i.test(path);

/** In lower case, and without `.gz`. */
export const endingOf = (path: string): string => extname(isGzip(path) ? path.slice(0, -3) : path).toLowerCase();
