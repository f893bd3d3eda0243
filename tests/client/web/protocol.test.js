// The Connect protocol, as curl and a stock client meet it.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { createFileRegistry, fromBinary } from "@bufbuild/protobuf";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import { Code, createClient } from "@connectrpc/connect";
import { compressionGzip, createConnectTransport } from "@connectrpc/connect-node";
import {
  cell,
  drawn,
  ENV,
  eventually,
  pathOf,
  run,
  SOURCE,
  startBoth,
  startServer,
  temporaryFolder,
} from "./rig.js";

const ROOM = { mapId: "room", grid: drawn("...#./##.#./...#.") };
const ACROSS = { mapId: "room", start: cell(0, 0), goal: cell(0, 2) };

async function services(t) {
  const file = join(temporaryFolder(t), "api.binpb");
  const protos = ["map", "path"].map((name) => `pathfinder/v1/${name}_service.proto`);
  await run("protoc", [`-I${SOURCE}/proto`, "--include_imports", `-o${file}`, ...protos]);
  const registry = createFileRegistry(fromBinary(FileDescriptorSetSchema, readFileSync(file)));
  return ["Map", "Path"].map((name) => registry.getService(`pathfinder.v1.${name}Service`));
}

/** Uploads a map, and gives a batch that keeps a worker busy on it for minutes. */
async function slowBatch(call) {
  const side = 400;
  const cells = Buffer.alloc(side * side).map((_, i) => 2 + (Math.imul(i, i + 7919) >>> 29));
  const grid = { width: side, height: side, cells: cells.toString("base64") };
  await call("UploadMap", { mapId: "rough", grid });
  await eventually(async () => (await call("GetMap", { mapId: "rough" })).map.indexed, 120);
  const search = { mapId: "rough", goal: cell(side - 1, side - 1), algorithm: "ALGORITHM_ASTAR" };
  const starts = Array.from({ length: 10_000 }, (_, i) => cell(i % 100, Math.floor(i / 100)));
  return { requests: starts.map((start) => ({ ...search, start, form: "PATH_FORM_COST_ONLY" })) };
}

function cpuTicks({ child }) {
  const fields = readFileSync(`/proc/${child.pid}/stat`, "utf8").split(") ")[1].split(" ");
  return Number(fields[11]) + Number(fields[12]);
}

for (const useBinaryFormat of [false, true]) {
  test(`a stock Connect client, in ${useBinaryFormat ? "binary" : "JSON"}`, async (t) => {
    const { url, call } = await startBoth(t);
    const transport = createConnectTransport({
      baseUrl: url,
      httpVersion: "1.1",
      useBinaryFormat,
      sendCompression: compressionGzip,
      compressMinBytes: 1,
      defaultTimeoutMs: 60_000,
    });
    const described = await services(t);
    const [maps, paths] = described.map((service) => createClient(service, transport));
    const at = (x, y) => ({ place: { case: "cell", value: { x, y } } });

    const cells = new Uint8Array(300 * 300);
    const data = { case: "grid", value: { width: 300, height: 300, cells } };
    const { map } = await maps.uploadMap({ mapId: "open", data });
    const stored = await maps.getMap({ mapId: "open", includeData: true });
    assert.equal(stored.map.version, map.version);
    assert.deepEqual([...stored.data.value.cells], [...cells]);

    await call("UploadMap", ROOM);
    const ends = { sources: [at(0, 0)], targets: [at(0, 2), at(4, 0)] };
    assert.deepEqual((await paths.getCostMatrix({ mapId: "room", ...ends })).costs, [6, Infinity]);
    await assert.rejects(maps.getMap({ mapId: "absent" }), { code: Code.NotFound });

    // An empty request reaches the server, whatever the RPC.
    for (const service of described) {
      for (const { localName } of service.methods) {
        const client = createClient(service, transport);
        const code = await client[localName]({}).then(
          () => 0,
          (error) => error.code,
        );
        assert.ok([0, Code.InvalidArgument].includes(code), `${localName}: ${Code[code]}`);
      }
    }
  });
}

