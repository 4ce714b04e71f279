import { normalize } from "../../normalize.js";
import { clean as basic } from "../basic.js";

/** `basic` already folds İ to i. Composing keeps its dot, and the accent of Î, on the letter. */
export const clean = (text: string): string => basic(normalize(text, "NFC").replaceAll("I", "ı"));
