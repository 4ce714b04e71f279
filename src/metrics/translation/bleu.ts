import * as z from "zod/mini";
import { oneOf } from "../../support/choice.js";
import { InputError } from "../../support/errors.js";
import { fixed, writeLines } from "../artifact.js";
import type { Scores } from "../contract.js";
import { type Field, scoreField } from "../field.js";
import { CLEANERS_OPTION, readOptions, switchOption } from "../options.js";
import { numberIn, type RowTable, type Totals } from "../table.js";
import { joinColumns } from "../table-parts.js";
import { bleuColumns, bleuFrom, countBleu, ORDERS } from "./bleu-score.js";
import { chrfColumns, chrfFrom, countChrf } from "./chrf.js";
import { removePunctuation, TOKENISERS, type TokeniserName } from "./tokenisers.js";
import { countEdits, editColumns, editRateFrom } from "./translation-edit-rate.js";
import { TranslationMetric, type TranslationOptions } from "./translation-metric.js";
import type { Sentences } from "./word-pairs.js";

export interface BLEUOptions extends TranslationOptions {
  tokenize?: "13a" | "zh" | "char" | "intl" | "none" | null;
  /** Whether every output is given a second time, with `_lc` after its name. Only BLEU is then lower-cased. */
  also_lowercase?: boolean | null;
  /** Whether those outputs leave punctuation out. */
  lc_remove_punctuation?: boolean | null;
  chrf?: boolean | null;
  ter?: boolean | null;
}

const OPTIONS = {
  clean_types: CLEANERS_OPTION,
  tokenize: z._default(oneOf(Object.keys(TOKENISERS) as TokeniserName[]), "13a"),
  also_lowercase: switchOption(true),
  lc_remove_punctuation: switchOption(true),
  chrf: switchOption(true),
  ter: switchOption(true),
};

type Settings = z.output<z.ZodMiniObject<typeof OPTIONS>>;

const NEED_MODELS = ["ja-mecab", "ko-mecab", "spm", "flores101", "flores200", "spBLEU-1K"];
/** Stands where sacrebleu's signatures have its version. */
const VERSION = "version:speech-measure";

/** The columns of the text as it is, and of its `_lc` form. */
const PASSES = ["", "_lc"].map((suffix) => ({
  suffix,
  bleu: bleuColumns(suffix),
  chrf: chrfColumns(suffix),
  ter: editColumns(suffix),
}));

type Pass = (typeof PASSES)[number];
type Parts = Pick<Settings, "also_lowercase" | "chrf" | "ter">;

const passesOf = ({ also_lowercase }: Parts): Pass[] => PASSES.slice(0, also_lowercase ? 2 : 1);

const outputsOf = (parts: Parts): Field[] =>
  passesOf(parts).flatMap(({ suffix }) => {
    const secondary = suffix !== "";
    return [
      scoreField(`BLEU${suffix}`, { secondary }),
      scoreField(`BLEU_brevity_penalty${suffix}`, { places: 4, secondary: true }),
      ...ORDERS.map((order) => scoreField(`BLEU_${order}gram_prec${suffix}`, { secondary: true })),
      ...(parts.chrf ? [scoreField(`chrF2${suffix}`, { secondary })] : []),
      ...(parts.ter ? [scoreField(`TER${suffix}`, { higherIsBetter: false, secondary })] : []),
    ];
  });

function settingsFrom(options: BLEUOptions | undefined, isSubclass: boolean): Settings {
  if (NEED_MODELS.includes(String(options?.tokenize))) {
    throw new InputError(
      `BLEU: the tokeniser ${options?.tokenize} needs a dictionary or a model, and is not built in. Use tokenize: char, or tokenise the files first and use tokenize: none.`,
    );
  }
  return readOptions("BLEU", OPTIONS, options, isSubclass);
}

/** ESPnet's class for translation: sacrebleu's BLEU, chrF and translation edit rate. */
export class BLEU extends TranslationMetric {
  static override outputs: readonly Field[] = outputsOf({ also_lowercase: true, chrf: true, ter: true });
  static override runsOnThreads = true;

