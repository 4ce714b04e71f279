import type { Plugin } from "rolldown";
import * as assets from "../src/report/page/assets.js";

/** Puts the page's built script and style in place of the module that builds them, so that no bundle needs esbuild. */
export const pageAssets: Plugin = {
  name: "page-assets",
  load: {
    filter: { id: /report[\\/]page[\\/]assets\.ts$/ },
    handler: () => ({
      code: JSON.stringify({ PAGE_SCRIPT: assets.PAGE_SCRIPT, PAGE_STYLE: assets.PAGE_STYLE }),
      moduleType: "json",
    }),
  },
};
