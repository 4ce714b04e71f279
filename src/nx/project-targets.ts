import type { NxJsonConfiguration, TargetConfiguration } from "@nx/devkit";
import { EXECUTOR, type TargetOptions } from "./options.js";

// A plugin runs before Nx merges a project's configuration, so it has to foresee the options. The executor checks them.

export type Targets = Record<string, TargetConfiguration | undefined>;

export interface Foreseen {
  options: TargetOptions;
  hasConfigurations: boolean;
}

/** The names of the targets that measure: the inferred one, unless it is put to another use, and those that name the executor. */
export function measuringTargets(layers: readonly Targets[], inferredName: string | undefined): string[] {
  const names = new Set([inferredName ?? [], ...layers.map((targets) => Object.keys(targets))].flat());
  return [...names].filter((name) => {
    const runners = layers.flatMap((targets) => targets[name]?.executor ?? targets[name]?.command ?? []);
    return (runners.at(-1) ?? (name === inferredName && EXECUTOR)) === EXECUTOR;
  });
}

function defaultsFor(name: string, { targetDefaults }: NxJsonConfiguration): TargetConfiguration[] {
  return [targetDefaults?.[EXECUTOR] ?? targetDefaults?.[name] ?? []].flat().filter(({ filter }) => !filter);
}

export function foresee(
  name: string,
  layers: readonly Targets[],
  nxJson: NxJsonConfiguration,
  project: { root: string; name: string },
): Foreseen {
  const configs = [...defaultsFor(name, nxJson), ...layers.flatMap((targets) => targets[name] ?? [])];
  const chosen = configs.findLast((config) => config.defaultConfiguration)?.defaultConfiguration ?? "";
  const merged: TargetOptions = Object.assign(
    {},
    ...configs.map((config) => config.options),
    ...configs.map((config) => config.configurations?.[chosen]),
  );
  const resolved = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(resolved);
    if (typeof value !== "string") return value;
    return value
      .replace(/^\{workspaceRoot\}\/?/, "")
      .replaceAll("{projectRoot}", project.root)
      .replaceAll("{projectName}", project.name);
  };
  return {
    options: Object.fromEntries(Object.entries(merged).map(([key, value]) => [key, resolved(value)])),
    hasConfigurations: configs.some((config) => Object.keys(config.configurations ?? {}).length > 0),
  };
}
