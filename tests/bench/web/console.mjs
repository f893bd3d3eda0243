// console_bench: how the console pans and zooms the largest maps, against a tiny one.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { launchBrowser, openConsole, sees } from "../../client/web/browser.js";
import {
  BIN,
  DATA,
  ENV,
  eventually,
  run,
  startBoth,
  temporaryFolder,
} from "../../client/web/rig.js";

const cleanUps = [];
const scope = { after: (cleanUp) => cleanUps.unshift(cleanUp) };

function squareOf(side) {
  const cells = Buffer.alloc(side * side).map((_, i) => {
    const [x, y] = [i % side, Math.floor(i / side)];
    return Math.imul((x >> 3) * 7919 + (y >> 3), 0x9e3779b1 + (y >> 3)) >>> 29 === 0 ? 1 : 0;
  });
  return { width: side, height: side, cells: cells.toString("base64") };
}

/** Zooms in and out again while panning, a step at each frame. Gives the frames' times, in order. */
async function fly() {
  const surface = document.querySelector("#marks");
  const times = [];
  for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < 120; frame++) {
    const wheel = { deltaY: frame < 60 ? -30 : 30, clientX: 600, clientY: 400, bubbles: true };
    surface.dispatchEvent(new WheelEvent("wheel", wheel));
    surface.dispatchEvent(
      new KeyboardEvent("keydown", { key: frame < 60 ? "ArrowLeft" : "ArrowRight" }),
    );
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  return times.sort((a, b) => a - b);
}

const browser = await launchBrowser();
try {
  // Too little cache for the large indexes, whose builds would take the browser's core.
  const { server, url, call } = await startBoth(scope, { serverFlags: ["--cache-mb", "200"] });
  const maps = { "64x64": squareOf(64), "4096x4096": squareOf(4096) };
  for (const [mapId, grid] of Object.entries(maps)) await call("UploadMap", { mapId, grid });
  const ids = Object.keys(maps);
  if (DATA) {
    const file = join(temporaryFolder(scope), "NY.gr");
    writeFileSync(file, gunzipSync(readFileSync(join(DATA, "roads/USA-road-d.NY.gr.gz"))));
    const flags = ["--server", server.address, "upload", file, "--id", "new-york"];
    await run(join(BIN, "pathfinder"), flags, { env: ENV });
    ids.push("new-york");
  } else {
    console.log("console: new-york skipped: PATHFINDER_DATA_DIR does not name the public maps");
  }
  console.log("console: 1280x800, no GPU; seconds to a first answer, and frames' milliseconds");
  for (const mapId of ids) {
    await eventually(async () => (await call("GetMap", { mapId })).map.indexed, 600);
    const start = performance.now();
    const page = await openConsole(scope, browser, `${url}/#map=${mapId}`);
    await page.waitForSelector("#answer", { timeout: 120_000 });
    const seconds = (performance.now() - start) / 1000;
    const times = await page.evaluate(fly);
    const [median, slow] = [times[60], times[114]].map((time) => time.toFixed(0));
    console.log(
      `  ${mapId.padEnd(10)} opens in ${seconds.toFixed(1)}; median ${median}, 95% within ${slow}`,
    );
    const edit =
      mapId === "new-york"
        ? { edge: { edge: 0, closed: true } }
        : { region: { width: 1, height: 1 }, terrain: 5 };
    const { map } = await call("EditMap", { mapId, edits: [edit] });
    const edited = performance.now();
    await sees(page, "#map-facts", new RegExp(`Version\\s+${map.version}\\s`));
    console.log(
      `  ${"".padEnd(10)} shows an edit in ${((performance.now() - edited) / 1000).toFixed(1)}`,
    );
    await page.close();
  }
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
  await browser.close();
}
