// The console in Chromium, against a real server.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  colourAt,
  drag,
  dropFiles,
  launchBrowser,
  linkTo,
  openConsole,
  requestOf,
  screenOf,
  sees,
  seesCost,
} from "./browser.js";
import {
  cell,
  drawn,
  ENV,
  eventually,
  run,
  startBoth,
  startServer,
  temporaryFolder,
} from "./rig.js";

const browser = await launchBrowser();
after(() => browser.close());

const ROOM = {
  mapId: "room",
  grid: drawn(
    [
      "...3...", //
      "######.",
      ".......",
      "#######",
      ".......",
    ].join("/"),
  ),
};
const ROUND_THE_WALL = { mapId: "room", start: cell(0, 0), goal: cell(0, 2), explain: true };
const CLEAR = "0,0,0,0";

async function openRoom(t, { serverFlags, ...options } = {}) {
  const programs = await startBoth(t, { serverFlags });
  await programs.call("UploadMap", ROOM);
  const page = await openConsole(t, browser, linkTo(programs.url, ROUND_THE_WALL), options);
  await seesCost(page, 16);
  return { ...programs, page };
}

async function openMap(page, id) {
  await page.click(`#maps [value="${id}"]`);
  await sees(page, "#map-facts", new RegExp(`ID\\s+${id}\\s`));
  await sees(page, "#answer", /Path found/);
}

test("an empty server offers samples, and each kind answers every question that it has", async (t) => {
  const { url, call } = await startBoth(t);
  const page = await openConsole(t, browser, url);
  await page.click("#add-samples");
  await sees(page, "#map-facts", /island/);
  assert.ok(await page.isHidden("#welcome"));
  const all = { Reach: /Reachable/, Flow: /Flow field/, Fleet: /Fleet planned.*Agents\s+40/s };
  for (const [id, tabs] of [
    ["bridge", []],
    ["castle", []],
    ["canyon", []],
    ["hexagons", ["Reach", "Flow", "Fleet"]],
    ["town", ["Reach", "Fleet"]],
    ["tower", ["Reach", "Flow", "Fleet"]],
  ]) {
    await openMap(page, id);
    const { path } = await call("FindPath", await requestOf(page));
    assert.ok(path.cost > 10, id);
    await seesCost(page, path.cost.toLocaleString("en", { maximumFractionDigits: 2 }));
    for (const tab of tabs) {
      await page.getByLabel(tab, { exact: true }).check();
      await sees(page, "#answer", all[tab]);
    }
  }
  await sees(page, "#tick-text", /tick [1-9]/);
  await page.fill("#tick", "3");
  await sees(page, "#player", /Play\s+tick 3 of/);

  await page.fill("#search", "OW");
  await sees(
    page,
    "#maps",
    /^tower\ngrid · 43×31, 3 levels\nv\d+ · .*iB · index.*\ntown\ngraph[^\n]*\n[^\n]*$/,
  );
});

test("the path follows its pins and options, or says why it cannot", async (t) => {
  const { page } = await openRoom(t);
  await sees(page, "#answer", /Method\s+\w.*Search\s+[\d.]+ (µs|ms)/s);
  assert.notEqual(await colourAt(page, "#marks", 3.5, 2.5), CLEAR);
  await page.mouse.move(...(await screenOf(page, 3.5, 0.5)));
  await sees(page, "#hover", /^3,0 · terrain 3, cost 3$/);

  await drag(page, [0.5, 2.5], [5.5, 0.5]);
  await seesCost(page, 7);
  await eventually(async () => (await colourAt(page, "#marks", 3.5, 2.5)) === CLEAR);
  await page.getByLabel("Terrain costs").fill("3 = 10");
  await page.keyboard.press("Enter");
  await seesCost(page, 14);

  await drag(page, [5.5, 0.5], [5.5, 4.5]);
  await sees(page, "#answer", /No path/);
  await sees(page, "#explanation", /\w+ \w+/);

  const colours = () => Promise.all([1.2, 5.5].map((x) => colourAt(page, "#scene", x, 0.5)));
  const [near, far] = await colours();
  await page.getByLabel("Reach", { exact: true }).check();
  await page.getByLabel("Max cost").fill("2");
  await sees(page, "#answer", /Places\s+3\s/);
  await eventually(async () => (await colours())[0] !== near && (await colours())[1] === far);
});

