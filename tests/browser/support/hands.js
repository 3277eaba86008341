// What a person at the keyboard does, and sees of the focus and the cursor.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { eventually, nextPaint, openSite, scenarioRoute } from "./harness.js";

export const example = (name) => readFileSync(`static/examples/${name}.d3ds`, "utf8");
export const editor = (scope) => scope.getByRole("textbox", { name: "Scenario" });
export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

export async function openScenario(t, text, step, options) {
  const page = await openSite(t, scenarioRoute(text, step), options);
  await editor(page).waitFor();
  return page;
}

/** Waits until the first element that matches has this text. */
export function shows(scope, selector, pattern) {
  return eventually(async () => assert.match(await scope.locator(selector).first().textContent(), pattern));
}

export function goToView(page, name) {
  return page.getByRole("navigation", { name: "Views" }).getByRole("link", { name }).click();
}

export function hasFocus(locator) {
  return locator.evaluateAll((all) => all.some((element) => element.matches(":focus")));
}

export function assertFocusWithin(locator) {
  return eventually(async () => assert.ok(await locator.evaluate((element) => element.matches(":focus-within"))));
}

/** Presses a key, Tab unless told otherwise, until the control has the focus. */
export async function tabTo(locator, key = "Tab") {
  if (key === "Tab") await locator.first().waitFor({ state: "attached" });
  for (let presses = 0; !(await hasFocus(locator)); presses++) {
    assert.ok(presses < 80, `${key} never reaches ${locator}`);
    await locator.page().keyboard.press(key);
    await nextPaint(locator.page());
  }
}

/** Waits until all of an element can be seen, through every pane that clips it and in the window. */
export function assertInView(locator) {
  const share = (element) =>
    new Promise((resolve) => new IntersectionObserver(([seen]) => resolve(seen.intersectionRatio)).observe(element));
  return eventually(async () => assert.ok((await locator.evaluate(share)) > 0.93, `${locator} is out of view`));
}

/** Shapes without a link let the pointer through, so they are clicked by position. */
export async function clickOn(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  await locator.page().mouse.click(x + width / 2, y + height / 2);
}
