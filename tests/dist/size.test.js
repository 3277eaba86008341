import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { brotliCompressSync } from "node:zlib";

// The goal is 200 KB. Until it is met, this guards against growth: lower it whenever the embed shrinks.
const EMBED_BUDGET = 615_000;

test("the loader, its styles and the wasm of an embed stay within their budget after Brotli", (t) => {
  const sizes = ["barrier-lab.js", "barrier-lab.wasm"].map(
    (name) => brotliCompressSync(readFileSync(`dist/${name}`)).length,
  );
  t.diagnostic(`script ${sizes[0]} bytes, wasm ${sizes[1]} bytes`);
  assert.ok(sizes[0] + sizes[1] <= EMBED_BUDGET, `an embed costs ${sizes[0] + sizes[1]} bytes`);
});

test("the wasm does not name the builder's Cargo folder", () => {
  const folder = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
  for (const name of ["barrier-lab.wasm", "site.wasm"]) assert.ok(!readFileSync(`dist/${name}`).includes(folder), name);
});
