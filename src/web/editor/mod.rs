//! The scenario editor.
