// Who may call the gateway, and what they can make it hold.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import {
  BIN,
  certificate,
  ENV,
  eventually,
  pathOf,
  run,
  startBoth,
  startGateway,
  startServer,
  temporaryFolder,
} from "./rig.js";

const MIB = 1 << 20;

/** Unlike fetch, this sends any Host and Origin. */
async function send(url, headers, method = "POST", path = pathOf("ListMaps")) {
  const all = { "Content-Type": "application/json", ...headers };
  const [response] = await once(request(url + path, { method, headers: all }).end(), "response");
  response.resume();
  return { status: response.statusCode, headers: response.headers };
}

/** A bare connection. `closed` gives all that came back. */
function open(t, url) {
  const socket = connect(new URL(url).port, "127.0.0.1").on("error", () => {});
  t.after(() => socket.destroy());
  let received = "";
  socket.on("data", (bytes) => {
    received += bytes;
  });
  const closed = new Promise((resolve) => socket.on("close", () => resolve(received)));
  return { socket, closed };
}

const head = (method, more) =>
  `POST ${pathOf(method)} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n${more}\r\n\r\n`;

async function drop(url, files, query, headers = {}) {
  const listed = Object.entries(files).map(
    ([name, text]) => `file=${text.length}:${encodeURIComponent(name)}`,
  );
  const response = await fetch(`${url}/console/upload?${[...listed, query].join("&")}`, {
    method: "POST",
    headers: { "Content-Type": "application/octet-stream", ...headers },
    body: Buffer.concat(Object.values(files).map((content) => Buffer.from(content))),
  });
  return { status: response.status, ...(await response.json()) };
}

test("other sites can neither call nor read", async (t) => {
  const { url } = await startBoth(t);
  const { port } = new URL(url);
  for (const headers of [{}, { Origin: url }, { Host: `localhost:${port}` }, { Host: "[::1]:1" }]) {
    assert.equal((await send(url, headers)).status, 200, JSON.stringify(headers));
  }
  for (const headers of [
    { Origin: "https://other.example" },
    { Origin: "null" },
    { Origin: "http://127.0.0.1:1" },
    { Host: `rebound.example:${port}`, Origin: `http://rebound.example:${port}` },
    { Host: "127.0.0.1.rebound.example" },
    { Host: "localhost.rebound.example" },
  ]) {
    for (const how of [["POST"], ["OPTIONS"], ["GET", "/"], ["POST", "/console/upload"]]) {
      const response = await send(url, headers, ...how);
      assert.equal(response.status, 403, JSON.stringify([headers, how]));
      assert.equal(response.headers["access-control-allow-origin"], undefined);
    }
  }
  // What a form can send, from a browser too old to name its origin.
  for (const type of ["text/plain", "application/x-www-form-urlencoded", "multipart/form-data"]) {
    for (const path of [pathOf("DeleteMap"), "/console/upload"]) {
      assert.equal((await send(url, { "Content-Type": type }, "POST", path)).status, 415);
    }
  }
  const page = await send(url, {}, "GET", "/");
  assert.match(page.headers["content-security-policy"], /frame-ancestors 'none'/);
});

test("--allow-origin lets in a site, or a name of the gateway's", async (t) => {
  const gatewayFlags = ["--allow-origin", "HTTPS://Game.example:443/,http://paths.example:81"];
  const { server, url } = await startBoth(t, { gatewayFlags });
  const Origin = "https://game.example";
  const asked = { Origin, "Access-Control-Request-Headers": "authorization,content-type" };
  const { status, headers } = await send(url, asked, "OPTIONS");
  assert.deepEqual([status, headers["access-control-allow-origin"]], [204, Origin]);
  assert.match(headers["access-control-allow-headers"], /authorization/);
  const error = await send(url, { Origin }, "POST", pathOf("GetMap"));
  assert.deepEqual([error.status, error.headers["access-control-allow-origin"]], [400, Origin]);
  assert.equal((await send(url, { Host: "paths.example:81" })).status, 200);
  assert.equal((await send(url, { Origin: "http://game.example" })).status, 403);

  const open = await startGateway(t, server, ["--allow-origin", "*"]);
  assert.equal((await send(open.address, { Origin, Host: "any.example" })).status, 200);
});

test("TLS, to the caller and to the server", async (t) => {
  const { cert, key } = await certificate(temporaryFolder(t), "own");
  const serving = ["--tls-cert", cert, "--tls-key", key];
  const server = await startServer(t, serving);
  const { address } = await startGateway(t, server, [...serving, "--tls-ca", cert]);
  const flags = ["-fsS", "--cacert", cert, "--json", "{}", "-H", `Origin: ${address}`];
  assert.match(address, /^https:/);
  assert.equal(
    (await run("curl", [...flags, address + pathOf("ListMaps")], { env: ENV })).stdout,
    "{}",
  );
});

