// Writes the executor's schema from the options' declaration: node --import jiti/register scripts/nx-schemas.ts
import { execSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { executorSchema } from "../src/nx/schema.js";

const path = "executors/measure/schema.json";
writeFileSync(path, JSON.stringify(executorSchema(), undefined, 2));
execSync(`npx biome format --write ${path}`, { stdio: "inherit" });
