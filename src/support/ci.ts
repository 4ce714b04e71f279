export type Environment = Readonly<Record<string, string | undefined>>;

/** Most services set `CI`. Azure Pipelines, TeamCity, CodeBuild, Bamboo and older Jenkins set only their own. */
const SIGNS = [
  "CI",
  "GITHUB_ACTIONS",
  "TF_BUILD",
  "TEAMCITY_VERSION",
  "CODEBUILD_BUILD_ID",
  "bamboo_buildKey",
  "JENKINS_URL",
];

export const isCi = (env: Environment): boolean => SIGNS.some((name) => !/^(false|0|)$/i.test(env[name] ?? ""));

export const isGitHubWorkflow = (env: Environment): boolean => env.GITHUB_ACTIONS === "true";
