export type Cleaner = (text: string) => string;

export const CLEANER_NAMES = [
  "whisper_en",
  "whisper_basic",
  "tacotron",
  "jaconv",
  "korean_cleaner",
  "vietnamese",
  "basic",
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
};

const isWhisper = (name: CleanerName): boolean => name.startsWith("whisper");

/** The named cleaners, applied in order. As in ESPnet, the last Whisper cleaner listed runs in the place of each. */
export async function loadCleaner(names: readonly CleanerName[]): Promise<Cleaner> {
  const whisper = names.findLast(isWhisper);
  const modules = await Promise.all(names.map((name) => MODULES[whisper && isWhisper(name) ? whisper : name]()));
  return (text) => modules.reduce((cleaned, { clean }) => clean(cleaned), text);
}