test("hexagons, levels, roads and meshes are where the server has them", async (t) => {
  const { url, call } = await startBoth(t);
  const page = await openConsole(t, browser, url);
  const show = async (mapId, data, ends, cost) => {
    assert.equal((await call("UploadMap", { mapId, ...data })).status, 200);
    await page.goto(linkTo(url, { mapId, ...ends }));
    await seesCost(page, cost);
  };
  const hover = async (x, y, pattern) => {
    await page.mouse.move(...(await screenOf(page, x, y)));
    await sees(page, "#hover", pattern);
  };

  for (const layout of ["ODD_ROWS", "EVEN_ROWS", "ODD_COLUMNS", "EVEN_COLUMNS"]) {
    const grid = drawn("..../..../..../....", { layout: `LAYOUT_HEX_${layout}`, movement: {} });
    await show(layout, { grid }, { start: cell(0, 0), goal: cell(1, 0) }, 1);
    for (const point of [
      { x: 2.1, y: 1.5 },
      { x: 1.5, y: 2.1 },
      { x: 2.9, y: 2.7 },
    ]) {
      const { path } = await call("FindPath", { mapId: layout, start: { point }, goal: { point } });
      await hover(point.x, point.y, new RegExp(`^${path.x[0]},${path.y[0]} `));
    }
  }

  const upstairs = (x) => ({ ...cell(x, 0), level: 1 });
  const links = [{ id: 7, start: cell(2, 0), end: upstairs(2), cost: 5 }];
  const floors = { grid: drawn(".../.4.", { levels: 2, links }) };
  await show("floors", floors, { start: cell(0, 0), goal: upstairs(0) }, 12);
  await hover(2.5, 0.5, /link 7: 2,0@0 → 2,0@1/);
  await page.fill("#level", "1");
  await hover(1.5, 0.5, /^1,0@1 · terrain 4/);

  const corner = { nodeCount: 3, tails: [0, 1], heads: [1, 2], costs: [100, 10] };
  const point = (x, y, z) => ({ point: { x, y, z } });
  const ends = { start: point(0, 0), goal: point(100, 100), snapToEdges: true };
  await show("road", { graph: { ...corner, x: [0, 100, 100], y: [0, 0, 100] } }, ends, 110);
  await drag(page, [0, 0], [50, -5]);
  await seesCost(page, "(59\\.[89]\\d*|60|60\\.[01]\\d*)");
  await page.getByLabel("Wall").check();
  await drag(page, [90, -50], [104, -50]);
  await seesCost(page, "(49\\.[89]\\d*|50|50\\.[01]\\d*)"); // The goal moves to the road that is left.
  await show("unplaced", { graph: corner }, { start: { node: 0 }, goal: { node: 1 } }, 100);
  await sees(page, "#hover", /No coordinates|node/);

  const slope = {
    x: [0, 10, 10, 0],
    y: [0, 0, 10, 10],
    z: [0, 5, 5, 0],
    corners: [0, 1, 2, 0, 2, 3],
  };
  await show(
    "slope",
    { mesh: { ...slope, up: "UP_Z" } },
    { start: point(1, 2, 0.5), goal: point(1, 9, 0.5) },
    7,
  );
  await hover(8, -2, /^(7\.9|8).*,(1\.9|2).*,(3\.9|4).* · polygon 0/);
  await page.getByLabel("Wall").check();
  await drag(page, [8, -2], [8, -3]);
  await sees(page, "#map-facts", /Fork of\s+slope/);
  await hover(8, -2, /polygon 0 · terrain 1, blocked/);

  const movement = {
    terrain: [
      { terrain: 1, cost: 1 },
      { terrain: 255, blocked: true },
    ],
  };
  const across = { start: point(1, 2, 0.5), goal: point(1, 9, 0.5) };
  await show("detour", { mesh: { ...slope, up: "UP_Z", movement } }, across, 7);
  await page.getByLabel("Wall").check();
  await drag(page, [8, -2], [8, -3]);
  await hover(8, -2, /polygon 0 · terrain 255, blocked/);
  const along = { start: cell(0, 0), goal: cell(2, 0) };
  await show("fen", { grid: drawn(".../...", { movement }) }, along, 2);
  await page.getByLabel("Wall").check();
  await drag(page, [1.5, 1.5], [1.5, 1.5]);
  await hover(1.4, 1.4, /terrain 255, blocked/);
});

