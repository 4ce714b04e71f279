import { expect, it } from "vitest";
import { ids, inBrowsers, press, text } from "./browsers.js";
import { filesOf, pageFrom } from "./pages.js";

inBrowsers("the page's causes", (open) => {
  it("give each cause's change and remedy, and lead to an example", async () => {
    const page = await open(
      pageFrom(
        filesOf({
          cased: ["the cat sat", "the cat sat", "The Cat sat"],
          misheard: ["it rains", "it rains", "it reigns"],
        }),
      ),
    );
    expect(await text(page, ".charts .chart")).toMatch(
      /^By cause.*Case and punctuation140\.00▲\+40\.00.*use the cleaner basic\./,
    );
    await press(page, "Example");
    expect(await ids(page)).toEqual(["cased"]);
  });
});
