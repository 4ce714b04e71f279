import type { Environment } from "./ci.js";
import { Redactor } from "./redactor.js";

/** What an entry point lends to the core, which reads no global state of its own. */
export interface Host {
  /** The recipe root, absolute. Relative paths start here. */
  root: string;
  env: Environment;
  redactor: Redactor;
}

export const createHost = (root: string, env: Environment): Host => ({ root, env, redactor: new Redactor(root, env) });
