import { type Lane, TIMELINE_STEPS, type Timeline } from "../data.js";
import { element } from "./dom.js";
import { plainText } from "./marks.js";

const SVG = "http://www.w3.org/2000/svg";
const TICKS = [0, 0.25, 0.5, 0.75, 1];

/** One path for all of a speaker's turns, since a meeting has thousands. */
function turns({ steps }: Lane): SVGElement {
  const [picture, path] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  picture.setAttribute("viewBox", `0 0 ${TIMELINE_STEPS} 1`);
  picture.setAttribute("preserveAspectRatio", "none");
  picture.setAttribute("aria-hidden", "true");
  path.setAttribute("d", steps.map((step, at) => (at % 2 === 0 ? `M${step} 0v1` : `H${step}V0z`)).join(""));
  picture.append(path);
  return picture;
}

function clock(seconds: number, span: number): string {
  if (span < 60 || seconds < 0) return `${Number(seconds.toFixed(2))} s`;
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** Who talks when, with paired speakers together. */
export function timeline({ from, to, groups }: Timeline, pattern: RegExp | undefined): HTMLElement {
  const laneRow = (lane: Lane, isAlone: boolean): HTMLElement =>
    element(
      "div",
      `lane lane-${lane.side.toLowerCase()}`,
      element(
        "span",
        "lane-name",
        element("span", "quiet", `${lane.side} `),
        element("bdi", "", plainText(lane.speaker, pattern)),
        isAlone && element("span", "quiet", " unpaired"),
      ),
      turns(lane),
    );
  const ticks = TICKS.map((share) => element("span", "", clock(from + share * (to - from), to - from)));
  return element(
    "div",
    "timeline",
    groups.map((lanes) =>
      element(
        "div",
        "lanes",
        lanes.map((lane) => laneRow(lane, lanes.length === 1)),
      ),
    ),
    element("div", "lane", element("span", ""), element("span", "lane-times quiet", ticks)),
  );
}
