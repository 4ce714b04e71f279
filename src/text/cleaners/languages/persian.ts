import { normalize } from "../../normalize.js";
import { clean as basic } from "../basic.js";

/** Arabic's yeh, alef maksura and kaf become Persian's letters, and the signs within a number ASCII's. */
const FORMS: Record<string, string> = {
  "\u064a": "\u06cc",
  "\u0649": "\u06cc",
  "\u0643": "\u06a9",
  "\u066b": ".",
  "\u066c": ",",
};
const VARIANTS = /[\u0643\u0649\u064a\u066b\u066c\u0660-\u0669\u06f0-\u06f9]/g;

/** Both sets of digits start at a multiple of 16. */
const usualForm = (variant: string): string => FORMS[variant] ?? String(variant.charCodeAt(0) % 16);

export const clean = (text: string): string => basic(normalize(text, "NFC").replace(VARIANTS, usualForm));
