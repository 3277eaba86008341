// The script of embed.html, which shows the figure that its address describes.

import { OPTIONS } from "./options.js";

function show() {
  const fields = new URLSearchParams(location.hash.replace(/^#\??/, ""));
  const element = document.createElement("barrier-lab");
  for (const [name, value] of fields) {
    if (OPTIONS.includes(name)) element.setAttribute(name, value);
  }
  element.setAttribute("src", location.hash.replace(/^#?\??/, "#?"));
  document.documentElement.dataset.theme = fields.get("theme") ?? "auto";
  document.querySelector("main")?.replaceChildren(element);
}

show();
addEventListener("hashchange", show);