test("paint goes on a fork unless the live map is chosen, and others' edits show", async (t) => {
  const { page, call } = await openRoom(t);
  const liveCost = async () => (await call("FindPath", ROUND_THE_WALL)).path?.cost;
  const gap = (x) => [{ region: { x, y: 1, width: 1, height: 1 }, terrain: 0 }];
  const wall = await colourAt(page, "#scene", 4.2, 1.2);
  await call("EditMap", { mapId: "room", edits: gap(4) });
  await seesCost(page, 12);
  assert.notEqual(await colourAt(page, "#scene", 4.2, 1.2), wall);

  await page.getByLabel("Open", { exact: true }).check();
  await drag(page, [1.5, 1.5], [2.5, 1.5]);
  await seesCost(page, 4);
  await sees(page, "#map-facts", /sketch\/room-.*Fork of\s+room.*Expires/s);
  assert.equal(await liveCost(), 12);

  await page.goto(linkTo(new URL(page.url()).origin, ROUND_THE_WALL));
  await seesCost(page, 12);
  await page.getByLabel("Terrain", { exact: true }).check();
  await page.getByLabel("Change the live map").check();
  await page.fill("#brush-terrain", "2");
  await drag(page, [0.5, 1.5], [0.5, 1.5]);
  await seesCost(page, 3);
  assert.equal(await liveCost(), 3);
  assert.equal((await call("ListMaps", {})).maps.length, 2);
});

test("a slow question is answered while the map keeps changing", async (t) => {
  const { page, call } = await openRoom(t);
  await page.route("**/FindPath", (route) =>
    sleep(1500)
      .then(() => route.continue())
      .catch(() => {}),
  );
  await page.getByLabel("Terrain costs").fill("3=10");
  await page.keyboard.press("Enter");
  let edits = 0;
  await eventually(async () => {
    const region = { y: 4, width: 1, height: 1 };
    await call("EditMap", { mapId: "room", edits: [{ region, terrain: 4 + (edits++ % 200) }] });
    await sleep(100);
    return /Cost\s+23\s/.test(await page.innerText("#answer"));
  });
});

test("a request goes out as curl, comes in from the log, and lasts in the URL", async (t) => {
  const { page, server, call } = await openRoom(t, { serverFlags: ["--slow-search", "1ms"] });
  await page.click("#copy-curl");
  await sees(page, "#request-note", /Copied/);
  const command = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(JSON.parse((await run("sh", ["-c", command], { env: ENV })).stdout).path.cost, 16);

  await call("UploadMap", {
    mapId: "matchService/hall",
    grid: drawn(Array(600).fill(".".repeat(600)).join("/")),
  });
  const avoid = [{ x: 300, width: 1, height: 599 }];
  const line = await eventually(async () => {
    await call("FindPath", {
      mapId: "matchService/hall",
      start: cell(0, 0),
      goal: cell(599, 0),
      avoid,
      algorithm: "ALGORITHM_ASTAR", // It floods half the hall, where a jump search is never slow.
    });
    return /^.*slow search.*hall.*\n/m.exec(server.log)?.[0];
  });
  for (const text of [line, JSON.stringify({ level: "warning", message: line })]) {
    await page.fill("#request", command);
    await page.click("#run-request");
    await seesCost(page, 16);
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await page.keyboard.press("Control+V");
    await seesCost(page, "1,797");
  }

  await page.click("#zoom-in");
  await page.getByLabel("Diagonals").selectOption("Always");
  await eventually(() => page.url().includes("DIAGONALS_ALWAYS"));
  const pin = await page.locator(".pin.goal").boundingBox();
  await page.reload();
  await seesCost(page, "1,446.11");
  await eventually(
    async () => Math.abs((await page.locator(".pin.goal").boundingBox()).x - pin.x) < 1,
  );

  await page.fill("#request", 'rpc=../MapService/DeleteMap request={"mapId":"hall"}');
  await page.click("#run-request");
  await sees(page, "#request-note", /does not run DeleteMap/);
});

