import fc from "fast-check";
import { expect, it } from "vitest";
import { Top } from "../../src/compare/explain/top.js";

it("keeps what a stable sort of the whole stream puts first", () => {
  const order = (a, b) => a.amount - b.amount;
  fc.assert(
    fc.property(fc.array(fc.nat(9), { maxLength: 60, size: "max" }), fc.nat(8), (amounts, most) => {
      const items = amounts.map((amount, row) => ({ amount, row }));
      const top = new Top(most, order);
      for (const item of items) top.offer(item);
      expect(top.items).toEqual(items.toSorted(order).slice(0, most));
    }),
    { seed: 1 },
  );
});
