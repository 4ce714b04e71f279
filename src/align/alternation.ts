// Markers in a reference that spell sclite's `{ a / b c / @ }`. Tokens are never negative.
export const OPEN = -1;
export const OR = -2;
export const CLOSE = -3;
export const NOTHING = -4;
