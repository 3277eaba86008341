/** The attributes that a fenced block or an iframe's address may set. `src` is not one: neither may cause a request. */
export const OPTIONS = [
  "view",
  "step",
  "editable",
  "theme",
  "lines",
  "lanes",
  "assist",
  "enum",
  "value",
  "target",
  "on",
];
