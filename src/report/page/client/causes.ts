import type { Causes } from "../../../run/stored/detail.js";
import type { Result } from "../../../run/stored/report.js";
import { formatCount } from "../../../support/numbers.js";
import { meaningOf, remedyWords } from "../../cause-words.js";
import { fixed, signed } from "../../figures.js";
import { capitalised } from "../../wording.js";
import { button, type Child, card, change, element, isolated, table } from "./dom.js";

interface Row {
  name: string;
  now: Causes[string];
  added: Causes[string] | undefined;
}

/** `show` narrows the list of utterances to an id. */
export function causeCard({ causes = {}, baseline }: Result, show?: (id: string) => void): Child {
  const rows = Object.entries(causes)
    .map(([name, now]): Row => ({ name, now, added: baseline?.causes?.[name] }))
    .filter(({ now, added }) => now.errors > 0 || added?.errors)
    .sort((a, b) => (b.added ?? b.now).errors - (a.added ?? a.now).errors);
  if (rows.every(({ name }) => name === "other")) return undefined;

  const example = ({ now, added }: Row): Child => {
    const [id] = (added?.examples.length ? added : now).examples;
    return (
      id !== undefined &&
      show &&
      Object.assign(
        button("link", () => show(id), "Example"),
        { title: id },
      )
    );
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
        { heading: "Cause", className: "label", cell: ({ name }) => isolated(capitalised(meaningOf(name))) },
        { heading: "Utts", className: "number quiet", cell: ({ now }) => formatCount(now.utterances) },

        { heading: "Points", className: "number", cell: ({ now }) => fixed(now.points, 2) },
        baseline?.causes !== undefined && {
          heading: "Change",
          className: "number",
          cell: ({ added }) => added && change(signed(added.points, 2), added.points),
        },
        { heading: "", className: "number", cell: example },
      ],
      rows,
    ),
    remedies,
  );
}
