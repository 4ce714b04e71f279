import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { unzipSync } from "fflate";
import { onTestFinished } from "vitest";

export const REPOSITORY = { id: 1, full_name: "lab/asr", owner: { login: "lab" } };
export const FORK = { id: 2, full_name: "fork/asr", owner: { login: "fork" } };
export const BOT = "github-actions[bot]";

export interface Reply {
  status: number;
  body?: unknown;
  headers?: Record<string, string>;
}

interface Fault extends Reply {
  route: RegExp;
  times: number;
  /** The request takes effect, and only its answer is lost. */
  afterwards?: boolean;
  /** The answer breaks off halfway. */
  isCut?: boolean;
}

const ok = (body: unknown, status = 200): Reply => ({ status, body });
const refuse = (status: number, message: string): Reply => ({ status, body: { message, msg: message } });
const NOT_FOUND = refuse(404, "Not Found");
export const digestOf = (zip: Uint8Array) => `sha256:${createHash("sha256").update(zip).digest("hex")}`;

/** GitHub's REST API, its artifact service and its blob store, as far as the Action uses them, on 127.0.0.1. */
export class GitHub {
  url = "";
  /** The bare repository that commits are read from. */
  gitDir = "";
  viewer = BOT;
  permissions: Record<string, string> = { actions: "read", contents: "read", "pull-requests": "write" };
  readonly requests: string[] = [];
  readonly authorizations: (string | undefined)[] = [];
  readonly faults: Fault[] = [];
  readonly pulls: any[] = [];
  readonly comments: any[] = [];
  readonly events: any[] = [];
  readonly runs: any[] = [];
  readonly jobs: any[] = [];
  artifacts: any[] = [];
  private readonly blocks = new Map<string, Buffer[]>();
  private readonly uploads = new Map<string, object>();
  private ids = 100;
  private clock = Date.UTC(2026, 0, 1);

  static async start(): Promise<GitHub> {
    const github = new GitHub();
    const server = createServer((request, response) => void github.serve(request, response));
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    github.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    onTestFinished(() => void server.close().closeAllConnections());
    return github;
  }

  id = () => ++this.ids;

  /** Each reading is a second later. */
  now(): string {
    this.clock += 1000;
    return new Date(this.clock).toISOString().replace(".000", "");
  }

  fail(route: RegExp, status: number, more: Partial<Fault> = {}) {
    this.faults.push({ route, ...refuse(status, "Something went wrong"), times: Infinity, ...more });
  }

  addComment(pull: number, login: string, body: string) {
    const comment = { id: this.id(), pull, user: { login }, body, updated_at: this.now() };
    this.comments.push(comment);
    return comment;
  }

  addArtifact(run: any, name: string, zip: Uint8Array, more: object = {}) {
    const { id, head_branch, head_sha, head_repository } = run;
    const workflow_run = { id, head_branch, head_sha, repository_id: 1, head_repository_id: head_repository.id };
    const sizes = { size_in_bytes: zip.length, digest: digestOf(zip) };
    const artifact = {
      id: this.id(),
      name,
      zip,
      ...sizes,
      expired: false,
      created_at: this.now(),
      workflow_run,
      ...more,
    };
    this.artifacts.push(artifact);
    return artifact;
  }

  filesOf = (artifact: any): Record<string, Uint8Array> =>
    artifact.mime_type === "text/html" ? { [artifact.name]: artifact.zip } : unzipSync(artifact.zip);

  private git = (...args: string[]) => execFileSync("git", args, { cwd: this.gitDir, encoding: "utf8" }).trim();

  private commits(...range: string[]) {
    const lines = this.git("rev-list", "--parents", ...range).split("\n");
    return lines
      .map((line) => line.split(" "))
      .map(([sha, ...rest]) => ({ sha, parents: rest.map((sha) => ({ sha })) }));
  }