test("wrong flags are refused by name", async (t) => {
  const folder = temporaryFolder(t);
  const [own, other] = [await certificate(folder, "own"), await certificate(folder, "other")];
  const { server, url } = await startBoth(t);
  const env = { ...ENV, PATHFINDER_SERVER: server.address, PATHFINDER_WEB_LISTEN: "127.0.0.1:0" };
  for (const [flags, stderr] of [
    [["--listen", "8080"], /HOST:PORT/],
    [["--listen", new URL(url).host], /already in use/],
    [["--allow-origin", "game.example"], /SCHEME:\/\/HOST/],
    [["--tls-cert", own.cert], /go together/],
    [["--tls-cert", own.cert, "--tls-key", other.key], /matching pair/],
    [["--tls-client-cert", own.cert, "--tls-client-key", own.key], /every caller/],
  ]) {
    const started = run(join(BIN, "pathfinder"), ["web", ...flags], { env, timeout: 30_000 });
    await assert.rejects(started, { code: 2, stderr });
  }
});

test("the server's PATHFINDER_LISTEN is not the gateway's", async () => {
  const { stdout } = await run(join(BIN, "pathfinder"), ["web", "--help"], { env: ENV });
  assert.match(stdout, /PATHFINDER_WEB_LISTEN/);
  assert.doesNotMatch(stdout, /PATHFINDER_(LISTEN|TLS_CERT|TLS_KEY)/);
});

