export type Cleaner = (text: string) => string;

export const CLEANER_NAMES = [
  "whisper_en",
  "whisper_basic",
  "tacotron",
  "jaconv",
  "korean_cleaner",
  "vietnamese",
  "basic",
  "basic_ar",
  "basic_fa",
  "basic_th",
  "basic_tr",
  "basic_uz",
  "basic_zh",
  "tags",
] as const;

export type CleanerName = (typeof CLEANER_NAMES)[number];

const MODULES: Record<CleanerName, () => Promise<{ clean: Cleaner }>> = {
  whisper_en: () => import("./whisper/english.js"),
  whisper_basic: () => import("./whisper/basic.js"),
  tacotron: () => import("./tacotron/english.js"),
  jaconv: () => import("./jaconv.js"),
  korean_cleaner: () => import("./korean.js"),
  vietnamese: () => import("./vietnamese/words.js"),
  basic: () => import("./basic.js"),
  basic_ar: () => import("./languages/arabic.js"),
  basic_fa: () => import("./languages/persian.js"),
  basic_th: () => import("./languages/thai.js"),
  basic_tr: () => import("./languages/turkish.js"),
  basic_uz: () => import("./languages/uzbek.js"),
  basic_zh: () => import("./languages/chinese.js"),
  tags: () => import("./tags.js"),
};

/** A cleaner's name, or the path of a rules file. */
export type CleanType = CleanerName | `${string}.yaml` | `${string}.yml`;

export const isCleanerName = (text: string): text is CleanerName => Object.hasOwn(MODULES, text);

export const isRulesFile = (text: string): boolean => /\.ya?ml$/i.test(text);

const isWhisper = (type: string): type is CleanerName => isCleanerName(type) && type.startsWith("whisper");

/** As in ESPnet, the last Whisper cleaner listed runs in the place of each. */
export const whisperIn = (types: readonly string[]): CleanerName | undefined => types.findLast(isWhisper);

const inTurn =
  (steps: readonly Cleaner[]): Cleaner =>
  (text) =>
    steps.reduce((cleaned, clean) => clean(cleaned), text);

/** The cleaners and rules files, applied in order. */
export async function loadCleaner(types: readonly CleanType[]): Promise<Cleaner> {
  const steps: Cleaner[] = [];
  const named: Cleaner[] = [];
  for (const type of types) {
    if (isCleanerName(type)) {
      const { clean } = await MODULES[(isWhisper(type) && whisperIn(types)) || type]();
      named.push(clean);
      steps.push(clean);
    } else steps.push((await import("./rules.js")).loadRules(type, inTurn([...named])));
  }
  return inTurn(steps);
}
