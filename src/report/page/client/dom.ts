import { oneLine } from "../../../text/log-text.js";

export type Child = Node | string | false | undefined;

/** Every string reaches the page through here, as a text node. */
export function fill<T extends Element>(parent: T, children: Child[]): T {
  parent.replaceChildren();
  for (const child of children) if (child) parent.append(typeof child === "string" ? oneLine(child) : child);
  return parent;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Child | Child[])[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  return fill(made, children.flat());
}

/** A user's name or token, whose direction must not reorder what is around it. */
export const isolated = (text: string): HTMLElement => element("bdi", "", text);

export function button(className: string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  return Object.assign(element("button", className, children), { type: "button", onclick: onClick });
}

/** Shows the short form of something, with a button that swaps it for the whole and back. */
export function expander(label: string, contentOf: (isWhole: boolean) => Child[]): Child[] {
  const holder = element("div", "expands", contentOf(false));
  const swap = (): void => {
    const isWhole = toggle.ariaExpanded !== "true";
    toggle.ariaExpanded = String(isWhole);
    fill(holder, contentOf(isWhole));
    fill(toggle, [isWhole ? "Show fewer" : label]);
    if (!isWhole) toggle.scrollIntoView({ block: "nearest" });
  };
  const toggle: HTMLElement = Object.assign(button("link more", swap, label), { ariaExpanded: "false" });
  return [holder, toggle];
}

export function choice<Name extends string>(
  label: string,
  names: Name[],
  onChange: (name: Name) => void,
): HTMLLabelElement {
  const select = element("select", "", ...names.map((name) => element("option", "", name)));
  select.onchange = () => onChange(names[select.selectedIndex]);
  return element("label", "choice", element("span", "", label), select);
}

export interface TableColumn<Row> {
  heading: string;
  className?: string;
  cell: (row: Row) => Child | Child[];
}

/** Columns that are `false` are left out. The first heads its row. */
export function table<Row>(className: string, all: (TableColumn<Row> | false)[], rows: Row[]): HTMLTableElement {
  const columns = all.filter((column) => column !== false);
  const headings = columns.map(({ heading, className = "" }) => element("th", className, heading));
  const body = rows.map((row) =>
    element(
      "tr",
      "",
      columns.map(({ cell, className = "" }, index) => element(index === 0 ? "th" : "td", className, cell(row))),
    ),
  );
  return element("table", className, element("thead", "", element("tr", "", headings)), element("tbody", "", body));
}

/** A mark on a plot, from one share of its width to another. The policy allows no style attribute, but it does this. */
export function mark(className: string, from: number, to: number = from): HTMLElement {
  const made = element("span", className);
  made.style.left = `${100 * from}%`;
  if (to !== from) made.style.width = `${100 * (to - from)}%`;
  return made;
}

/** The figures beside a plot say all that it does. */
export const plot = (...marks: Child[]): HTMLElement =>
  Object.assign(element("span", "plot", marks), { ariaHidden: "true" });

/** `rise` is positive for worse and negative for better. The arrow and the sign repeat what the colour says. */
export function change(text: string, delta: number, rise: number = delta): HTMLElement {
  const arrow = element("span", "arrow", delta > 0 ? "▲" : delta < 0 ? "▼" : "");
  arrow.ariaHidden = "true";
  return element("span", `change ${rise > 0 ? "worse" : rise < 0 ? "better" : "level"}`, arrow, text);
}
