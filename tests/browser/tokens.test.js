// axe-core judges only the colours that happen to meet on a page, and none in SVG. This judges every pair.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const tokens = [
  ...readFileSync("static/css/tokens.css", "utf8").matchAll(/--bl-([\w-]+): light-dark\(#(\w{6}), #(\w{6})\)/g),
];
const named = (pattern) => tokens.filter(([, name]) => pattern.test(name));

function luminance(hex) {
  const channels = [...Buffer.from(hex, "hex")].map((byte) => byte / 255);
  const [red, green, blue] = channels.map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function assertContrast(fronts, backs, least) {
  assert.ok(fronts.length > 0 && backs.length > 0);
  for (const front of fronts) {
    for (const back of backs) {
      for (const scheme of [2, 3]) {
        const [low, high] = [luminance(front[scheme]), luminance(back[scheme])].sort((a, b) => a - b);
        const ratio = (high + 0.05) / (low + 0.05);
        assert.ok(ratio >= least, `${front[1]} on ${back[1]} (#${front[scheme]} on #${back[scheme]}) is ${ratio}:1`);
      }
    }
  }
}

test("every text colour reaches 4.5:1 on every surface and fill", () => {
  assertContrast(named(/text|^accent$/), named(/^(page|surface|sunken|raised|hover)$|fill/), 4.5);
  assertContrast(named(/^on-accent$/), named(/^accent$/), 4.5);
});

test("every meaningful line reaches 3:1 on every surface", () => {
  assertContrast(named(/border|line-strong/), named(/^(page|surface|sunken|raised)$/), 3);
});
