import { cachingTests } from "./caching.js";
import { onEachNx } from "./matrix.js";
import { safetyTests } from "./safety.js";
import { setUpTests } from "./set-up.js";

// One file, so that each Nx is installed once.
onEachNx((setup) => {
  setUpTests(setup);
  cachingTests(setup);
  safetyTests(setup);
});
