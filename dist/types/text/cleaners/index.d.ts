export type Cleaner = (text: string) => string;
export declare const CLEANER_NAMES: readonly ["whisper_en", "whisper_basic", "tacotron", "jaconv", "korean_cleaner", "vietnamese", "basic"];
export type CleanerName = (typeof CLEANER_NAMES)[number];
/** The named cleaners, applied in order. As in ESPnet, the last Whisper cleaner listed runs in the place of each. */
export declare function loadCleaner(names: readonly CleanerName[]): Promise<Cleaner>;
