// Math.max and Math.min compile to branches, and which of two neighbouring cells wins cannot be predicted.
export const larger = (a: number, b: number): number => (a - ((a - b) & ((a - b) >> 31))) | 0;
export const smaller = (a: number, b: number): number => (b + ((a - b) & ((a - b) >> 31))) | 0;
