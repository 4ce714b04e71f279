export { ArtifactNotFoundError, default as client } from "@actions/artifact";
