import type { Scores } from "../contract.js";
import { NoValueError, RowError } from "../errors.js";
import { Field, scoreField } from "../field.js";
import type { ByteBatch } from "../metric.js";
import { readOptions } from "../options.js";
import { RowMetric } from "../row-metric.js";
import { numberIn, type RowTable, type Totals } from "../table.js";
import { joinColumns } from "../table-parts.js";

function secondsIn(batch: ByteBatch, name: string): RowTable {
  const values = Float64Array.from(batch[name] as number[]);
  const negative = values.findIndex((seconds) => seconds < 0);
  if (negative >= 0) throw new RowError(name, negative, `the ${name} is negative. Give it in seconds, as 0.75.`);
  return { size: values.length, names: [name], values };
}

/** The inverse real-time factor: the total duration of the audio over the total time that it took. */
export class RTFx extends RowMetric {
  static override inputs: readonly Field[] = [
    new Field("duration", "number"),
    new Field("time", "number", { role: "system" }),
  ];
  static override outputs: readonly Field[] = [scoreField("RTFx")];

  override readonly settings = {};

  constructor(options: object = {}) {
    super();
    readOptions("RTFx", {}, options, new.target !== RTFx);
  }

  override measureBatch(batch: ByteBatch): RowTable {
    return joinColumns([secondsIn(batch, "duration"), secondsIn(batch, "time")]);
  }

  score(totals: Totals): Scores {
    const time = numberIn(totals, "time");
    if (time === 0)
      throw new NoValueError("every time is 0, so RTFx has no value. Write the seconds with more places.");
    return { RTFx: numberIn(totals, "duration") / time };
  }
}