test("a dropped file is uploaded with its warnings, and replaces nothing unasked", async (t) => {
  const { page, call } = await openRoom(t);
  await dropFiles(page, { "room.csv": "0,1,0\n0,1,0\n0,0,0\n0,0,0\n" });
  await sees(page, "#upload-report", /ID is taken/);
  assert.equal((await call("GetMap", { mapId: "room" })).map.width, 7);
  await page.check("#upload-replace");
  await page.click("#upload-send");
  await sees(page, "#upload-warnings", /3 cells wide/);
  await sees(page, "#map-facts", /3×4/);

  await dropFiles(page, {
    "floor plan.pgm": "P2 2 1 255 255 255\n",
    "my robot+1.yaml":
      "image: maps/floor plan.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.6\nfree_thresh: 0.2\n",
  });
  await sees(page, "#map-facts", /my-robot-1\s+Size\s+2×1/);
  assert.equal(await page.textContent("#upload-warnings"), "");
  const square = (x) => `v ${x} 0 0\nv ${x} 0 1\nv ${x + 1} 0 1\nv ${x + 1} 0 0\nf 1 2 3 4\n`;
  await dropFiles(page, { "west.obj": square(0), "east.obj": square(1), "notes.txt": "Hello" });
  await sees(page, "#upload-report", /2 polygons, 1 island/);
  await sees(page, "#upload-warnings", /left out 1 file .*: 'notes\.txt'/);
  const sample = (name) =>
    readFileSync(new URL(`../formats/meshes/samples/${name}`, import.meta.url), "utf8");
  await dropFiles(page, {
    "level.tscn": sample("level.tscn"),
    "square.tres": sample("square.tres"),
    "art.obj": square(0),
  });
  await sees(page, "#upload-warnings", /left out 1 file .*: 'art\.obj'/);
  await dropFiles(page, { "a.txt": "..#", "b.txt": "#.." });
  await sees(page, "#upload-warnings", /left out 1 file .*: 'b\.txt'/);
  await page.selectOption("#upload-map", "");
  await page.check("#upload-replace");
  await page.click("#upload-send");
  await sees(page, "#upload-report", /2 levels/);
  await dropFiles(page, { "<img src=x>.tmx": "<map" });
  await sees(page, "#upload-report", /Not uploaded: <img src=x>\.tmx/);
});

test("it asks for a token, and says what is away or gone", async (t) => {
  const folder = temporaryFolder(t);
  const serverFlags = ["--token-file", join(folder, "tokens"), "--store", join(folder, "maps.db")];
  writeFileSync(serverFlags[1], "read-only token-of-a-reader\nread-write token-of-a-writer\n");
  const { server, gateway, url, call } = await startBoth(t, { serverFlags });
  const writer = { Authorization: "Bearer token-of-a-writer" };
  await call("UploadMap", ROOM, writer);
  const page = await openConsole(t, browser, linkTo(url, ROUND_THE_WALL));
  for (const [reason, token] of [
    [/needs a token/, "guess"],
    [/does not know/, "token-of-a-reader"],
  ]) {
    await sees(page, "#token-reason", reason);
    await page.fill("#token", token);
    await page.keyboard.press("Enter");
  }
  await seesCost(page, 16);
  await page.click("#copy-curl");
  await sees(page, "#request-note", /Copied/);
  assert.match(
    await page.evaluate(() => navigator.clipboard.readText()),
    /Bearer \$PATHFINDER_TOKEN/,
  );

  const open = await colourAt(page, "#scene", 3.2, 2.2);
  await page.getByLabel("Wall").check();
  await drag(page, [3.5, 2.5], [3.5, 2.5]);
  await sees(page, "#paint-note", /Not painted.*read-only/);
  await page.click("#token-cancel");
  await eventually(async () => (await colourAt(page, "#scene", 3.2, 2.2)) === open);

  await server.kill();
  await sees(page, "#trouble", /server is away/);
  await startServer(t, [...serverFlags, "--listen", server.address]);
  await page.waitForSelector("#trouble", { state: "hidden" });
  await call("DeleteMap", { mapId: "room" }, writer);
  await sees(page, "#trouble", /“room” is gone/);
  await page.goto(`${url}/#map=${encodeURIComponent("<img src=x>")}`);
  await sees(page, "#trouble", /“<img src=x>”/);
  await gateway.kill();
  await sees(page, "#trouble", /does not answer/);
});

test("it works by keyboard, in the dark, in a narrow window", async (t) => {
  const { page } = await openRoom(t, {
    colorScheme: "dark",
    viewport: { width: 360, height: 700 },
  });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  const tabTo = (selector) =>
    eventually(async () => {
      await page.keyboard.press("Tab");
      return page.locator(`${selector}:focus`).count();
    });
  await tabTo(".pin.goal");
  await page.keyboard.press("ArrowRight");
  await seesCost(page, 15);
  await tabTo("#marks");
  await sees(page, "#hover", /^3,2 /);
  await page.keyboard.press("s");
  await seesCost(page, 2);

  const brightness = async () => Number((await colourAt(page, "#scene", 3.5, 4.5)).split(",")[0]);
  assert.ok((await brightness()) < 128);
  await tabTo("#switch-theme");
  await page.keyboard.press("Enter");
  await eventually(async () => (await brightness()) > 200);
});
