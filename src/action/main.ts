import { STAGE_ARGUMENT } from "./stage-process.js";

if (process.argv[2] === STAGE_ARGUMENT) {
  void import("./stage-child.js").then(({ serveStage }) => serveStage());
} else {
  // Only a verdict turns this green.
  process.exitCode = 1;
  void import("./run.js").then(({ runAction }) => runAction(process.argv[1], process.env));
}
