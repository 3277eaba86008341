// When the control that has the focus goes away, a browser drops the focus to the page. This keeps it nearby.

const TAB_STOPS = ":is(a[href], button, input, select, textarea, summary, [tabindex]):not([tabindex='-1'])";

/** @param {ShadowRoot} root */
export function keepFocus(root) {
  /** @type {{ element: HTMLElement, position: number }[]} The focused element and those round it, innermost first. */
  let trail = [];
  const removals = new MutationObserver(() => {
    const isDropped = (document.activeElement ?? document.body) === document.body;
    if (isDropped) trail.find(({ element, position }) => element.isConnected && focusWithin(element, position));
  });

  /** @param {EventTarget | null} focused */
  function follow(focused) {
    removals.disconnect();
    trail = [];
    let position = 0;
    for (let element = /** @type {HTMLElement | null} */ (focused); element; element = element.parentElement) {
      trail.push({ element, position });
      const parent = /** @type {ParentNode} */ (element.parentNode);
      position = [...parent.children].indexOf(element);
      removals.observe(parent, { childList: true });
    }
  }

  // A move within the root is seen only here, not on its host.
  root.addEventListener("focusin", () => follow(root.activeElement));
  // If the focus is still away after the task that took it, that was the user's doing.
  root.addEventListener("focusout", () => setTimeout(() => root.activeElement || follow(null)));
}

/**
 * Focuses the element, or else the stop that is nearest to its child at `position`.
 * @param {HTMLElement} element
 * @param {number} position
 */
function focusWithin(element, position) {
  const stops = /** @type {HTMLElement[]} */ ([...element.querySelectorAll(TAB_STOPS)]);
  const [earlier, later] = [[...element.children].slice(0, position), [...element.children].slice(position)];
  /** @param {Element[]} children */
  const stopsOf = (children) => stops.filter((stop) => children.some((child) => child.contains(stop)));
  return [element, ...stopsOf(later), ...stopsOf(earlier).reverse()].some((candidate) => {
    candidate.focus({ preventScroll: true });
    return document.activeElement !== document.body;
  });
}
