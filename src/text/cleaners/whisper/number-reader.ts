import { DIGITS, Figure } from "./figure.js";
import { isPlain, NUMBER_WORDS, type NumberWord, type Numeral } from "./number-words.js";

const IN_DIGITS = new RegExp(`^([$¢€£]?)(${DIGITS}(?:\\.${DIGITS})?)$`, "u");

const isBareDigits = (text: string): boolean => IN_DIGITS.exec(text)?.[1] === "";
const mayBeNumeric = (text: string): boolean => NUMBER_WORDS.has(text) || isBareDigits(text);

/** Rewrites the number words among `words` in digits: "minus two point five percent" becomes "-2.5%". */
export function readNumbers(words: readonly string[]): string[] {
  return new NumberReader(words).read();
}

class NumberReader {
  private readonly output: string[] = [];
  private readonly figure = new Figure();
  /** A sign or currency symbol, which goes before whatever is written next. */
  private symbol = "";
  private index = 0;

  constructor(private readonly words: readonly string[]) {}

  read(): string[] {
    for (; this.index < this.words.length; this.index++) {
      const text = this.words[this.index];
      const word = NUMBER_WORDS.get(text);
      const isUsed = word ? this.useWord(word) : this.useDigits(text);
      if (isUsed) continue;
      this.endFigure();
      this.write(text);
    }
    this.endFigure();
    return this.output;
  }

  private get previous(): string {
    return this.words[this.index - 1] ?? "";
  }

  private write(text: string): void {
    this.output.push(this.symbol + text);
    this.symbol = "";
  }

  /** Writes the number read so far, and tells whether there was one. */
  private endFigure(suffix = ""): boolean {
    if (this.figure.isEmpty) return false;
    this.write(this.figure.take() + suffix);
    return true;
  }

  private useDigits(text: string): boolean {
    const match = text[0] >= "a" && text[0] <= "z" ? null : IN_DIGITS.exec(text);
    if (!match) return false;
    if (this.figure.awaitsDecimals) {
      this.figure.append(text);
    } else {
      this.endFigure();
      this.symbol = match[1] || this.symbol;
      this.figure.start(match[2]);
    }
    return true;
  }

  /** Returns false if, in this place, the word is an ordinary one. */
  private useWord(word: NumberWord): boolean {
    const next = this.words[this.index + 1] ?? "";
    switch (word.kind) {
      case "zero":
        this.figure.dictate("0");
        return true;
      case "sign":
        if (!mayBeNumeric(next)) return false;
        this.endFigure();
        this.symbol = word.symbol;
        return true;
      case "currency":
        if (!this.figure.isEmpty) this.symbol = word.symbol;
        return this.endFigure();
      case "percent":
        return this.endFigure("%");
      case "per":
        if (next !== "cent" || !this.endFigure("%")) return false;
        this.index++;
        return true;
      case "and":
        return isPlain(this.previous, "scale") && mayBeNumeric(next);
      case "point":
        if (isPlain(next, "zero", "unit", "ten") || isBareDigits(next)) this.figure.dictate(".");
        return mayBeNumeric(next);
      case "repeat":
        return this.useRepeat(next, word.times);
      default:
        this.useNumeral(word);
        return true;
    }
  }

  private useRepeat(next: string, times: number): boolean {
    if (!isPlain(next, "zero", "unit")) return false;
    const repeated = NUMBER_WORDS.get(next);
    this.figure.dictate(String(repeated?.kind === "unit" ? repeated.value : 0).repeat(times));
    this.index++;
    return true;
  }

  private useNumeral({ kind, value, suffix }: Numeral): void {
    if (kind === "scale") {
      if (!this.figure.scale(value)) {
        this.endFigure();
        this.figure.scale(value);
      }
    } else if (kind === "unit" && isPlain(this.previous, "unit")) {
      this.figure.append(String(value));
    } else {
      this.figure.add(value, isPlain(this.previous, "ten"));
    }
    if (suffix) this.endFigure(suffix);
  }
}