  override readonly settings: Settings;
  readonly #passes: Pass[];

  constructor(options: BLEUOptions = {}) {
    const settings = settingsFrom(options, new.target !== BLEU);
    super({ outputs: new.target.outputs === BLEU.outputs ? outputsOf(settings) : undefined });
    this.settings = settings;
    this.#passes = passesOf(settings);
    this.cost *= this.#passes.length * (1 + Number(settings.chrf) + Number(settings.ter));
  }

  protected count(sentences: Sentences): RowTable {
    const { tokenize, lc_remove_punctuation, chrf, ter } = this.settings;
    const tokenise = TOKENISERS[tokenize];
    const tables = this.#passes.flatMap((pass) => {
      const { ref, hyp } = sentences;
      const isBare = pass.suffix && lc_remove_punctuation;
      const text = isBare ? { ref: ref.map(removePunctuation), hyp: hyp.map(removePunctuation) } : sentences;
      return [
        countBleu(text, pass.bleu, pass.suffix ? (sentence) => tokenise(sentence.toLowerCase()) : tokenise),
        ...(chrf ? [countChrf(text, pass.chrf)] : []),
        ...(ter ? [countEdits(text, pass.ter)] : []),
      ];
    });
    const size = sentences.ref.length;
    return joinColumns([...tables, { size, names: ["sentences"], values: new Uint32Array(size).fill(1) }]);
  }

  protected adviceOnUnspaced(): string | undefined {
    if (!["zh", "char"].includes(this.settings.tokenize)) return "Set tokenize to zh for Chinese, or else to char.";
    return this.settings.ter ? "TER splits only at spaces, so it says little here." : undefined;
  }

  score(totals: Totals): Scores {
    const scores: Scores = {};
    for (const { suffix, bleu, chrf, ter } of this.#passes) {
      const { score, penalty, precisions } = bleuFrom(totals, bleu);
      scores[`BLEU${suffix}`] = score;
      scores[`BLEU_brevity_penalty${suffix}`] = penalty;
      for (const order of ORDERS) scores[`BLEU_${order}gram_prec${suffix}`] = precisions[order - 1];
      if (this.settings.chrf) scores[`chrF2${suffix}`] = chrfFrom(totals, chrf);
      if (this.settings.ter) scores[`TER${suffix}`] = editRateFrom(totals, ter);
    }
    return scores;
  }

  /** The lines that sacrebleu prints, each with its signature. */
  #linesOf({ suffix, bleu, chrf, ter }: Pass, totals: Totals): string[] {
    const { settings } = this;
    const { score, penalty, precisions, hypLength, refLength } = bleuFrom(totals, bleu);
    const signature = `BLEU|nrefs:1|case:${suffix ? "lc" : "mixed"}|eff:no|tok:${settings.tokenize}|smooth:exp|${VERSION}`;
    const ratio = fixed(refLength > 0 ? hypLength / refLength : 0, 3);
    const lengths = `(BP = ${fixed(penalty, 3)} ratio = ${ratio} hyp_len = ${hypLength} ref_len = ${refLength})`;
    const lines = [
      `${signature} = ${fixed(score, 2)} ${precisions.map((each) => fixed(each, 1)).join("/")} ${lengths}`,
    ];
    if (settings.chrf)
      lines.push(
        `chrF2|nrefs:1|case:mixed|eff:yes|nc:6|nw:0|space:no|${VERSION} = ${fixed(chrfFrom(totals, chrf), 2)}`,
      );
    if (settings.ter) {
      const rate = fixed(editRateFrom(totals, ter), 2);
      lines.push(`TER|nrefs:1|case:lc|tok:tercom|norm:no|punct:yes|asian:no|${VERSION} = ${rate}`);
    }
    return lines;
  }

  override writeArtifacts(testDir: string): void {
    const totals = this.columnTotals();
    const lines = this.#passes.flatMap((pass) => this.#linesOf(pass, totals));
    writeLines(testDir, `${this.artifactStem}_detail`, [...lines, `sentences: ${numberIn(totals, "sentences")}`]);
  }
}
