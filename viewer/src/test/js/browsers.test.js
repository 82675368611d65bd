// What must work in every browser, on pages that are made once for all of them.

import { describe } from "node:test";
import { testCopyingAndHistory } from "./agreement.js";
import { testCopying } from "./copying.js";
import { testGraph } from "./graph.js";
import { BROWSERS } from "./harness.js";
import { testLists } from "./lists.js";
import { clang } from "./pages.js";
import { testPlace } from "./place.js";
import { testSource } from "./source.js";
import { openTab } from "./tab.js";
import { testTwoRuns } from "./two-runs.js";

for (const browser of ["Chromium", "Firefox"]) {
  const skip = browser === "Firefox" && !BROWSERS.Firefox && "Firefox is not installed";
  describe(browser, { skip }, async () => {
    const tab = await openTab(browser);
    // clang.test.js has these in Chromium.
    if (browser === "Firefox") {
      const chosen = clang.steps.findLast((step) => step.pass === "InstCombinePass" && step.added);
      testCopyingAndHistory(tab, { ...clang, chosen });
    }
    for (const tests of [testCopying, testGraph, testPlace, testLists, testSource, testTwoRuns])
      tests(tab);
  });
}
