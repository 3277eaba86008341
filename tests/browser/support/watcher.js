// Runs in the page during a random walk: lists the controls, and notes what an action must leave alone.

export function installWatcher() {
  const CONTROLS = "a[href], button, input, textarea, select, summary, [contenteditable], [role=slider]";
  const TEXT_FIELDS = "textarea:not([readonly]), input:not([type], [readonly]), [type=text], [type=search]";

  const everything = (root = document) =>
    [...root.querySelectorAll("*")].flatMap((each) => [each, ...(each.shadowRoot ? everything(each.shadowRoot) : [])]);
  const matching = (selector) => everything().filter((each) => each.matches(selector));
  const nameOf = (control) => `${control.tagName} ${control.getAttribute("aria-label") ?? control.textContent}`;
  const focused = (root = document) =>
    root.activeElement?.shadowRoot?.activeElement ? focused(root.activeElement.shadowRoot) : root.activeElement;
  const controls = (root) => everything(root).filter((each) => each.matches(CONTROLS) && each.checkVisibility());
  const selectedTabs = () => matching("[role=tab][aria-selected=true]").map(nameOf).join();
  // Another entry of the history, or another slide, has controls of its own.
  const place = () => `${history.state} ${matching(".presentation [aria-live]").at(-1)?.textContent}`;

  /** What a walk must not press: it leaves the page, or needs more than the strict policy allows. */
  const isOffLimits = (control) =>
    control.matches("a[target], select") || /^BUTTON (Open…|Save picture as PNG)/.test(nameOf(control));

  function isCursorInView(content) {
    const node = content.getRootNode().getSelection().focusNode;
    const line = (node instanceof Element ? node : node?.parentElement)?.closest(".cm-line");
    if (!line) return false;
    const [inner, outer] = [line, content.closest(".cm-scroller")].map((each) => each.getBoundingClientRect());
    return inner.bottom > outer.top + 4 && inner.top < outer.bottom - 4;
  }

  let before;
  window.watcher = {
    /** A control that a pointer can reach, by a number from 0 to 1. */
    pick(share) {
      const top = matching(":popover-open").at(-1) ?? matching("dialog[open]").at(-1) ?? matching(".shell-main")[0];
      const reachable = controls(top).filter(
        (control) => !isOffLimits(control) && !control.matches(".visually-hidden"),
      );
      return reachable[Math.floor(share * reachable.length)];
    },

    /** Notes how things stand, and says what the focus is on. */
    note(control = focused()) {
      const { value, selectionStart, selectionEnd } = control;
      const known = new Set(controls());
      before = { control, known, name: nameOf(control), place: place(), tabs: selectedTabs() };
      before.fields = [...known].filter((each) => each.matches(`${TEXT_FIELDS}, [contenteditable]`));
      before.around = control.matches(TEXT_FIELDS) && [value.slice(0, selectionStart), value.slice(selectionEnd)];
      const takesText = control.matches(`${TEXT_FIELDS}, [contenteditable]`);
      return { name: before.name.slice(0, 60), takesText, isOffLimits: isOffLimits(control) };
    },

    /** What went wrong since `note`. `typed` is the text that the action typed, if any. */
    faults({ typed, mayLeavePage }) {
      const [now, faults] = [focused(), []];
      if (now === document.body && !mayLeavePage) faults.push("the focus dropped to the page");
      if (place() !== before.place) return faults;
      const fresh = controls().filter((control) => !before.known.has(control));
      for (const control of new Set([before.control, ...before.fields])) {
        const name = control === before.control ? before.name : nameOf(control);
        // The same words on a fix or a line number may be about another problem or step.
        const isRemounted = !control.isConnected && !control.matches(".fix, .line-link");
        if (isRemounted && fresh.some((other) => nameOf(other) === name)) faults.push(`${name} was remounted`);
      }
      if (typed === undefined) return faults;
      if (now !== before.control) faults.push(`typing moved the focus to ${nameOf(now)}`);
      if (now.matches(".cm-content") && !isCursorInView(now)) faults.push("the cursor's line is out of view");
      if (before.around) {
        const [head, tail] = [before.around[0] + typed, before.around[1]];
        if (now.value !== head + tail || now.selectionStart !== head.length) faults.push(`the box holds ${now.value}`);
        if (selectedTabs() !== before.tabs) faults.push("typing changed the selected tab");
      }
      return faults;
    },
  };
}
