import { getOctokit } from "@actions/github";
import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";

export type Octokit = ReturnType<typeof getOctokit>;

/** A runner's minutes are paid for, so a limit that lifts later than this is reported instead. */
const LONGEST_WAIT_SECONDS = 120;
const RETRIES = 3;
/** The next version drops `merge_commit_sha`, by which a push finds its pull request. */
const API_VERSION = "2022-11-28";

const waitsOutLimit = (seconds: number, _request: unknown, _octokit: unknown, retries: number): boolean =>
  seconds <= LONGEST_WAIT_SECONDS && retries < RETRIES;

export function createOctokit(token: string): Octokit {
  const options = {
    retry: { retries: RETRIES, retryAfterBaseValue: 250 },
    throttle: { onRateLimit: waitsOutLimit, onSecondaryRateLimit: waitsOutLimit },
  };
  const octokit = getOctokit(token, options, retry, throttling);
  octokit.hook.before("request", ({ headers }) => {
    headers["x-github-api-version"] = API_VERSION;
  });
  return octokit;
}
