//! The `convert` layer.
