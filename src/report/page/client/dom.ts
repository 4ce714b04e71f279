import { oneLine } from "../../../text/log-text.js";
import type { State } from "./address.js";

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

/** A part of the page that follows the reader's choices. */
export interface Part {
  node: HTMLElement;
  draw(state: State): void;
}

/** A part that is made anew when what it takes from the state changes. */
export function partOf<T>(node: HTMLElement, take: (state: State) => T, contentOf: (taken: T) => Child[]): Part {
  let drawn: string | undefined;
  return {
    node,
    draw(state: State): void {
      const taken = take(state);
      if (drawn !== JSON.stringify(taken)) fill(node, contentOf(taken));
      drawn = JSON.stringify(taken);
    },
  };
}

/** Names a control, so that the one that is drawn in its place takes over the focus. */
export function keyed<T extends HTMLElement>(key: string, control: T): T {
  control.dataset.key = key;
  return control;
}

export const withKey = (key: string | undefined): HTMLElement | undefined =>
  Array.from(document.querySelectorAll<HTMLElement>("[data-key]")).find(({ dataset }) => dataset.key === key);

export function keepingFocus(draw: () => void): void {
  const key = (document.activeElement as HTMLElement | null)?.dataset.key;
  draw();
  withKey(key)?.focus({ preventScroll: true });
}

export const expander = (key: string, label: string, isOpen: boolean, onClick: () => void): HTMLElement =>
  Object.assign(keyed(key, button("link more", onClick, label)), { ariaExpanded: String(isOpen) });

/** The browser must not restore a control after Back: its value comes from the address. */
export function control<Tag extends "input" | "select">(tag: Tag, ...children: Child[]): HTMLElementTagNameMap[Tag] {
  const made = element(tag, "", children);
  made.setAttribute("autocomplete", "off");
  return made;
}

export interface Option {
  key: string;
  name: string;
}

/** The option with this key, or else the first. */
export const optionOf = <T extends Option>(options: T[], key: string): T =>
  options.find((option) => option.key === key) ?? options[0];

export function choice(label: string, options: Option[], chosen: string, onChange: (key: string) => void): HTMLElement {
  const items = options.map(({ key, name }) => Object.assign(element("option", "", name), { value: key }));
  const select = Object.assign(keyed(label, control("select", ...items)), { name: label });
  select.value = optionOf(options, chosen).key;
  select.onchange = () => onChange(select.value);
  return element("label", "choice", element("span", "", label), select);
}

export const card = (title: Child[], aside: Child, ...content: (Child | Child[])[]): HTMLElement =>
  element("section", "card chart", element("div", "card-head", element("h3", "", title), aside), ...content);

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
