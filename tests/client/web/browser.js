// Chromium, and what a person does in the console.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { ENV, eventually } from "./rig.js";

export function launchBrowser() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "put chromium on PATH, or name a browser in CHROMIUM");
  const args = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
  ];
  return chromium.launch({ executablePath, args, env: ENV });
}

/** The test `t` fails if the page throws, or asks any other site for anything. */
export async function openConsole(t, browser, url, options = {}) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => {
    if (!request.url().startsWith(new URL(url).origin)) faults.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/** Waits until an element's text matches. */
export async function sees(page, selector, pattern) {
  let text;
  await eventually(async () => {
    text = await page.innerText(selector);
    return (await page.isVisible(selector)) && pattern.test(text);
  }).catch(() => assert.fail(`${selector} says “${text}”, not ${pattern}`));
}

export const seesCost = (page, cost) => sees(page, "#answer", new RegExp(`Cost\\s+${cost}\\s`));

export const requestOf = async (page) => JSON.parse(await page.inputValue("#request"));

/** The page's position of a spot of the plan, by the view that the URL records. */
export async function screenOf(page, x, y) {
  const view = await eventually(() => new URLSearchParams(page.url().split("#")[1]).get("view"));
  const [centreX, centreY, scale] = view.split(",").map(Number);
  const box = await page.locator("#marks").boundingBox();
  return [
    box.x + box.width / 2 + (x - centreX) * scale,
    box.y + box.height / 2 + (y - centreY) * scale,
  ];
}

export async function drag(page, from, to) {
  await page.mouse.move(...(await screenOf(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await screenOf(page, ...to)), { steps: 3 });
  await page.mouse.up();
}

/** The colour that a canvas has at a spot of the plan, as "r,g,b,a". */
export async function colourAt(page, canvas, x, y) {
  return page.evaluate(
    ([selector, left, top]) => {
      const element = document.querySelector(selector);
      const box = element.getBoundingClientRect();
      return element
        .getContext("2d")
        .getImageData(left - box.x, top - box.y, 1, 1)
        .data.join();
    },
    [canvas, ...(await screenOf(page, x, y))],
  );
}

export async function dropFiles(page, files) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

/** The console's address for a question. */
export function linkTo(url, { mapId, ...request }, rpc = "FindPath") {
  return `${url}/#${new URLSearchParams({ map: mapId, rpc, request: JSON.stringify(request) })}`;
}
