// A seeded random walk over every view, by keyboard and pointer. BARRIER_LAB_WALK=SEED,ACTIONS takes another.

import assert from "node:assert/strict";
import { test } from "node:test";
import { example } from "./support/hands.js";
import { newPage, scenarioRoute, siteUrl } from "./support/harness.js";
import { installWatcher } from "./support/watcher.js";

const [SEED, ACTIONS] = (process.env.BARRIER_LAB_WALK ?? "1,45").split(",").map(Number);
const STARTS = {
  "a faulty frame": scenarioRoute(example("second-frame")),
  "the compression pictures": scenarioRoute(example("compression-stale-clear"), 12),
  "the GDS picture": scenarioRoute(example("gds-counter"), 3),
  "Compose's states": "#/compose?value=0x4000C0",
  "Compose's flags": "#/compose?enum=flags",
  Explain: "#/explain/527",
  "the course": "#/learn",
  "a lesson": "#/learn/state-bits",
  "the Reference": "#/reference/rules/wrong-state",
};
const KEYS = ["Tab", "Tab", "Shift+Tab", "Enter", "Space", "ArrowRight", "ArrowDown", "Escape", "ControlOrMeta+z"];
const WORDS = ["0x4", " | COPY_DEST", "a", " 1", "#", "barrier", "}"];

/** Numbers from 0 to 1, by the Lehmer generator of Park and Miller. */
function generator(seed) {
  let state = (seed * 7919) % 2147483647 || 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** Waits until the page has stopped changing for a few frames. */
function settled(page) {
  return page.evaluate(async () => {
    const count = (root) =>
      [...root.querySelectorAll("*")].reduce(
        (sum, each) => sum + 1 + (each.shadowRoot ? count(each.shadowRoot) : 0),
        0,
      );
    for (let [quiet, last] = [0, 0]; quiet < 4; ) {
      await new Promise(requestAnimationFrame);
      const now = count(document);
      [quiet, last] = [now === last ? quiet + 1 : 0, now];
    }
  });
}

/** Does one thing, and returns its description with what `watcher.faults` needs to know. */
async function act(page, random) {
  const choose = (items) => items[Math.floor(random() * items.length)];
  const focus = await page.evaluate(() => window.watcher.note());
  const roll = random();
  if (focus.takesText && roll < 0.45) {
    const typed = choose(WORDS);
    await page.keyboard.type(typed);
    return { told: `type "${typed}" in ${focus.name}`, typed };
  }
  if (roll < 0.65 && roll > 0.3) {
    const key = focus.isOffLimits ? "Tab" : choose(KEYS);
    await page.keyboard.press(key);
    return {
      told: `press ${key} on ${focus.name}`,
      mayLeavePage: key.endsWith("Tab") || focus.name.startsWith("BODY"),
    };
  }
  const control = await page.evaluateHandle((share) => window.watcher.pick(share), random());
  const { name } = await control.evaluate((target) => window.watcher.note(target));
  await control.evaluate((target) => target.scrollIntoView({ block: "center" }));
  const { x, y, width, height } = await control.evaluate((target) => target.getClientRects()[0].toJSON());
  await page.mouse.click(x + Math.min(width / 2, 60), Math.max(y + Math.min(height / 2, 60), 60));
  return { told: `click ${name}` };
}

for (const [index, [name, route]] of Object.entries(STARTS).entries()) {
  test(`no action in ${name} drops the focus, remounts a control or loses the cursor`, async (t) => {
    const [page, random, log] = [
      await newPage(t, { viewport: { width: 1280, height: 800 } }),
      generator(SEED * 100 + index),
      [],
    ];
    await page.addInitScript(installWatcher);
    await page.goto((await siteUrl()) + route, { waitUntil: "networkidle" });
    await page.getByRole("heading", { level: 1 }).waitFor({ state: "attached" });
    const viewOf = (address) => address.match(/#\/(\w+)/)[1];
    while (log.length < ACTIONS) {
      await settled(page);
      const action = await act(page, random);
      log.push(action.told);
      await settled(page);
      const faults = await page.evaluate((done) => window.watcher.faults(done), action);
      assert.deepEqual(faults, [], `${faults} after:\n${log.slice(-8).join("\n")}`);
      if (viewOf(page.url()) !== viewOf(route)) await page.goBack();
    }
  });
}
