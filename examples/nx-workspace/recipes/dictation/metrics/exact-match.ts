import { BaseMetric, type Batch, Field, type Scores } from "speech-measure";

export class ExactMatch extends BaseMetric {
  static inputs = [new Field("ref", "text"), new Field("hyp", "text")];
  static outputs = [new Field("accuracy", "number", { higherIsBetter: true })];
  private same = this.addState("same", 0, "sum");
  private total = this.addState("total", 0, "sum");

  update({ ref, hyp }: Batch<"ref" | "hyp">): void {
    this.same.value += ref.filter((text, row) => text === hyp[row]).length;
    this.total.value += ref.length;
  }

  compute(): Scores {
    return { accuracy: Math.round((100 * this.same.value) / this.total.value) };
  }
}
