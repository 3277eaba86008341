/** What the Rust side exports. */
export interface Exports {
  /** Only in the site's binary. */
  mountSite(root: Element): void;
}
