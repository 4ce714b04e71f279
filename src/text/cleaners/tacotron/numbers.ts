import { ordinalOf, TENS, THOUSANDS, UNITS } from "../number-names.js";

const MAX_DIGITS = 3 * (THOUSANDS.length + 1);

const withoutLeadingZeros = (digits: string): string => digits.replace(/^0+/, "");

function belowHundred(value: number): string {
  if (value < 20) return UNITS[value];
  const tens = TENS[Math.floor(value / 10) - 2];
  return value % 10 ? `${tens} ${UNITS[value % 10]}` : tens;
}

function belowThousand(value: number, and: string): string {
  if (value < 100) return belowHundred(value);
  const hundreds = `${UNITS[Math.floor(value / 100)]} hundred`;
  return value % 100 ? hundreds + and + belowHundred(value % 100) : hundreds;
}

/** As the Python package inflect words it: a comma between groups, but `and` before the final tens and units. */
function cardinal(digits: string, and: string): string {
  // The original fails past the decillions.
  if (digits.length > MAX_DIGITS) return Array.from(digits, (digit) => UNITS[Number(digit)]).join(" ");
  let words = "";
  for (let power = Math.ceil(digits.length / 3) - 1; power >= 0; power--) {
    const end = digits.length - 3 * power;
    const group = Number(digits.slice(Math.max(0, end - 3), end));
    if (group === 0) continue;
    if (words) words += power === 0 && group < 100 ? and : ", ";
    words += belowThousand(group, and) + (power ? ` ${THOUSANDS[power - 1]}` : "");
  }
  return words || "zero";
}

function year(value: number): string {
  const [century, rest] = [belowHundred(Math.floor(value / 100)), value % 100];
  if (rest === 0) return `${century} hundred`;
  return `${century} ${rest < 10 ? "oh " : ""}${belowHundred(rest)}`;
}

function spellInteger(_: string, written: string, ordinalSuffix?: string): string {
  const digits = withoutLeadingZeros(written);
  if (ordinalSuffix) return cardinal(digits, " and ").replace(/\b\w+$/, ordinalOf);
  const value = Number(digits);
  const isYear = (value > 1000 && value < 2000) || (value >= 2010 && value < 3000);
  return isYear ? year(value) : cardinal(digits, " ");
}

function nameMoney(_: string, amount: string): string {
  const parts = amount.split(".");
  if (parts.length > 2) return `${amount} dollars`;
  const named = parts
    .map((part) => withoutLeadingZeros(part.replaceAll(",", "")))
    .map((count, index) => count && `${count} ${index ? "cent" : "dollar"}${count === "1" ? "" : "s"}`);
  return named.filter(Boolean).join(", ") || "zero dollars";
}

/** Writes dollars, decimals, ordinals, years and other integers in words. */
export function spellNumbers(text: string): string {
  if (!/\d/.test(text)) return text;
  return text
    .replace(/\d[\d,]+\d/g, (number) => number.replaceAll(",", ""))
    .replace(/\$([\d.,]*\d)/g, nameMoney)
    .replace(/\d+(?:\.\d+)?/g, (number) => number.replace(".", " point "))
    .replace(/(\d+)(st|nd|rd|th)?/g, spellInteger);
}
