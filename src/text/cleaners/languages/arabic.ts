import { normalize } from "../../normalize.js";
import { clean as basic } from "../basic.js";

/** The vowel marks, the Quranic signs, and tatweel, which only stretches a word. */
const UNWRITTEN = /[\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06dc\u06df-\u06e8\u06ea-\u06ed]|\u0640/g;
/** With madda, hamza above, hamza below and wasla. */
const ALEFS = /[\u0622\u0623\u0625\u0671]/g;

/** Composing comes first, so that the hamza of ؤ and ئ is no mark to drop. */
export const clean = (text: string): string =>
  basic(normalize(text, "NFC").replace(UNWRITTEN, "").replace(ALEFS, "\u0627"));
