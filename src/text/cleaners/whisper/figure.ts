/** Python refuses to convert more digits than this. The same limit keeps the arithmetic here linear. */
export const DIGITS = "\\p{Nd}{1,4300}";
const DECIMAL = new RegExp(`^(?=\\.?\\p{Nd})(${DIGITS})?(?:\\.(${DIGITS})?)?$`, "u");

/** Every script's digits are encoded in runs from 0 to 9. */
function digitValue(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let first = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(first - 1))) first--;
  return String((code - first) % 10);
}

/** `decimal` times `scale`, if it is a decimal number and the product is whole. */
function wholeProduct(decimal: string, scale: bigint): bigint | undefined {
  const match = DECIMAL.exec(decimal);
  if (!match) return undefined;
  const [whole, fraction] = [match[1], match[2]].map((digits = "") => digits.replace(/[^0-9]/gu, digitValue));
  const product = BigInt(whole + fraction) * scale;
  const divisor = 10n ** BigInt(fraction.length);
  return product % divisor === 0n ? product / divisor : undefined;
}

/**
 * The number being read. It is an amount while arithmetic makes sense ("two hundred five"),
 * and text once it is being dictated piece by piece ("nineteen oh five", "one point five").
 */
export class Figure {
  private amount: bigint | undefined;
  // The text is `head + tail`. Only the tail is ever inspected, so a long dictation is not copied at every word.
  private head = "";
  private tail = "";

  get isEmpty(): boolean {
    return this.amount === undefined && this.tail === "";
  }

  get awaitsDecimals(): boolean {
    return this.tail === ".";
  }

  /** Starts from a number written in digits. */
  start(decimal: string): void {
    this.amount = wholeProduct(decimal, 1n);
    if (this.amount === undefined) this.tail = decimal;
  }

  append(piece: string): void {
    this.head = this.take();
    this.tail = piece;
  }

  /** As `append`, but an amount of zero gives way to the piece. */
  dictate(piece: string): void {
    if (this.amount === 0n) this.amount = undefined;
    this.append(piece);
  }

  /** Adds a value below 100 if the amount has zeros in its places, and appends it otherwise. */
  add(value: bigint, afterTen: boolean): void {
    if (this.isEmpty) this.amount = value;
    else if (this.amount !== undefined && this.amount % (value < 10n ? 10n : 100n) === 0n) this.amount += value;
    else if (this.amount === undefined && afterTen && value < 10n) this.tail = this.tail.slice(0, -1) + value;
    else this.append(String(value));
  }

  /** Applies "hundred", "thousand" and the like. Returns false, and changes nothing, if the result is not whole. */
  scale(factor: bigint): boolean {
    if (this.isEmpty) this.amount = factor;
    else if (this.amount !== undefined) this.amount += (this.amount % 1000n) * (factor - 1n);
    else {
      const product = wholeProduct(this.head + this.tail, factor);
      if (product === undefined) return false;
      this.take();
      this.amount = product;
    }
    return true;
  }

  /** Returns the number as written and empties the figure. */
  take(): string {
    const text = this.amount === undefined ? this.head + this.tail : String(this.amount);
    this.amount = undefined;
    this.head = this.tail = "";
    return text;
  }
}
