/** A commit's full id as git abbreviates it. Any other name stays. */
export const shortRevision = (name: string): string =>
  /^([\da-f]{24})?[\da-f]{40}$/.test(name) ? name.slice(0, 7) : name;
