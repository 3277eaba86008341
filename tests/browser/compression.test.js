// The compression pictures, judged by the pixels on their canvases.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { element, openHost, property, ready } from "./support/embeds.js";
import {
  assertAccessible,
  assertFitsPhone,
  eventually,
  openSite,
  scenarioRoute,
  screenshot,
} from "./support/harness.js";

const example = (name) => readFileSync(`static/examples/compression-${name}.d3ds`, "utf8");
const [DRAWN, METADATA, SAMPLED] = [0, 1, 2];
const [BLACK, BLUE, ORANGE, RED, MARKED] = ["14,15,18", "66,133,224", "247,152,42", "224,62,62", "16,134,92"];
// In the example of the stale clear, as shares of the picture: the sky, the day's box and the night's.
const PLACES = [
  [0.105, 0.105],
  [0.265, 0.64],
  [0.67, 0.64],
];

function colours(within, panel, places = PLACES, canvas = ".compression-now") {
  const read = (target, shares) =>
    shares.map(([x, y]) =>
      target
        .getContext("2d")
        .getImageData(Math.floor(x * target.width), Math.floor(y * target.height), 1, 1)
        .data.slice(0, 3)
        .join(),
    );
  return within.locator(".compression-panel").nth(panel).locator(canvas).evaluate(read, places);
}

const shows = (within, panel, expected, ...rest) =>
  eventually(async () => assert.deepEqual(await colours(within, panel, ...rest), expected));
const says = (locator, pattern) => eventually(async () => assert.match(await locator.innerText(), pattern));

test("a wrongly preserved clear shows last frame's pixels, and its switch fixes everything at once", async (t) => {
  const page = await openSite(t, scenarioRoute(example("stale-clear"), 12));
  await shows(page, DRAWN, [BLACK, BLACK, RED]);
  await shows(page, SAMPLED, [BLUE, ORANGE, RED]);
  await shows(page, METADATA, [MARKED], [PLACES[0]]);
  await says(page.locator(".compression-verdict"), /Reads garbage/);
  await says(page.locator(".compression-bar").first(), /This barrier\s+0\sB/);
  await screenshot(page, "compression");
  await assertAccessible(page);
  await assertFitsPhone(page);

  await page.getByRole("switch", { name: "PRESERVE_INDIRECT_COLOR_CLEAR", checked: true }).click();
  await shows(page, SAMPLED, [BLACK, BLACK, RED]);
  await says(page.locator(".compression-verdict"), /Read is OK/);
  await says(page.locator(".compression-bar").first(), /179\sKB/);
  await eventually(async () =>
    assert.doesNotMatch(await page.locator(".cm-content").innerText(), /INDIRECT_COLOR_CLEAR/),
  );
});

const TWO_TARGETS = `target xbox-one
texture first size=64x64 flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
texture second size=64x64 flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
execute direct {
  clear_rtv first,second
  barrier first RENDER_TARGET -> PIXEL_SHADER_RESOURCE|PRESERVE_INDIRECT_COLOR_CLEAR
  barrier second RENDER_TARGET -> PIXEL_SHADER_RESOURCE|PRESERVE_INDIRECT_COLOR_CLEAR
  draw ps=first,second
}`;

test("a switch leaves its own target shown, and keeps the focus", async (t) => {
  const page = await openSite(t, scenarioRoute(TWO_TARGETS, 4));
  const [target, bit] = [
    page.locator(".compression-head select"),
    page.getByRole("switch", { name: /INDIRECT_COLOR/ }),
  ];
  await eventually(async () => assert.equal(await target.inputValue(), "first"));
  await bit.press("Space");
  await says(page.locator(".compression-verdict"), /Read is OK/);
  assert.equal(await target.inputValue(), "first");
  await page.keyboard.press("Space");
  await says(page.locator(".compression-verdict"), /Reads garbage/);
});

test("the search for bits says when no bits can help", async (t) => {
  const page = await openSite(t, scenarioRoute(TWO_TARGETS.replace(/ {2}barrier.*\n/g, ""), 2));
  await page.getByRole("button", { name: "Cheapest safe bits" }).click();
  await says(page.locator(".compression-search"), /errors that no bits on this target remove/);
});

