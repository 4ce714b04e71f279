/** A Python `int` is a bigint and a `float` a number, since `1` and `1.0` differ inside a path. */
export type Scalar = null | boolean | bigint | number | string;

const NULL = /^(~|null|Null|NULL|)$/;
const TRUE = /^(yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const INTEGER = /^(0b_*[01][01_]*|0x_*[\da-fA-F][\da-fA-F_]*|0[0-7_]*|[1-9][\d_]*(:[0-5]?\d)*)$/;
const FLOAT = /^(\d[\d_]*\.[\d_]*([eE][-+]\d+)?|\d+(_\d+)*(\.[\d_]*)?[eE][-+]?\d+|\d[\d_]*(:[0-5]?\d)+\.[\d_]*)$/;
const FRACTION = /^\.\d[\d_]*([eE][-+]\d+)?$/;
const LONGEST_NUMBER = 400;

function integerOf(digits: string): bigint {
  if (/^0[0-7]/.test(digits)) return BigInt(`0o${digits}`);
  return digits.split(":").reduce((sum, part) => sum * 60n + BigInt(part), 0n);
}

/** An unquoted scalar as OmegaConf types it: YAML 1.1, with `1e-3` a float, and dates, `y` and `n` left as text. */
export function plainScalar(text: string): Scalar {
  if (NULL.test(text)) return null;
  if (TRUE.test(text)) return true;
  if (FALSE.test(text)) return false;
  if (text.length > LONGEST_NUMBER || !/^[-+.\d]/.test(text)) return text;
  if (/^\.(nan|NaN|NAN)$/.test(text)) return Number.NaN;
  const sign = text.startsWith("-") ? -1 : 1;
  const unsigned = text.replace(/^[-+]/, "");
  const digits = unsigned.replaceAll("_", "");
  if (INTEGER.test(unsigned)) return BigInt(sign) * integerOf(digits);
  if (FLOAT.test(unsigned) || FRACTION.test(text)) {
    return sign * digits.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
  }
  return /^\.(inf|Inf|INF)$/.test(unsigned) ? sign * Number.POSITIVE_INFINITY : text;
}

const ARGUMENT_INTEGER = /^[-+]?(0|[1-9](_?\d)*)$/;
const ARGUMENT_FLOAT = /^[-+]?((0|[1-9](_?\d)*)(\.(\d(_?\d)*)?)?|\.\d(_?\d)*)(e[-+]?\d(_?\d)*)?$/i;

/** An unquoted argument of a resolver, which has rules of its own. */
export function argumentScalar(text: string): Scalar {
  if (text.length > LONGEST_NUMBER) return text;
  if (/^null$/i.test(text)) return null;
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  if (ARGUMENT_INTEGER.test(text)) return BigInt(text.replaceAll("_", ""));
  if (ARGUMENT_FLOAT.test(text)) return Number(text.replaceAll("_", ""));
  return /^[-+]?(inf|nan)$/i.test(text) ? Number(text.replace(/inf/i, "Infinity")) : text;
}

function floatText(value: number): string {
  if (!Number.isFinite(value)) return String(value).replace("Infinity", "inf").toLowerCase();
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
  if (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e16) return value.toExponential().replace(/(?<=e[-+])\d$/, "0$&");
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

/** Python's `str`, which is how a value reads inside a longer string. */
export function pythonText(value: Scalar): string {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  return typeof value === "number" ? floatText(value) : String(value);
}
