// Uploads a small grid and prints a path across it.
//
// Usage: npm ci && node find_path.js [HOST:PORT]
// PATHFINDER_PROTO_DIR names the folder that holds pathfinder/v1, if it is not this checkout's.

import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

const protos =
  process.env.PATHFINDER_PROTO_DIR ?? fileURLToPath(new URL("../../../proto", import.meta.url));
const definition = protoLoader.loadSync(
  ["pathfinder/v1/map_service.proto", "pathfinder/v1/path_service.proto"],
  { includeDirs: [protos], enums: String, longs: String, defaults: true },
);
const { MapService, PathService } = grpc.loadPackageDefinition(definition).pathfinder.v1;

const address = process.argv[2] ?? "127.0.0.1:50051";
// Whole maps and flow fields can pass the default limit of 4 MiB.
const options = { "grpc.max_receive_message_length": 129 << 20 };
const maps = new MapService(address, grpc.credentials.createInsecure(), options);
const paths = new PathService(address, grpc.credentials.createInsecure(), options);

function call(client, method, request) {
  return promisify(client[method]).call(client, request, { deadline: Date.now() + 10_000 });
}

const rows = [
  [0, 0, 0],
  [1, 1, 0],
  [0, 0, 0],
];

try {
  const grid = { width: rows[0].length, height: rows.length, cells: Buffer.from(rows.flat()) };
  await call(maps, "uploadMap", { mapId: "example", grid });

  const { outcome, path } = await call(paths, "findPath", {
    mapId: "example",
    start: { cell: { x: 0, y: 0 } },
    goal: { cell: { x: 0, y: 2 } },
    form: "PATH_FORM_TURNS",
  });
  if (outcome === "OUTCOME_FOUND") {
    console.log(`cost ${path.cost}:`, ...path.x.map((x, i) => `${x},${path.y[i]}`));
  } else {
    console.log(outcome);
    process.exitCode = 1;
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
} finally {
  maps.close();
  paths.close();
}
