export { ArtifactNotFoundError, default as client } from "@actions/artifact";

/** The bundle's banner declares these names, and so does Azure's client. Used here, they make esbuild rename Azure's. */
export const RESERVED_NAMES = [__filename, __dirname];
