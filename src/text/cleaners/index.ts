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

const MODULES: Partial<Record<CleanerName, () => Promise<{ clean: Cleaner }>>> = {
  korean_cleaner: () => import("./korean.js"),
};

const isWhisper = (name: CleanerName): boolean => name.startsWith("whisper");

/** The named cleaners, applied in order. As in ESPnet, the last Whisper cleaner listed runs in the place of each. */
export async function loadCleaner(names: readonly CleanerName[]): Promise<Cleaner> {
  const whisper = names.findLast(isWhisper);
  const modules = await Promise.all(
    names.map((name) => {
      const load = MODULES[whisper && isWhisper(name) ? whisper : name];
      if (!load) throw new Error(`The cleaner ${name} is not written yet`);
      return load();
    }),
  );
  return (text) => modules.reduce((cleaned, { clean }) => clean(cleaned), text);
}
