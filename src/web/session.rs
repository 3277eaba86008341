//! The text, its analysis and the selection, shared by every pane.
