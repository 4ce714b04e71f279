const SPACE_CODE = 0x20;
const SLOTS = 1 << 17;

const mix = (hash: number, code: number): number => (hash * 31 + code) & (SLOTS - 1);
const isLowerAscii = (code: number): boolean => code >= 0x61 && code <= 0x7a;

/**
 * Most words pass through a cleaner unchanged, and making a string of each is most of the cost.
 * The function returned takes words with single spaces between them, and hands `rewrite` only the runs of notable
 * ones: those in `vocabulary`, those that do not start with a to z, and a few whose hashes collide.
 */
export function sieve(vocabulary: Iterable<string>, rewrite: (words: string[]) => string[]): (text: string) => string {
  const notable = new Uint8Array(SLOTS);
  for (const word of vocabulary) {
    notable[Array.from(word, (letter) => letter.charCodeAt(0)).reduce(mix, 0)] = 1;
  }
  return (text) => {
    const { length } = text;
    let result = "";
    let copied = 0;
    let run: string[] = [];
    const endRun = (): void => {
      result += rewrite(run).join(" ");
      run = [];
    };
    for (let start = 0, end = 0; start < length; start = ++end) {
      let hash = 0;
      for (; end < length; end++) {
        const code = text.charCodeAt(end);
        if (code === SPACE_CODE) break;
        hash = mix(hash, code);
      }
      if (notable[hash] || !isLowerAscii(text.charCodeAt(start))) {
        if (run.length === 0) result += text.slice(copied, start);
        run.push(text.slice(start, end));
        copied = end;
      } else if (run.length > 0) {
        endRun();
      }
    }
    if (run.length > 0) endRun();
    return result + text.slice(copied);
  };
}
