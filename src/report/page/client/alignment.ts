import { formatCount, plural } from "../../../support/numbers.js";
import type { Utterance, View } from "../data.js";
import { type Child, element } from "./dom.js";
import { alignedText, plainText } from "./marks.js";
import type { Found, Passage, Stretch } from "./passages.js";

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/g;

/** That of most of the letters: the first word is often a foreign name. */
function directionOf(text: string): "rtl" | "ltr" {
  return 2 * (text.match(RIGHT_TO_LEFT)?.length ?? 0) > (text.match(/\p{L}/gu)?.length ?? 0) ? "rtl" : "ltr";
}

function labelled(label: string, parts: Child[]): HTMLElement {
  const text = element("p", "speech", parts);
  text.dir = directionOf(text.textContent ?? "");
  // The page's own language is English; this text's is unknown.
  text.lang = "";
  return element("div", "side", label && element("span", "side-label", label), text);
}

function placeOf({ from, old, now }: Passage): HTMLElement {
  const errors = `${old ? `${formatCount(old.errors)} → ` : ""}${plural(now.errors, "error")}`;
  return element("span", "place quiet", `from token ${formatCount(from + 1)}: ${errors}`);
}

/** Old beside new. */
export function passageRow(passage: Passage, unit: View["unit"], found: Found, isOneOfMany: boolean): HTMLElement {
  const { old, now } = passage;
  const side = (label: string, { columns }: Stretch): HTMLElement => labelled(label, alignedText(columns, unit, found));
  return element(
    "div",
    "passage",
    isOneOfMany && placeOf(passage),
    old && side("Old", old),
    side(old ? "New" : "", now),
  );
}

/** The reference, then old beside new, for a metric that does not align. */
export function plainTexts({ texts }: Utterance, pattern: RegExp | undefined): Child[] {
  const row = (...sides: [string, string | undefined][]): Child => {
    const shown = sides.flatMap(([label, text]) =>
      text === undefined ? [] : labelled(label, plainText(text, pattern)),
    );
    return shown.length > 0 && element("div", "passage", shown);
  };
  return texts
    ? [row(["Ref", texts.ref]), row(["Old", texts.old], [texts.old === undefined ? "Hyp" : "New", texts.new])]
    : [];
}
