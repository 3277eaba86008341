// The CodeMirror adapter. It is a bundle of its own, imported when someone first edits.

export {};
