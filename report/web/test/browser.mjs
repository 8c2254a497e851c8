// Uses the report as a reader does. `tests/it/consumers.rs` writes the sample reports and starts this.

import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import { after, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const [small, large, empty, awkward, oddPath] = process.argv.slice(2);
const onPath = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, "chromium"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--disable-gpu", "--disable-quic"],
});

const SECTIONS = ["overview", "functions", "findings", "blockers", "classes", "changes"];
const SPEED = "function?file=scripts/libs/pump.ctl&name=pump_speed";
const PAGES = [...SECTIONS, SPEED, `file?${new URLSearchParams({ file: oddPath })}`];

/**
 * Opens a report from disk. Any error in the page, or request to anything but the disk, fails the test.
 * @param {string} folder
 * @param {(page: Page, requests: string[]) => Promise<void>} use
 * @param {"light" | "dark"} colorScheme
 */
async function visit(folder, use, colorScheme = "light") {
  const page = await browser.newPage({ colorScheme });
  /** @type {{errors: string[], requests: string[]}} */
  const { errors, requests } = { errors: [], requests: [] };
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(path.join(folder, "report/index.html")).href);
  await page.waitForSelector("main[data-view]");
  await use(page, requests);
  assert.deepEqual([...errors, ...requests.filter((url) => !url.startsWith("file:"))], []);
  await page.close();
}

/**
 * Does something that leads to another page, and gives that page's text.
 * @param {Page} page @param {() => Promise<unknown>} act
 */
async function follow(page, act) {
  const old = await page.waitForSelector("main");
  await act();
  await old.waitForElementState("hidden");
  return page.innerText("main");
}

/** @param {Page} page @param {string} hash */
const go = (page, hash) => follow(page, () => page.evaluate((hash) => (location.hash = hash), hash));

describe("the report", () => {
  after(() => browser.close());

  test("answers the four questions in order", () => visit(small, async (page) => {
    assert.deepEqual(await page.locator(".card strong").allInnerTexts(), ["50%", "50%", "5", "Decide"]);
    assert.match(await page.innerText("main"), /Gate missed: line coverage is 50.0%/);
    await page.waitForSelector('.tile[title="pump_speed: coverage 50%"]');
    await follow(page, () => page.click("#by-confidence"));
    await page.waitForSelector('.tile[title="pump_speed: confidence 0.50"]');
  }));

  test("shows a function's tests, its lines without relying on colour, and its twin", () => visit(small, async (page) => {
    assert.match(await go(page, SPEED), /returns 0\s+level = 7\s+returns 0\s+1\.00/);
    assert.deepEqual(await page.locator(".line.partial > *").allTextContents(), ["3", "◐ 1 (1/2)", "0.50", "  if (level > gLimit)"]);
    assert.match(await page.innerText(".line.missed"), /✗ none/);
    assert.match(await page.innerText(".line.added"), /\+\s+int pump_speed_sp\(int level, int gLimit\)/);
    assert.match(await go(page, "changes"), /New findings.*▼ 3 → 1/s);
  }));

  test("keeps the users' text as text", () => visit(small, async (page) => {
    assert.equal(await page.textContent(".brand span"), awkward);
    for (const hash of PAGES) {
      const text = await go(page, hash);
      assert.ok(hash === "classes" || text.includes(awkward), `${hash}: ${text}`);
      assert.equal(await page.locator("img, main script").count(), 0);
    }
    assert.equal(await page.textContent(".line.missed > :last-child"), awkward);
  }));

  for (const scheme of /** @type {const} */ (["light", "dark"])) {
    test(`passes axe's checks of accessibility in the ${scheme} theme`, () => visit(small, async (page) => {
      assert.equal(await page.getAttribute("#theme", "aria-pressed"), String(scheme === "dark"));
      await page.evaluate(axe.source);
      for (const hash of PAGES) {
        await go(page, hash);
        /** @type {import("axe-core").AxeResults} */
        const { violations } = await page.evaluate("axe.run({preload: false, runOnly: ['wcag2a', 'wcag2aa']})");
        assert.deepEqual(violations.map(({ id, nodes }) => `${hash}: ${id}: ${nodes[0].html}`), []);
      }
    }, scheme));
  }

  test("lets the keyboard find one of 25,000 functions, and loads only its file", () => visit(large, async (page, requests) => {
    await page.waitForSelector(".tile");
    assert.ok(await page.locator(".tile").count() < 1000);
    assert.match(await follow(page, () => page.press(".tile:not([tabindex])", "Enter")), / \/ area\d\d/);

    await go(page, "functions");
    assert.equal(await page.locator("tbody tr").count(), 100);
    await page.press("th:has-text('Missed') button", "Enter");
    assert.equal(await page.innerText("tbody td >> nth=4"), "0");
    await page.keyboard.press("Enter");
    assert.equal(await page.innerText("tbody td >> nth=4"), "2");
    await page.keyboard.type("/n24321");
    assert.equal(await page.innerText("[role=status]"), "1 of 25,000");
    assert.match(await follow(page, () => page.press("tbody a", "Enter")), /^function24321/);
    assert.equal(requests.filter((url) => /\/(source|results)\//.test(url)).length, 2);

    await follow(page, () => page.goBack());
    assert.equal(await page.inputValue("input"), "n24321");
  }));

  test("has every section even when it is empty", () => visit(empty, async (page) => {
    for (const hash of SECTIONS) assert.doesNotMatch(await go(page, hash), /cannot be shown|NaN|undefined/);
    assert.match(await go(page, SPEED), /is not in this report/);
  }));

  test("names a part of it that is missing", () => visit(large, async (page) => {
    rmSync(path.join(large, "report/catalogues.js"));
    assert.match(await go(page, "classes"), /Cannot read catalogues\.js/);
  }));
});
