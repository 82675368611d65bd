// A browser's tab for one file of tests. An error in the page, or a request, fails the test.

import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { launch } from "./harness.js";

const WIDE = { width: 1280, height: 720 };
export const NARROW = { width: 800, height: 600 };

/** High enough for every row of a small run to be drawn. */
export const TALL = { width: 1280, height: 4000 };

/** Returns the code of the line at the top of the text. */
export const topLine = (page) =>
  page.evaluate(() => {
    const { left, top } = document.getElementById("diff").getBoundingClientRect();
    const row = document.elementFromPoint(left + 20, top + 10).closest(".row");
    return [...row.querySelectorAll(".code")].at(-1)?.textContent ?? row.textContent;
  });

/** Scrolls the text as a reader does, and waits until the page has heard of it. */
export const scrollTo = (page, top) =>
  page.evaluate(
    (top) =>
      new Promise((done) => {
        const box = document.getElementById("diff");
        box.scrollTo(0, top);
        // A browser tells of scrolling just before its next frame. An event alone may be an old one.
        requestAnimationFrame(() => done());
      }),
    top,
  );

/**
 * Clicks on something in the text or the graph. In Firefox, Playwright's own click first scrolls its
 * target to the middle, even one that is in sight, and the code then moves away from the pointer.
 */
export async function clickOn(locator) {
  await locator.evaluate((own) => {
    own.scrollIntoView({ block: "nearest" });
    return new Promise((done) => requestAnimationFrame(() => done()));
  });
  await locator.click({ scroll: "none" });
}

export async function openTab(name) {
  const browser = await launch(name);
  after(() => browser.close());
  const page = await browser.newPage({ viewport: WIDE });
  page.setDefaultTimeout(10_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on(
    "request",
    (request) => /^(file|data|about):/.test(request.url()) || faults.push(request.url()),
  );
  afterEach(() => assert.deepEqual(faults.splice(0), []));

  let visits = 0;
  let loaded = "";

  /**
   * Loading takes most of a test's time, so a page that is there already is only given its new
   * address. A link that a page wrote, which has the query of its visit, is always loaded afresh.
   */
  async function open(address, size = WIDE) {
    const [file, hash = ""] = address.split(/#(.*)/s);
    const isThere = file === loaded && isDeepStrictEqual(page.viewportSize(), size);
    loaded = file.replace(/\?\d+$/, "");
    if (isThere) {
      await page.evaluate((hash) => {
        document.activeElement.blur();
        getSelection().removeAllRanges();
        history.pushState(null, "", `#${hash}`);
        dispatchEvent(new PopStateEvent("popstate"));
      }, hash);
      return;
    }
    if (!isDeepStrictEqual(page.viewportSize(), size)) await page.setViewportSize(size);
    await page.goto(`${loaded}?${visits++}#${hash}`);
    await page.waitForSelector("body[data-ready]");
  }
  const texts = (selector) => page.locator(selector).allTextContents();
  const heading = () => page.textContent("#heading h2");
  async function press(...keys) {
    for (const key of keys) await page.keyboard.press(key);
  }
  async function pasted() {
    await page.evaluate(() => {
      const area = document.createElement("textarea");
      area.style.position = "fixed";
      document.body.append(area);
      area.focus();
    });
    await press("Control+v");
    const value = await page.inputValue("textarea");
    await page.evaluate(() => document.querySelector("textarea").remove());
    return value;
  }

  return { page, open, texts, heading, press, pasted };
}
