import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { brotliCompressSync } from "node:zlib";

const EMBED_BUDGET = 200_000;

test("the loader, its styles and the wasm of an embed stay within 200 KB after Brotli", (t) => {
  const sizes = ["barrier-lab.js", "barrier-lab.wasm"].map(
    (name) => brotliCompressSync(readFileSync(`dist/${name}`)).length,
  );
  t.diagnostic(`script ${sizes[0]} bytes, wasm ${sizes[1]} bytes`);
  assert.ok(sizes[0] + sizes[1] <= EMBED_BUDGET, `an embed costs ${sizes[0] + sizes[1]} bytes`);
});
