import * as z from "zod/mini";
import { messageOf } from "../support/errors.js";
import { ApiError } from "./github/api.js";
import { type Comment, StickyComment } from "./github/comments.js";
import type { Step } from "./step.js";

const severities = z.record(z.string().check(z.regex(/^[\da-f]+$/)), z.number());

/** What a comment carries in its marker for later runs. */
const memorySchema = z.object({
  /** The run and the attempt that it reports. */
  run: z.optional(z.tuple([z.number(), z.number()])),
  /** The failure that it shows. */
  failed: z.optional(severities),
  /** What was accepted, and the id of the event in which the label was added. */
  accepted: z.optional(z.object({ label: z.number(), severities })),
});

export type Memory = z.infer<typeof memorySchema>;

export interface Post {
  render(limit: number): string;
  /** Whether to write a comment where there is none yet. */
  creates: boolean;
  /** The commit that was measured. */
  head: string;
  memory: Memory;
}

const COMMENT_LIMIT = 65_536;
/** A memory that is larger is dropped, and later commits then need the label anew. */
const MEMORY_LIMIT = 16_000;

const FOR_FORKS =
  "A fork's pull request gets a read-only token whatever that says: a workflow with mode: comment can comment for it.";

/** A step's comment on one pull request. */
export class PullComment {
  private readonly sticky: StickyComment;
  private readonly marker: string;

  constructor(
    private readonly step: Step,
    readonly pull: number,
  ) {
    this.marker = `<!-- ${step.key} `;
    this.sticky = new StickyComment(step.api, pull, this.marker);
  }

  private memoryIn(comment: Comment | undefined): Memory {
    try {
      return z.parse(memorySchema, JSON.parse(comment?.body.slice(this.marker.length).split(" -->")[0] ?? ""));
    } catch {
      return {};
    }
  }

  /** Undefined where there is no comment. */
  async recall(): Promise<(Memory & { writtenAt: string }) | undefined> {
    const [comment] = await this.sticky.find();
    return comment && { ...this.memoryIn(comment), writtenAt: comment.updatedAt };
  }

  async post({ render, creates, head, memory }: Post): Promise<void> {
    const { api } = this.step;
    const [{ data: pull }, found] = await Promise.all([
      api.call("comment", "pull-requests: write", ({ rest }) =>
        rest.pulls.get({ ...api.repo, pull_number: this.pull }),
      ),
      this.sticky.find(),
    ]);
    if (pull.head.sha !== head) return this.step.log.say("No comment is written: the pull request has a later commit.");
    const whole = JSON.stringify({ ...memory, accepted: memory.accepted ?? this.memoryIn(found[0]).accepted });
    const opening = `${this.marker}${whole.length > MEMORY_LIMIT ? JSON.stringify({ run: memory.run }) : whole} -->\n`;
    await this.sticky.put(found, opening + render(COMMENT_LIMIT - opening.length), creates);
  }

  /** The verdict stands whether or not it can be posted. */
  async tryToPost(post: Post): Promise<void> {
    await this.post(post).catch((error: unknown) => {
      const isRefusal = error instanceof ApiError && error.isRefusal;
      this.step.log.warn(`${messageOf(error)}${isRefusal ? ` ${FOR_FORKS}` : ""} The verdict is in the job's summary.`);
    });
  }
}