test("a body past its limit is refused, sent or not, and inflated or not", async (t) => {
  const { gateway, url, call } = await startBoth(t, { gatewayFlags: ["--max-upload-mb", "20"] });
  const padded = (bytes) => Buffer.from("{}".padEnd(bytes));
  assert.equal((await call("FindPaths", padded(16 * MIB))).status, 200);
  assert.match((await call("FindPaths", padded(16 * MIB + 1))).message, /16 MiB/);
  assert.equal((await call("UploadMap", padded(17 * MIB))).code, "invalid_argument");
  assert.match((await call("UploadMap", padded(21 * MIB))).message, /20 MiB/);

  const promised = open(t, url);
  promised.socket.write(head("FindPath", "Content-Length: 99999999999"));
  assert.match(await promised.closed, /^HTTP\/1.1 429.*resource_exhausted/s);

  const chunked = open(t, url);
  chunked.socket.write(head("FindPath", "Transfer-Encoding: chunked\r\nConnection: close"));
  chunked.socket.write(`${(17 * MIB).toString(16)}\r\n${padded(17 * MIB)}\r\n0\r\n\r\n`);
  assert.match(await chunked.closed, /^HTTP\/1.1 429/);

  const gibibytes = Buffer.concat(Array(4096).fill(gzipSync(Buffer.alloc(MIB, " "))));
  const bomb = await call("FindPath", gibibytes, { "Content-Encoding": "gzip" });
  assert.match(bomb.message, /inflated/);
  const [, peak] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${gateway.child.pid}/status`, "utf8"));
  assert.ok(peak < 200 * 1024, `${peak} KiB`);
});

test("large bodies share one budget and large replies another, which small ones pass by", async (t) => {
  const { server, url, call } = await startBoth(t, {
    gatewayFlags: ["--max-upload-mb", "1"],
    serverFlags: ["--cache-mb", "64"],
  });
  const grid = { width: 4000, height: 4000, cells: Buffer.alloc(16e6).toString("base64") };
  const roomy = await startGateway(t, server);
  const headers = { "Content-Type": "application/json" };
  await fetch(roomy.address + pathOf("UploadMap"), {
    method: "POST",
    headers,
    body: JSON.stringify({ mapId: "vast", grid }),
  });
  const download = JSON.stringify({ mapId: "vast", includeData: true });

  for (const [unfinished, large] of [
    [
      head("FindPaths", `Content-Length: ${16 * MIB}`) + "{}".padEnd(16 * MIB - 1),
      () => call("FindPaths", "{}".padEnd(4 * MIB)),
    ],
    [
      head("GetMap", `Content-Length: ${download.length}`) + download,
      () => call("GetMap", download),
    ],
  ]) {
    const holders = [];
    await eventually(async () => {
      const { socket } = open(t, url);
      holders.push(socket.pause());
      await new Promise((resolve) => socket.write(unfinished, resolve));
      return holders.length > 1 && (await large()).code === "unavailable";
    });
    assert.equal((await call("ListMaps", {})).status, 200);
    for (const socket of holders) socket.destroy();
    await eventually(async () => (await large()).status === 200);
  }
});

test("deep JSON is refused, and brackets in strings do not count", async (t) => {
  const { call } = await startBoth(t);
  for (const nest of ["[", '{"a":', "['\"',"]) {
    assert.match((await call("FindPaths", `{"requests":${nest.repeat(MIB)}`)).message, /32 deep/);
  }
  const { message } = await call("FindPath", { mapId: `\\"${"[".repeat(99)}` });
  assert.doesNotMatch(message, /deep/);
  assert.ok((await call("ListMaps", { pageSize: "x".repeat(MIB) })).message.length <= 2000);
});

test("slow senders are dropped, and hold nobody up", { timeout: 30_000 }, async (t) => {
  const { url, call } = await startBoth(t, { gatewayFlags: ["--stall-timeout", "1s"] });
  const patient = open(t, url);
  patient.socket.write(head("ListMaps", "Content-Length: 0"));
  const starts = [
    "POST /",
    "POST / HTTP/1.1\r\nX-Slow: ",
    head("FindPath", "Content-Length: 9999"),
  ];
  const slow = Array.from({ length: 90 }, () => open(t, url));
  for (const [i, { socket }] of slow.entries()) socket.write(starts[i % starts.length]);
  const dribble = setInterval(() => slow.map(({ socket }) => socket.write("a")), 100);
  t.after(() => clearInterval(dribble));
  const silent = open(t, url);
  assert.equal((await call("ListMaps", {})).status, 200);
  await Promise.all([silent, ...slow].map(({ closed }) => closed));

  // A connection that is idle between requests is not slow.
  await sleep(300);
  patient.socket.write(head("ListMaps", "Content-Length: 0\r\nConnection: close"));
  assert.equal((await patient.closed).match(/HTTP\/1.1 200/g).length, 2);
});

test("a dropped file can name only the files dropped with it", async (t) => {
  const [outside, TMPDIR] = [temporaryFolder(t), temporaryFolder(t)];
  const { url, call } = await startBoth(t, { gatewayEnv: { TMPDIR } });
  const picture = "P2 2 1 255 255 0\n";
  writeFileSync(join(outside, "plan.pgm"), picture);
  const yaml = (image) =>
    `image: ${image}\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.6\nfree_thresh: 0.2\n`;

  for (const image of [join(outside, "plan.pgm"), `../../../../../..${outside}/plan.pgm`]) {
    const alone = await drop(url, { "m.yaml": yaml(image) }, "map=m.yaml&id=m&replace=1");
    assert.match(alone.message, /no file at plan.pgm/);
    const both = { "m.yaml": yaml(image), "plan.pgm": picture };
    assert.equal((await drop(url, both, "map=m.yaml&id=m&replace=1")).status, 200);
  }
  assert.equal((await call("GetMap", { mapId: "m" })).map.width, 2);
  assert.equal((await drop(url, { "m.txt": "..." }, "map=m.txt&id=m")).code, "aborted");
  for (const [files, query] of [
    [{ "../m.txt": ".." }, "map=m.txt&id=n"],
    [{ "m.txt": ".." }, `map=${outside}/plan.pgm&id=n`],
    [{ "m.txt": ".." }, "map=m.txt&id=n&file=9:more.txt"],
  ]) {
    assert.equal((await drop(url, files, query)).status, 400);
  }
  assert.deepEqual(readdirSync(TMPDIR), []);
});

test("a dropped file may not unpack past the limit", async (t) => {
  const { url } = await startBoth(t, { gatewayFlags: ["--max-upload-mb", "2"] });
  for (const [name, start, line] of [
    ["a.osm.gz", '<osm version="0.6">', '<way id="1"/>'],
    ["a.gr.gz", "p sp 2 1\n", "c comment\n"],
  ]) {
    const { message } = await drop(
      url,
      { [name]: gzipSync(start + line.repeat(MIB)) },
      `map=${name}&id=m`,
    );
    assert.match(message, /unpacks to more than the limit of 2 MiB/);
  }
});

test("files are not read for a caller who may not write", async (t) => {
  const tokens = join(temporaryFolder(t), "tokens");
  writeFileSync(tokens, "read-only token-of-a-reader\nread-write token-of-a-writer\n");
  const { url } = await startBoth(t, { serverFlags: ["--token-file", tokens] });
  const broken = [url, { "m.tmx": "<" }, "map=m.tmx&id=m"];
  assert.equal((await drop(...broken)).status, 401);
  assert.equal((await drop(...broken, { Authorization: "Bearer token-of-a-reader" })).status, 403);
  assert.equal((await drop(...broken, { Authorization: "Bearer token-of-a-writer" })).status, 400);
});