test("the curl commands of docs/web.md print what is shown", async (t) => {
  const { url } = await startBoth(t);
  const page = readFileSync(join(SOURCE, "docs/web.md"), "utf8");
  const examples = [...page.matchAll(/^\$ (curl (?:.*\\\n)*.*)\n(.*)$/gm)];
  assert.ok(examples.length >= 3);
  for (const [, command, shown] of examples) {
    const here = command.replace("http://127.0.0.1:8080", url);
    assert.notEqual(here, command);
    const { stdout } = await run("sh", ["-c", here], { env: ENV });
    for (const part of shown.split("...")) assert.ok(stdout.includes(part), `${part} in ${stdout}`);
  }
});

test("errors have the protocol's codes and statuses", async (t) => {
  const { url, call } = await startBoth(t);
  await call("UploadMap", ROOM);
  const block = {
    mapId: "room",
    edits: [{ region: { x: 2, y: 1, width: 1, height: 1 }, terrain: 1 }],
  };
  const keepConnected = [{ start: ACROSS.start, goal: ACROSS.goal }];
  for (const [status, code, ...request] of [
    [404, "not_found", "GetMap", { mapId: "absent" }],
    [400, "invalid_argument", "FindPath", { mapId: "room" }],
    [409, "already_exists", "ForkMap", { sourceMapId: "room", mapId: "room" }],
    [409, "aborted", "EditMap", { ...block, expectedVersion: 999 }],
    [400, "failed_precondition", "EditMap", { ...block, keepConnected }],
    [404, "unimplemented", "Teleport", {}],
    [415, "invalid_argument", "ListMaps", {}, { "Content-Type": "application/connect+json" }],
    [501, "unimplemented", "ListMaps", {}, { "Content-Encoding": "br" }],
    [400, "invalid_argument", "ListMaps", {}, { "Content-Encoding": "gzip" }],
    [400, "invalid_argument", "ListMaps", {}, { "Connect-Protocol-Version": "2" }],
    ...["0", "-5", "1.5", "soon", "12345678901"].map((time) => [
      400,
      "invalid_argument",
      "ListMaps",
      {},
      { "Connect-Timeout-Ms": time },
    ]),
    ...["{", "[]", "null", "{} {}", '{"pageSize":"many"}'].map((json) => [
      400,
      "invalid_argument",
      "ListMaps",
      json,
    ]),
    [400, "invalid_argument", "GetMap", Buffer.from('{"mapId":"\xff"}', "latin1")],
    [
      400,
      "invalid_argument",
      "DeleteMap",
      Buffer.of(10, 99, 1),
      { "Content-Type": "application/proto" },
    ],
  ]) {
    const reply = await call(...request);
    assert.deepEqual([reply.status, reply.code], [status, code], JSON.stringify([request, reply]));
    assert.ok(reply.message);
  }
  const get = await fetch(url + pathOf("ListMaps"));
  assert.deepEqual([get.status, get.headers.get("Allow")], [405, "POST"]);
});

test("JSON is protobuf's", async (t) => {
  const { call } = await startBoth(t);
  await call("UploadMap", ROOM);
  const matrix = { map_id: "room", sources: [cell(0, 0)], targets: [cell(0, 0), cell(4, 0)] };
  assert.deepEqual((await call("GetCostMatrix", matrix)).costs, [0, "Infinity"]);
  const stopped = await call("FindPath", { ...ACROSS, maxCost: 0 });
  assert.equal(stopped.outcome, "OUTCOME_LIMIT_REACHED");

  const type = {
    "Content-Type": "Application/JSON; charset=utf-8",
    "Connect-Timeout-Ms": "9999999999",
  };
  assert.equal((await call("FindPath", `\uFEFF ${JSON.stringify(ACROSS)}\r\n`, type)).path.cost, 6);
  assert.equal((await call("ListMaps", "")).maps.length, 1);

  for (const [request, name] of [
    [{ ...ACROSS, gaol: cell(1, 1) }, "gaol"],
    [{ ...ACROSS, movement: { terrain: [{ terrain: 3, cots: 2 }] } }, "cots"],
    [{ ...ACROSS, form: "PATH_FORM_WIGGLY" }, "PATH_FORM_WIGGLY"],
  ]) {
    const { status, message } = await call("FindPath", request);
    assert.equal(status, 400);
    assert.match(message, new RegExp(name));
  }
});

