import { Field, type Row, RowMetric, type Sums } from "speech-measure";

export class ExactMatch extends RowMetric {
  static inputs = [new Field("ref", "text"), new Field("hyp", "text")];
  static outputs = [new Field("accuracy", "number", { higherIsBetter: true, places: 0 })];

  row({ ref, hyp }: Row<typeof ExactMatch>) {
    return { same: Number(ref === hyp), all: 1 };
  }

  score({ same, all }: Sums<ExactMatch>) {
    return { accuracy: (100 * same) / all };
  }
}
