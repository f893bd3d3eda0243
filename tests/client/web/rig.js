// The real programs on free loopback ports, and ways to call them.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const SOURCE = fileURLToPath(new URL("../../..", import.meta.url));
export const BIN = process.env.PATHFINDER_BIN_DIR ?? join(SOURCE, "build/release/bin");
export const DATA = process.env.PATHFINDER_DATA_DIR;
export const run = promisify(execFile);

export const ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^PATHFINDER_|_proxy$/i.test(name)),
);

/** Polls until `check` gives something, and gives that. */
export async function eventually(check, seconds = 30) {
  for (const end = Date.now() + 1000 * seconds; Date.now() < end; await sleep(20)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`still not so after ${seconds} s: ${check}`);
}

export function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "pathfinder-test-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a program until the test `t` ends. `address` is where it says that it listens. */
async function start(t, program, flags, env) {
  const child = spawn(join(BIN, program), flags, { env: { ...ENV, ...env } });
  const started = { child, log: "", exit: once(child, "exit") };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      started.log += text;
    });
  }
  started.kill = () => {
    child.kill("SIGKILL");
    return started.exit;
  };
  t.after(started.kill);
  [, started.address] = await eventually(() => {
    if (child.exitCode !== null) throw new Error(`${program} ended: ${started.log}`);
    return /listening on ([^\s"]+)[\s"]/.exec(started.log);
  });
  return started;
}

export const startServer = (t, flags = []) =>
  start(t, "pathfinder-server", flags, {
    PATHFINDER_LISTEN: "127.0.0.1:0",
    PATHFINDER_STORE: "memory",
  });

export const startGateway = (t, server, flags = [], env = {}) =>
  start(t, "pathfinder", ["--server", server.address, "web", ...flags], {
    PATHFINDER_WEB_LISTEN: "127.0.0.1:0",
    ...env,
  });

export function pathOf(method) {
  return `/pathfinder.v1.${/Maps?$/.test(method) ? "Map" : "Path"}Service/${method}`;
}

/** A server, and a gateway to it. `call` gives the reply's JSON, with its HTTP status. */
export async function startBoth(t, { serverFlags, gatewayFlags, gatewayEnv } = {}) {
  const server = await startServer(t, serverFlags);
  const gateway = await startGateway(t, server, gatewayFlags, gatewayEnv);
  const url = gateway.address;
  async function call(method, body, headers = {}, signal = undefined) {
    const response = await fetch(url + pathOf(method), {
      method: "POST",
      headers: { "Content-Type": "application/json", ...headers },
      body: body.constructor === Object ? JSON.stringify(body) : body,
      signal,
    });
    return { status: response.status, ...(await response.json()) };
  }
  return { server, gateway, url, call };
}

/** From rows with a slash between them: . is open, # a wall, and a digit that terrain. Four-way. */
export function drawn(drawing, more = {}) {
  const rows = drawing.split("/");
  const cells = [...rows.join("")].map((c) => (c === "." ? 0 : c === "#" ? 1 : Number(c)));
  return {
    width: rows[0].length,
    height: rows.length / (more.levels ?? 1),
    cells: Buffer.from(cells).toString("base64"),
    movement: { diagonals: "DIAGONALS_NEVER" },
    ...more,
  };
}

export const cell = (x, y) => ({ cell: { x, y } });

/** A certificate for 127.0.0.1, and its key. */
export async function certificate(folder, name) {
  const [cert, key] = [join(folder, `${name}.pem`), join(folder, `${name}.key`)];
  const request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test";
  const more = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", cert];
  await run("openssl", [...request.split(" "), ...more]);
  return { cert, key };
}
