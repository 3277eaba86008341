// The script of index.html.

import { assetsBeside } from "./assets.js";
import { startSite } from "./start-site.js";

const script = /** @type {HTMLScriptElement} */ (document.currentScript);
startSite(assetsBeside(script.src, "site.wasm", location.href.split("#")[0]));
