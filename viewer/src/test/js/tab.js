// A browser's tab for one file of tests. An error in the page, or a request, fails the test.

import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { launch } from "./harness.js";

const WIDE = { width: 1280, height: 720 };
export const NARROW = { width: 800, height: 600 };

/** High enough for every row of a small run to be drawn. */
export const TALL = { width: 1280, height: 4000 };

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

  async function open(address, size = WIDE) {
    await page.goto("about:blank");
    if (!isDeepStrictEqual(page.viewportSize(), size)) await page.setViewportSize(size);
    await page.goto(address);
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
