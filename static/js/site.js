// The script of index.html.

import { assetsBeside } from "./assets.js";
import { startSite } from "./start-site.js";

const script = /** @type {HTMLScriptElement} */ (document.currentScript);
const assets = assetsBeside(script.src, "site.wasm", location.href.split("#")[0]);
// Fetched beside the wasm, not after it. The playground asks again, and reports a failure then.
if (/^(#\/?)?$|^#\/playground/.test(location.hash)) assets.importEditor().catch(() => {});
startSite(assets);
