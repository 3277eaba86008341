// Mounts the site, and shows what went wrong when it cannot run.

import { create } from "./dom.js";
import { defineElement } from "./element.js";
import { Engine } from "./engine.js";
import { notice } from "./notice.js";
import { attachStyledRoot } from "./runtime.js";
import * as siteHost from "./site-host.js";

/** @param {import("./assets.js").Assets} assets */
export async function startSite(assets) {
  const root = attachStyledRoot(/** @type {Element} */ (document.getElementById("app")));

  /**
   * @param {string} title
   * @param {string} advice
   * @param {string} detail
   */
  function showFailure(title, advice, detail) {
    /** @param {string} fragment */
    const restartAt = (fragment) => () => {
      location.hash = fragment;
      location.reload();
    };
    const reload = create(
      "button",
      { className: "button primary", onclick: restartAt(location.hash) },
      notice("failure/reload"),
    );
    // The way out when it is the text on screen that causes the failure.
    const afresh = create(
      "button",
      { className: "button", onclick: restartAt("#/playground?example") },
      notice("failure/open-example"),
    );
    const screen = create(
      "main",
      { className: "root failure" },
      create("h1", {}, title),
      create("p", { role: "alert" }, advice),
      create("pre", { className: "code-block" }, detail),
      create("div", { className: "row" }, reload, afresh),
    );
    root.replaceChildren(screen);
  }

  // The figures of lessons run on the site's own instance.
  const engine = new Engine({ ...assets, ...siteHost });
  engine.trapListeners.add((reason) => showFailure(notice("failure/stopped"), notice("failure/our-bug"), reason));
  defineElement(engine);
  try {
    (await engine.start()).mountSite(root.appendChild(create("div", { className: "root" })));
  } catch (error) {
    showFailure(notice("failure/not-started"), notice("failure/needs"), String(error));
  }
}
