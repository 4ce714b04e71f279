const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** Unlike `Number`, it takes no blank, hexadecimal or infinity. */
export const isDecimal = (text: string): boolean => DECIMAL.test(text);