  private async serve(request: IncomingMessage, response: ServerResponse) {
    const chunks: Buffer[] = [];
    for await (const chunk of request) chunks.push(chunk);
    const url = new URL(request.url ?? "", this.url);
    const route = `${request.method} ${decodeURIComponent(url.pathname).replace("/repos/lab/asr", "")}`;
    this.requests.push(route);
    this.authorizations.push(request.headers.authorization);
    const answer = () => this.answer(route, url, Buffer.concat(chunks), request.headers.authorization);
    const fault = this.faults.find((fault) => fault.times > 0 && fault.route.test(route));
    if (fault) fault.times--;
    if (fault?.afterwards) answer();
    const { status, body, headers } = fault && !fault.isCut ? fault : answer();
    const isZip = body instanceof Uint8Array;
    response.writeHead(status, { "content-type": isZip ? "application/zip" : "application/json", ...headers });
    if (isZip && fault?.isCut) return void response.write(body.subarray(0, body.length >> 1), () => response.destroy());
    // As once the default is a version that has no merge_commit_sha.
    const hidden = request.headers["x-github-api-version"] === "2022-11-28" ? ["zip"] : ["zip", "merge_commit_sha"];
    response.end(isZip ? body : JSON.stringify(body, (key, value) => (hidden.includes(key) ? undefined : value)));
  }

  private answer(route: string, url: URL, bytes: Buffer, authorization: string | undefined): Reply {
    if (route.includes(" /blob/")) return this.blob(route, url, bytes);
    if (route.includes(" /lab/asr.git/")) return this.uploadPack(route, bytes, authorization);
    const body = bytes.length > 0 ? JSON.parse(bytes.toString()) : {};
    if (route.startsWith("POST /twirp/")) return this.twirp(route.split("/")[3], body);
    if (authorization !== "token the-token") return refuse(401, "Bad credentials");
    if (route === "POST /graphql") return ok({ data: { viewer: { login: this.viewer } } });
    const scope = /\/actions\//.test(route)
      ? "actions"
      : /\/(issues|pulls)\b/.test(route)
        ? "pull-requests"
        : "contents";
    const granted = this.permissions[scope];
    if (!granted || (!route.startsWith("GET") && granted !== "write")) {
      return refuse(403, "Resource not accessible by integration");
    }
    const id = Number(/\/(\d+)(\/|$)/.exec(route)?.[1]);
    const shape = route.replace(/\/[\da-f]{40}\b|\/[^/]+\.\.\..+/, "/SHA").replace(/\/\d+(?=\/|$)/, "/N");
    return this.rest(shape, id, route, url, body) ?? NOT_FOUND;
  }

  /** Git's smart HTTP protocol, version 2, for a private repository. */
  private uploadPack(route: string, input: Buffer, authorization: string | undefined): Reply {
    if (authorization !== `basic ${btoa("x-access-token:the-token")}` || !this.permissions.contents)
      return refuse(401, "Bad credentials");
    const isGreeting = route.startsWith("GET");
    const args = ["upload-pack", "--stateless-rpc", ...(isGreeting ? ["--advertise-refs"] : []), this.gitDir];
    const body = execFileSync("git", args, { input, env: { PATH: process.env.PATH, GIT_PROTOCOL: "version=2" } });
    const type = `application/x-git-upload-pack-${isGreeting ? "advertisement" : "result"}`;
    return { ...ok(body), headers: { "content-type": type } };
  }