test("a tile is explained under the pointer and by the keyboard", async (t) => {
  const page = await openSite(t, scenarioRoute(example("stale-clear"), 12));
  const [frame, story] = [page.locator(".compression-frame").nth(SAMPLED), page.locator(".compression-story")];
  await shows(page, DRAWN, [BLACK, BLACK, RED]);
  const { width, height } = await frame.boundingBox();
  await frame.hover({ position: { x: (width * 12.5) / 32, y: (height * 20.5) / 32 } });
  await says(story, /tile 12, 20 .*clear on line 17.*still holds the draw on line 11/s);
  await shows(page, SAMPLED, [ORANGE], [[0.49, 0.55]], ".compression-magnified");
  await page.locator(".compression-pictures").press("Shift+ArrowRight");
  await says(story, /tile 20, 20 is plain.*draw on line 19/s);
  await says(page.locator(".compression-verdict"), /Reads garbage/);
});

test("a pass is a sweep from the old tiles to the new, except under reduced motion", async (t) => {
  const page = await openSite(t, scenarioRoute(example("fast-clear"), 12), { reducedMotion: "no-preference" });
  const [ghost, sweep] = [[[0.265, 0.64]], page.locator(".compression-sweep").last()];
  await shows(page, SAMPLED, [BLUE], ghost);
  await shows(page, SAMPLED, [ORANGE], ghost, ".compression-earlier");
  const shareLeftAt = (time) =>
    sweep.evaluate((target, currentTime) => {
      const [animation] = target.getAnimations();
      animation.pause();
      animation.currentTime = currentTime;
      return Math.round((10 * target.offsetHeight) / target.parentElement.offsetHeight);
    }, time);
  assert.deepEqual([await shareLeftAt(0), await shareLeftAt(670), await shareLeftAt(2000)], [10, 5, 0]);
  await page.getByRole("button", { name: "Show the pass again" }).click();
  await eventually(async () =>
    assert.notEqual(await sweep.evaluate((target) => target.getAnimations()[0].playState), "paused"),
  );
  await page.emulateMedia({ reducedMotion: "reduce" });
  await sweep.waitFor({ state: "hidden" });
});

test("each plane has its own pictures", async (t) => {
  const page = await openSite(t, scenarioRoute(example("depth-stencil"), 6));
  await says(page.locator(".compression-verdict"), /Read is OK/);
  await page.getByRole("combobox", { name: "Plane" }).selectOption("Stencil");
  await says(page.locator(".compression-verdict"), /Would read garbage/);
  assert.notDeepEqual(await colours(page, SAMPLED), await colours(page, DRAWN));
  await assertAccessible(page);
  await page.getByRole("button", { name: "Follow the step" }).click();
  await says(page.locator(".compression-verdict"), /Read is OK/);
});

test("an embed finds the cheapest safe bits of a 4K MSAA target, on canvases the size of the screen", async (t) => {
  const { page } = await openHost(t, element(example("msaa-dcc"), 'view="compression" step="6"'));
  const figure = await ready(page);
  const places = [PLACES[0], [0.3, 0.5]];
  await shows(figure, SAMPLED, [BLUE, ORANGE], places);
  const widths = await figure.locator("canvas").evaluateAll((all) => all.map((canvas) => canvas.width));
  assert.ok(Math.max(...widths) <= 400, `${widths}`);
  await figure.getByRole("button", { name: "Cheapest safe bits" }).click();
  await says(figure.locator(".compression-search"), /now touch up to 131\sMB\. It was up to 311\sMB/);
  assert.match(await property(figure, "value"), /PRESERVE_COMPRESSED_COLOR\|PRESERVE_SCATTERED_COLOR_FMASK/);
  assert.deepEqual(await property(figure, "diagnostics"), []);
  await shows(figure, SAMPLED, [BLUE, ORANGE], places);
  await screenshot(page, "compression-embed");
  await assertAccessible(page);
  await assertFitsPhone(page, 320);
});

test("an embed with assist off offers no search", async (t) => {
  const { page } = await openHost(t, element(example("stale-clear"), 'view="compression" assist="off"'));
  const figure = await ready(page);
  await shows(figure, SAMPLED, [BLUE, ORANGE, RED]);
  assert.equal(await figure.getByRole("button", { name: "Cheapest safe bits" }).count(), 0);
});
