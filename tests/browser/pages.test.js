// The HTML reports and their SVG files, as Chromium lays them out. `.ci/browser` runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { globSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const MARKUP = `<img src=x onerror=alert(1)></text></svg><script>alert(2)</script> &amp; "q" ]]>`;
const AWKWARD = `title = '${MARKUP}'
[[roll]]
name = '${MARKUP}'
trials = 500
sweep = { bonus = "0..3", bonus_tags = [['${MARKUP}'], []] }
[[roll]]
sweep = { bonus = "0..20", penalty = "0..20" }
grid = "bonus,penalty"`;

const root = join(import.meta.dirname, "../..");
const scratch = mkdtempDisposableSync(join(tmpdir(), "yesand-"));
const out = join(scratch.path, "out");
writeFileSync(join(scratch.path, "awkward.toml"), AWKWARD);
execFileSync(
  process.env.YESAND ?? join(root, "target/debug/yesand"),
  ["run", join(root, "scenarios"), "awkward.toml", "--out", out, "--format", "html,md", "--charts"],
  { cwd: scratch.path, stdio: "pipe" },
);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
});
after(() => browser.close().then(() => scratch.remove()));

async function open(file, page) {
  await page.goto(pathToFileURL(join(out, file)).href);
  return page;
}

/** Runs in the page, and lists what a reader would find wrong with it. */
function flaws() {
  const found = [];
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) found.push(`the page is ${scrollWidth} pixels wide`);
  for (const chart of document.querySelectorAll("svg[role=img]")) {
    const frame = chart.getBoundingClientRect();
    const texts = [...chart.querySelectorAll("text")]
      .map((text) => [text.textContent, text.getBoundingClientRect()])
      .filter(([, box]) => box.width > 0);
    texts.forEach(([words, box], place) => {
      if (box.left < frame.left - 1 || box.right > frame.right + 1) found.push(`cut off: ${words}`);
      for (const [others, other] of texts.slice(0, place)) {
        const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
        const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
        if (across > 1 && down > 3) found.push(`overlapping: ${others} and ${words}`);
      }
    });
  }
  return found;
}

for (const [name, width, media] of [
  ["on a phone", 360, "screen"],
  ["on a desktop", 1280, "screen"],
  ["in print", 720, "print"],
]) {
  test(`every page fits ${name}, and loads nothing else`, async () => {
    const page = await browser.newPage({ viewport: { width, height: 800 } });
    const [files, requests, found] = [globSync("**/*.html", { cwd: out }), [], []];
    page.on("request", (request) => requests.push(request.url()));
    await page.emulateMedia({ media });
    for (const file of files) {
      await open(file, page);
      found.push(...(await page.evaluate(flaws)).map((flaw) => `${file}: ${flaw}`));
    }
    assert.deepEqual(found, []);
    assert.ok(files.length > 30);
    assert.equal(requests.length, files.length);
  });
}

test("every chart file is a picture whose text fits", async () => {
  const [page, files] = [await browser.newPage(), globSync("**/*.svg", { cwd: out })];
  assert.ok(files.length > 30);
  for (const file of files) {
    await open(file, page);
    assert.equal(await page.locator("parsererror, script, img").count(), 0, file);
    assert.deepEqual(await page.evaluate(flaws), [], file);
  }
});

test("dark mode is light on dark, but not in print", async () => {
  const page = await open("gm-screen.html", await browser.newPage({ colorScheme: "dark" }));
  const areLight = () =>
    page.evaluate(() => {
      const [body, title] = ["body", "svg .title"].map((own) => document.querySelector(own));
      const colours = [getComputedStyle(body).backgroundColor, getComputedStyle(title).fill];
      return colours.map((colour) => colour.match(/\d+/)[0] > 128);
    });
  assert.deepEqual(await areLight(), [false, true]);
  await page.emulateMedia({ media: "print" });
  assert.deepEqual(await areLight(), [true, false]);
});

test("users' text stays text, and the index leads to it", async () => {
  const page = await open("index.html", await browser.newPage());
  await page.getByRole("link", { name: "onerror" }).click();
  await page.waitForURL("**/awkward.html");
  assert.equal(await page.title(), MARKUP);
  assert.equal(await page.locator("h2").first().textContent(), MARKUP);
  assert.equal(await page.locator("script, img").count(), 0);
  assert.ok((await page.locator(".whisker").count()) > 0);
});