  private rest(shape: string, id: number, route: string, url: URL, { body }: any): Reply | undefined {
    const query = (name: string) => url.searchParams.get(name);
    const sha = /[\da-f]{40}/.exec(route)?.[0] ?? "";
    const one = (items: any[], key = "id") => items.filter((item) => item[key] === id).map((item) => ok(item))[0];
    const of = (items: any[], key: string) => items.filter((item) => item[key] === id);
    if (body?.length > 65_536) return refuse(422, "Body is too long (maximum is 65536 characters)");
    switch (shape) {
      case "GET /actions/artifacts":
        return this.page(url, this.artifacts.filter(({ name }) => name === query("name")).reverse(), "artifacts");
      case "GET /actions/artifacts/N/zip":
        if (of(this.artifacts, "id")[0]?.expired) return refuse(410, "Artifact has expired");
        return { status: 302, headers: { location: `${this.url}/blob/get/${id}` } };
      case "GET /actions/runs/N":
        return one(this.runs);
      case "GET /actions/runs/N/artifacts":
        return this.page(
          url,
          this.artifacts.filter(({ workflow_run }) => workflow_run.id === id),
          "artifacts",
        );
      case "GET /actions/runs/N/jobs":
        return this.page(url, of(this.jobs, "run_id"), "jobs");
      case "GET /commits":
        return this.page(url, this.commits(query("sha") ?? "main"));
      case "GET /git/commits/SHA":
        return ok(this.commits("-1", sha)[0]);
      case "GET /compare/SHA":
        return ok({ merge_base_commit: { sha: this.git("merge-base", ...route.split("/compare/")[1].split("...")) } });
      case "GET /commits/SHA/pulls":
        return this.page(
          url,
          this.pulls.filter((pull) => [pull.head.sha, pull.merge_commit_sha].includes(sha)),
        );
      case "GET /pulls":
        return this.page(
          url,
          this.pulls.filter(({ state, head }) => state === "open" && head.label === query("head")),
        );
      case "GET /pulls/N":
        return one(this.pulls, "number");
      case "GET /issues/N/events":
        return this.page(url, of(this.events, "pull"));
      case "GET /issues/N/comments":
        return this.page(url, of(this.comments, "pull"));
      case "POST /issues/N/comments":
        return ok(this.addComment(id, this.viewer, body), 201);
      case "PATCH /issues/comments/N":
        return of(this.comments, "id").map((found) => ok(Object.assign(found, { body, updated_at: this.now() })))[0];
    }
    return undefined;
  }

  private page(url: URL, all: unknown[], key?: string): Reply {
    const size = Math.min(100, Number(url.searchParams.get("per_page") ?? 30));
    const page = Number(url.searchParams.get("page") ?? 1);
    const items = all.slice((page - 1) * size, page * size);
    url.searchParams.set("page", String(page + 1));
    const headers = page * size < all.length ? { link: `<${url}>; rel="next"` } : undefined;
    return { ...ok(key ? { total_count: all.length, [key]: items } : items), headers };
  }

  private blob(route: string, url: URL, bytes: Buffer): Reply {
    const name = route.split("/").at(-1) ?? "";
    if (route.startsWith("GET")) return ok(this.artifacts.find(({ id }) => id === Number(name)).zip);
    if (url.searchParams.get("comp") === "block") this.blocks.get(name)?.push(bytes);
    return { status: 201 };
  }

  private twirp(method: string, body: any): Reply {
    const run = this.runs.find(({ id }) => id === Number(body.workflow_run_backend_id));
    const name = body.name ?? body.name_filter;
    const named = this.artifacts.filter((artifact) => artifact.workflow_run.id === run.id && artifact.name === name);
    const upload = `${run.id}-${name}`;
    if (method === "CreateArtifact") {
      if (named.length > 0) return refuse(409, "an artifact with this name already exists on the workflow run");
      this.blocks.set(upload, []);
      this.uploads.set(upload, { mime_type: body.mime_type, expires_at: body.expires_at });
      return ok({ ok: true, signed_upload_url: `${this.url}/blob/put/${upload}?sig=${"s".repeat(40)}` });
    }
    if (method === "FinalizeArtifact") {
      const { id } = this.addArtifact(run, name, Buffer.concat(this.blocks.get(upload) ?? []), {
        digest: body.hash,
        ...this.uploads.get(upload),
      });
      return ok({ ok: true, artifact_id: String(id) });
    }
    if (method === "ListArtifacts") {
      const { workflow_run_backend_id, workflow_job_run_backend_id } = body;
      const ids = { workflow_run_backend_id, workflow_job_run_backend_id };
      return ok({ artifacts: named.map(({ id }) => ({ ...ids, database_id: String(id), name })) });
    }
    if (method !== "DeleteArtifact") return NOT_FOUND;
    this.artifacts = this.artifacts.filter((artifact) => !named.includes(artifact));
    return ok({ ok: true, artifact_id: String(named[0].id) });
  }
}
