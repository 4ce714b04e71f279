import { STAGE_ARGUMENT, StageProcess } from "./stage-process.js";

if (process.argv[2] === STAGE_ARGUMENT) {
  void import("./stage-child.js").then(({ serveStage }) => serveStage());
} else {
  // Only a verdict turns this green.
  process.exitCode = 1;
  const stage = new StageProcess(process.argv[1], process.env);
  void import("./run.js").then(({ runAction }) => runAction(stage, process.env));
}
