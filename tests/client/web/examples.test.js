// The Go and C# examples, which `./dev examples` builds before it runs this.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ENV, run, SOURCE, startBoth, temporaryFolder } from "./rig.js";

const BUILT = join(SOURCE, "build/examples");
const STORY = `cost 6: 0,0 2,0 2,2 0,2
batch: cost 2: 0,0 2,0
batch: OUTCOME_GOAL_BLOCKED
batch: error 3
after the edit: OUTCOME_NO_PATH
a stale edit: aborted
`;

const EXAMPLES = {
  Go: { command: ({ server }) => [join(BUILT, "go/example"), [server.address]], output: STORY },
  "C#": {
    command: ({ url }) => ["dotnet", [join(BUILT, "csharp/Example.dll"), url]],
    output: `${STORY}costs: 2 Infinity\n`,
  },
};

for (const [language, { command, output }] of Object.entries(EXAMPLES)) {
  test(`the ${language} example`, async (t) => {
    const tokens = join(temporaryFolder(t), "tokens");
    writeFileSync(tokens, "read-write token-of-a-writer\n");
    const programs = await startBoth(t, { serverFlags: ["--token-file", tokens] });
    const runWith = (token) =>
      run(...command(programs), { env: { ...ENV, PATHFINDER_TOKEN: token } });

    assert.equal((await runWith("token-of-a-writer")).stdout, output);
    await assert.rejects(runWith(""), { code: 1, stderr: /unauthenticated/i });
    await Promise.all([programs.server.kill(), programs.gateway.kill()]);
    await assert.rejects(runWith(""), { code: 1, stderr: /unavailable/i });
  });
}

test("C# and Go are generated under the names that release 1.0 had", async (t) => {
  const protos = ["map", "map_service", "path_service"].map(
    (name) => `pathfinder/v1/${name}.proto`,
  );
  // With no go_package, Go's generator had to be given each file's import path.
  const goFlags = protos.map((file) => `--go_opt=M${file}=gen/pathfinder/v1`);
  for (const from of [
    `--descriptor_set_in=${SOURCE}/tests/compatibility/v1.0/protos.binpb`,
    `-I${SOURCE}/proto`,
  ]) {
    const out = temporaryFolder(t);
    await run("protoc", [from, `--csharp_out=${out}`, `--go_out=${out}`, ...goFlags, ...protos]);
    const { stdout } = await run("grep", ["-rhE", "^(namespace|package) ", out]);
    assert.deepEqual(stdout.trim().split("\n").sort(), [
      ...Array(3).fill("namespace Pathfinder.V1 {"),
      ...Array(3).fill("package v1"),
    ]);
  }
});
