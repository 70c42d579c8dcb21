// Pictures, opened in headless Chromium.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

let browser;

before(async () => {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((file) => existsSync(file));
  assert.ok(executablePath, "install chromium, or name a browser in CHROMIUM");
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});
after(() => browser?.close());

/** Opens a picture offline. The test fails on any console message, dialog, or request for another file. */
export async function open(t, repository, { file = "kg.html", ...options } = {}) {
  repository.kg("view", "--output", join(".git", file));
  const url = pathToFileURL(join(repository.folder, ".git", file)).href;
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, offline: true, ...options });
  const trouble = [];
  page.setDefaultTimeout(20_000);
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("dialog", (dialog) => trouble.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.url() === url || trouble.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(url);
  return page;
}

export const node = (page, name) => page.locator(".node", { has: page.locator("title", { hasText: name }) });
export const chosen = async (page) => (await page.locator(".chosen > title").allTextContents()).sort();
