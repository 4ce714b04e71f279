import { InputError, messageOf } from "../../support/errors.js";
import type { Octokit } from "./octokit.js";

type Permission = "actions: read" | "contents: read" | "pull-requests: read" | "pull-requests: write";

export const statusOf = (error: unknown): number | undefined => (error as { status?: number } | undefined)?.status;

/** A call to GitHub that failed, retries included. */
export class ApiError extends InputError {
  /** Whether the token lacks a permission. */
  readonly isRefusal: boolean;

  constructor(purpose: string, permission: Permission, cause: unknown) {
    const status = statusOf(cause);
    const isLimit = status === 429 || /rate limit/i.test(messageOf(cause));
    const isRefusal = !isLimit && (status === 403 || status === 404);
    const remedy = isRefusal
      ? `The job needs "${permission}" under permissions.`
      : status === 401
        ? "Check github-token."
        : isLimit
          ? "The token's rate limit is used up. Run the job again later."
          : "Run the job again.";
    const answer = `${status ?? "no answer"}: ${messageOf(cause).split("\n")[0].slice(0, 200)}`;
    super(`Cannot ${purpose} (${answer}). ${remedy}`, { cause });
    this.isRefusal = isRefusal;
  }
}

/** GitHub's API for one repository. The client is loaded on first use. */
export class Api {
  private octokit: Promise<Octokit> | undefined;

  constructor(
    readonly token: string | undefined,
    readonly repo: { owner: string; repo: string },
  ) {}

  /** `purpose` completes "Cannot ...". */
  async call<T>(purpose: string, permission: Permission, request: (octokit: Octokit) => Promise<T>): Promise<T> {
    const { token } = this;
    if (!token) throw new InputError(`Cannot ${purpose}: github-token is empty.`);
    this.octokit ??= import("./octokit.js").then(({ createOctokit }) => createOctokit(token));
    const octokit = await this.octokit;
    try {
      return await request(octokit);
    } catch (error) {
      throw statusOf(error) === undefined ? error : new ApiError(purpose, permission, error);
    }
  }
}
