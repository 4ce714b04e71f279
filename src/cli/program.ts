import { Command, Option } from "commander";
import type * as z from "zod/mini";
import { version } from "../../package.json";
import { BUILT_INS } from "../metrics/registry.js";
import {
  compareOptions,
  describeOptions,
  flagOf,
  measureOptions,
  mergeOptions,
  type OptionInfo,
  printOptions,
  scoreOptions,
} from "../plan/options.js";
import { tableOptions } from "../plan/table-options.js";

/** What the command line asks for. The options are still as typed. */
export interface Invocation {
  command: "measure" | "score" | "compare" | "merge" | "table";
  operands: string[];
  options: Record<string, unknown>;
}

const COMMANDS = ["score", "compare", "merge", "table"];

const EXAMPLES = `
Examples:
  speech-measure score ref.txt hyp.txt            two files, or two folders
  speech-measure score results.jsonl --clean_types basic --max WER=8
  speech-measure                                  use the files in conf/
  speech-measure --inference_dir exp/inference    WER and CER for each test set there
  speech-measure --baseline git:main --max_regression WER=0.1

Flags take _ or -. Exit status: 0 passed, 1 a gate failed, 2 bad input or config.`;

const METRIC_LINES = BUILT_INS.flatMap((builtIn) => {
  const { summary, options } = builtIn;
  const settings = options.length > 0 ? `\n${" ".repeat(14)}options: ${options.join(", ")}` : "";
  return builtIn.flag ? `  ${builtIn.flag.padEnd(11)} ${summary}${settings}` : [];
});

function optionFor({ name, type, placeholder, description, choices, group = "Other" }: OptionInfo): Option {
  const value = placeholder === undefined ? "" : name === "stages" ? ` <${placeholder}...>` : ` <${placeholder}>`;
  const option = new Option(
    flagOf(name) + value,
    choices && type !== "list" ? `${description} [${choices.join(", ")}]` : description,
  ).helpGroup(`${group}:`);
  return type === "list" ? option.argParser((item, earlier: string[] = []) => [...earlier, item]) : option;
}

/** Only the names of flags change; values and whatever follows `--` stay. */
function withUnderscores(args: readonly string[]): string[] {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  return args.map((arg, at) =>
    at < end ? arg.replace(/^--[a-z][a-z_-]*/, (flag) => `--${flag.slice(2).replaceAll("-", "_")}`) : arg,
  );
}

/** Throws a `CommanderError` once it has printed the help, the version or a complaint. */
export function parseCommandLine(
  args: readonly string[],
  write: Record<"writeOut" | "writeErr", (text: string) => void>,
): Invocation {
  let invocation: Invocation = { command: "measure", operands: [], options: {} };
  const declare = (command: Command, name: Invocation["command"], schema: z.ZodMiniObject): void => {
    // Only a command that is named can run or show its flags, and declaring the others takes time.
    const own = "format" in schema.shape ? [] : describeOptions(printOptions);
    const mayRun = name === "measure" ? !COMMANDS.includes(args[0]) : args.includes(name);
    const declared = mayRun ? [...describeOptions(schema), ...own] : [];
    for (const info of declared) command.addOption(optionFor(info));
    command.addHelpOption(new Option("-h, --help", "Show this help").helpGroup("Other:"));
    if ("metrics" in schema.shape) command.addHelpText("after", `\nNames for --metrics:\n${METRIC_LINES.join("\n")}`);
    command.action(() => {
      const options = declared.map(({ name: key }) => [key, command.getOptionValue(flagOf(key).slice(2))]);
      invocation = { command: name, operands: command.args, options: Object.fromEntries(options) };
    });
  };
  const program = new Command("speech-measure")
    .description("Score speech recognition (WER, CER, TER and custom metrics), and fail when it gets worse.")
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput(write)
    .configureHelp({ minWidthToWrap: 30 })
    .showHelpAfterError("Run with --help for the options.")
    .helpCommand(true);
  // Flags before a subcommand would otherwise be dropped, and a gate with them.
  program.hook("preSubcommand", (_, subcommand) => {
    const [flag] = Object.keys(program.opts());
    if (flag) program.error(`error: put --${flag} after "${subcommand.name()}"`);
  });
  declare(program, "measure", measureOptions);
  program.optionsGroup("Other:").version(version, "-V, --version", "Show the version").addHelpText("after", EXAMPLES);
  declare(
    program
      .command("score")
      .description("Score two files, two folders, or one table that has both sides")
      .argument("<ref>", "The references, or the table. - is standard input")
      .argument("[hyp]", "The hypotheses"),
    "score",
    scoreOptions,
  );
  declare(
    program
      .command("compare")
      .description("Gate one finished run against another")
      .argument("<baseline>", "The earlier run: its output folder, report.json or metrics.json")
      .argument("<candidate>", "The later run, likewise"),
    "compare",
    compareOptions,
  );
  declare(
    program
      .command("merge")
      .description("Combine the results of shards into those of one run")
      .argument("<dir...>", "Each shard's output folder"),
    "merge",
    mergeOptions,
  );
  declare(
    program
      .command("table")
      .description("Set any number of systems side by side")
      .argument("<run...>", "Anything that a baseline can be"),
    "table",
    tableOptions,
  );
  program.parse(withUnderscores(args), { from: "user" });
  return invocation;
}
