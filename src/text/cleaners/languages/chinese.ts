import { Converter } from "opencc-js/t2cn";
import { clean as basic } from "../basic.js";

const simplify = Converter({ from: "t", to: "cn" });
const BETWEEN_HAN = /(?<=\p{sc=Han}) (?=\p{sc=Han})/gu;

/** OpenCC converts by words, so the spaces go first: the result must not depend on how a text was segmented. */
export const clean = (text: string): string => simplify(basic(text).replace(BETWEEN_HAN, ""));