test("gzip goes both ways", async (t) => {
  const { url, call } = await startBoth(t);
  const grid = drawn(Array(300).fill(".".repeat(300)).join("/"));
  const text = JSON.stringify({ mapId: "open", grid });
  const members = Buffer.concat([gzipSync(text.slice(0, 50)), gzipSync(text.slice(50))]);
  const zipped = { "Content-Encoding": "gzip" };
  assert.equal((await call("UploadMap", members, zipped)).status, 200);
  assert.match((await call("UploadMap", members.subarray(0, -4), zipped)).message, /cut short/);
  assert.equal((await call("ListMaps", "", zipped)).status, 200);

  for (const [accepted, used] of [
    ["br, gzip", "gzip"],
    ["identity", null],
    ["gzip;q=0", null],
  ]) {
    const response = await fetch(url + pathOf("GetMap"), {
      method: "POST",
      headers: { "Content-Type": "application/json", "Accept-Encoding": accepted },
      body: JSON.stringify({ mapId: "open", includeData: true }),
    });
    assert.equal(response.headers.get("Content-Encoding"), used);
    assert.equal((await response.json()).grid.cells, grid.cells);
  }
});

test("a caller's request_id is kept, and other writes each get their own", async (t) => {
  const { call } = await startBoth(t);
  await call("UploadMap", ROOM);
  const edit = async (terrain, requestId) => {
    const edits = [{ region: { width: 1, height: 1 }, terrain }];
    return (await call("EditMap", { mapId: "room", edits, requestId })).map.version;
  };
  assert.equal(await edit(2, "turn-1"), await edit(3, "turn-1"));
  assert.notEqual(await edit(4, ""), await edit(5, ""));
});

test("a deadline or a hang-up stops the search", async (t) => {
  const { server, call } = await startBoth(t, {
    serverFlags: ["--max-call-time", "0", "--threads", "1"],
  });
  const batch = await slowBatch(call);
  const isIdle = async () => {
    const before = cpuTicks(server);
    await sleep(500);
    return cpuTicks(server) - before <= 1;
  };
  const late = await call("FindPaths", batch, { "Connect-Timeout-Ms": "100" });
  assert.deepEqual([late.status, late.code], [504, "deadline_exceeded"]);
  await eventually(isIdle, 10);

  const caller = new AbortController();
  const before = cpuTicks(server);
  const abandoned = call("FindPaths", batch, {}, caller.signal);
  await eventually(() => cpuTicks(server) > before + 25);
  caller.abort();
  await assert.rejects(abandoned);
  await eventually(isIdle, 10);
});

test("the caller's token is passed on, and the gateway's own is not lent", async (t) => {
  const tokens = join(temporaryFolder(t), "tokens");
  writeFileSync(tokens, "read-only token-of-a-reader\nread-write token-of-a-writer\n");
  const { gateway, call } = await startBoth(t, {
    serverFlags: ["--token-file", tokens],
    gatewayEnv: { PATHFINDER_TOKEN: "token-of-a-writer" },
  });
  const as = (who) => ({ Authorization: `Bearer token-of-a-${who}` });
  assert.equal((await call("ListMaps", {})).status, 401);
  assert.equal((await call("UploadMap", ROOM, as("reader"))).status, 403);
  assert.equal((await call("UploadMap", ROOM, as("writer"))).status, 200);
  assert.equal((await call("FindPath", ACROSS, as("reader"))).path.cost, 6);
  assert.equal((await call("FindPath", ACROSS, as("r\xe9ader"))).status, 401);
  assert.equal((await call("FindPath", ACROSS)).status, 401);
  assert.match(gateway.log, /does not use --token/);
});

test("the gateway outlives its server, and stops on SIGTERM", async (t) => {
  const { server, gateway, url, call } = await startBoth(t);
  assert.equal((await fetch(`${url}/healthz`)).status, 200);
  await server.kill();
  const { status, code } = await call("ListMaps", {});
  assert.deepEqual([status, code], [503, "unavailable"]);
  assert.equal((await fetch(`${url}/healthz`)).status, 503);
  await startServer(t, ["--listen", server.address]);
  await eventually(async () => (await call("ListMaps", {})).status === 200);
  gateway.child.kill("SIGTERM");
  assert.deepEqual(await gateway.exit, [0, null]);
});
