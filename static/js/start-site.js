// Mounts the site, and shows what went wrong when it cannot run.

import { create } from "./dom.js";
import { attachStyledRoot, instantiate } from "./runtime.js";

/** @param {import("./assets.js").Assets} assets */
export async function startSite(assets) {
  const root = attachStyledRoot(/** @type {Element} */ (document.getElementById("app")));

  /**
   * @param {string} title
   * @param {string} advice
   * @param {string} detail
   */
  function showFailure(title, advice, detail) {
    const reload = create("button", { className: "button primary", onclick: () => location.reload() }, "Reload");
    const screen = create(
      "main",
      { className: "root failure" },
      create("h1", {}, title),
      create("p", { role: "alert" }, advice),
      create("pre", { className: "code-block" }, detail),
      create("div", { className: "row" }, reload),
    );
    root.replaceChildren(screen);
  }

  try {
    const wasm = await instantiate(await assets.compile(), assets, (reason) =>
      showFailure("Barrier Lab stopped", "This is a bug in Barrier Lab, not in your scenario.", reason),
    );
    wasm.mountSite(root.appendChild(create("div", { className: "root" })));
  } catch (error) {
    showFailure("Barrier Lab could not start", "It needs WebAssembly, and its files from a web server.", String(error));
  }
}
