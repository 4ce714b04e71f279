import { transliterate } from "transliteration";

// Where the library and the original's Unidecode part ways in text that is otherwise English.
const known = new Map([
  ["€", "EUR"],
  ["ẞ", "SS"],
]);

function romanize(character: string): string {
  const decomposed = character.normalize("NFKD");
  // Without a space, 1½ would be read as eleven over two.
  if (/^\d+⁄\d+$/.test(decomposed)) return ` ${decomposed.replace("⁄", "/")}${character < "\u0100" ? "" : " "}`;
  if (/^[A-Za-z]\p{Mn}+$/u.test(decomposed)) return decomposed[0];
  const roman = transliterate(character) || transliterate(decomposed);
  return roman && /\p{Unified_Ideograph}/u.test(character) ? `${roman} ` : roman;
}

/** Transliterates character by character; one with no ASCII form is dropped. */
export function toAscii(text: string): string {
  return text.replace(/[^\0-\x7f]/gu, (character) => {
    const roman = known.get(character) ?? romanize(character);
    known.set(character, roman);
    return roman;
  });
}
