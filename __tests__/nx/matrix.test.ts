import { cachingTests } from "./caching.js";
import { onEachNx } from "./matrix.js";
import { nestedTests } from "./nested.js";
import { safetyTests } from "./safety.js";
import { setUpTests } from "./set-up.js";
import { sharingTests } from "./sharing.js";

// One file, so that each Nx is installed once.
onEachNx((setup) => {
  setUpTests(setup);
  cachingTests(setup);
  safetyTests(setup);
  nestedTests(setup);
  sharingTests(setup);
});
