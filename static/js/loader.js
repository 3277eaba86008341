// barrier-lab.js: the one script that a documentation page needs. It fetches no wasm until a figure needs it.

import { assetsBeside } from "./assets.js";
import { defineElement } from "./element.js";
import { Engine } from "./engine.js";
import { documentParsed } from "./source.js";
import { upgrade } from "./upgrade.js";

if (!customElements.get("barrier-lab")) {
  // A script loaded as a module is not the current script.
  const script = document.currentScript ?? document.querySelector('script[src*="barrier-lab"]');
  const address = /** @type {HTMLScriptElement | null} */ (script)?.src || document.baseURI;
  const engine = new Engine(assetsBeside(address, "barrier-lab.wasm", new URL("index.html", address).href));
  globalThis.BarrierLab = {
    upgrade,
    async check(text) {
      const wasm = await engine.start();
      engine.user = undefined;
      return wasm.check(String(text));
    },
  };
  defineElement(engine);
  documentParsed().then(() => upgrade());
}
