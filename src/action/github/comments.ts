import { setTimeout as sleep } from "node:timers/promises";
import { type Api, statusOf } from "./api.js";
import type { Octokit } from "./octokit.js";

export interface Comment {
  id: number;
  body: string;
  updatedAt: string;
}

const ACTIONS_BOT = "github-actions[bot]";
const POST_TRIES = 3;

/** The one comment of a step on a pull request: it starts with a marker, and the token's owner wrote it. */
export class StickyComment {
  private viewer: Promise<string> | undefined;

  constructor(
    private readonly api: Api,
    private readonly pull: number,
    private readonly marker: string,
  ) {}

  /** Two runs at once can leave two. */
  find(): Promise<Comment[]> {
    return this.api.call("read the comments", "pull-requests: write", (octokit) => this.list(octokit));
  }

  /** Rewrites the comment. Where there is none, writes it only if `creates`. */
  put(found: Comment[], body: string, creates: boolean): Promise<void> {
    return this.api.call("comment", "pull-requests: write", async (octokit) => {
      let comments = found;
      for (let tries = 1; ; tries++) {
        try {
          return await this.write(octokit, comments, body, creates);
        } catch (error) {
          // The comment may have been deleted meanwhile, or a POST that failed may have got through.
          const status = statusOf(error) ?? 0;
          const mayHaveChanged = comments.length > 0 ? status === 404 : status >= 500;
          if (!mayHaveChanged || tries === POST_TRIES) throw error;
          await sleep(250 * tries);
          comments = await this.list(octokit);
        }
      }
    });
  }

  private async write({ rest }: Octokit, comments: Comment[], body: string, creates: boolean): Promise<void> {
    const { repo } = this.api;
    for (const comment of comments) {
      if (comment.body !== body) await rest.issues.updateComment({ ...repo, comment_id: comment.id, body });
    }
    if (comments.length > 0 || !creates) return;
    await rest.issues.createComment({ ...repo, issue_number: this.pull, body, request: { retries: 0 } });
  }

  private async list(octokit: Octokit): Promise<Comment[]> {
    const query = { ...this.api.repo, issue_number: this.pull, per_page: 100 };
    const ours: Comment[] = [];
    for (const { id, body, user, updated_at } of await octokit.paginate(octokit.rest.issues.listComments, query)) {
      if (!body?.startsWith(this.marker) || !user) continue;
      if (user.login === ACTIONS_BOT || user.login === (await this.login(octokit))) {
        ours.push({ id, body, updatedAt: updated_at });
      }
    }
    return ours;
  }

  /** Unlike REST, GraphQL also names an app's token. */
  private login(octokit: Octokit): Promise<string> {
    this.viewer ??= octokit
      .graphql<{ viewer: { login: string } }>("query { viewer { login } }")
      .then(({ viewer }) => viewer.login);
    return this.viewer;
  }
}
