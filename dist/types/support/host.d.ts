/** What an entry point lends to the core, which reads no global state of its own. */
export interface Host {
    /** The recipe root, absolute. Relative paths start here. */
    root: string;
    env: Readonly<Record<string, string | undefined>>;
}
