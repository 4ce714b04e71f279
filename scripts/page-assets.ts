import type { Plugin } from "esbuild";
import * as assets from "../src/report/page/assets.js";

/** Puts the page's built script and style in place of the module that builds them, so that no bundle needs esbuild. */
export const pageAssets: Plugin = {
  name: "page-assets",
  setup(build): void {
    build.onLoad({ filter: /report[\\/]page[\\/]assets\.ts$/ }, () => ({
      contents: JSON.stringify({ PAGE_SCRIPT: assets.PAGE_SCRIPT, PAGE_STYLE: assets.PAGE_STYLE }),
      loader: "json",
    }));
  },
};
