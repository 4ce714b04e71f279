import type { Causes } from "../../../run/stored/detail.js";
import type { Result } from "../../../run/stored/report.js";
import { formatCount } from "../../../support/numbers.js";
import { meaningOf, remedyWords } from "../../cause-words.js";
import { fixed, signed } from "../../figures.js";
import { capitalised } from "../../wording.js";
import { button, type Child, card, change, element, isolated, mark, plot, table } from "./dom.js";

interface Row {
  name: string;
  now: Causes[string];
  added: Causes[string] | undefined;
}

/** `show` narrows the list of utterances to those with a cause. */
export function causeCard({ causes = {}, baseline }: Result, show?: (cause: string) => void): Child {
  const rows = Object.entries(causes)
    .map(([name, now]): Row => ({ name, now, added: baseline?.causes?.[name] }))
    .filter(({ now, added }) => now.errors > 0 || added?.errors)
    .sort((a, b) => (b.added ?? b.now).errors - (a.added ?? a.now).errors);
  if (rows.every(({ name }) => name === "other")) return undefined;
  const most = Math.max(...rows.map(({ now }) => now.errors)) || 1;
  const label = ({ name, now }: Row): Child => {
    const text = isolated(capitalised(meaningOf(name)));
    return show && now.errors > 0 ? button("link", () => show(name), text) : text;
  };
  const remedies = rows.flatMap(({ name, now: { remedy } }) =>
    remedy ? element("p", "quiet", `To ignore ${meaningOf(name)}, use ${remedyWords(remedy)}.`) : [],
  );
  return card(
    ["By cause"],
    undefined,
    table<Row>(
      "",
      [
        { heading: "Cause", className: "label", cell: label },
        { heading: "Utts", className: "number quiet", cell: ({ now }) => formatCount(now.utterances) },
        { heading: "", className: "drawing", cell: ({ now }) => plot(mark("bar", 0, now.errors / most)) },
        { heading: "Points", className: "number", cell: ({ now }) => fixed(now.points, 2) },
        baseline?.causes !== undefined && {
          heading: "Change",
          className: "number",
          cell: ({ added }) => added && change(signed(added.points, 2), added.points),
        },
      ],
      rows,
    ),
    remedies,
  );
}
