import { defineConfig } from "vitest/config";

export default defineConfig({ test: { include: ["bench/action.ts"], testTimeout: 120_000 } });
