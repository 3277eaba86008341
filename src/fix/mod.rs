//! The `fix` layer.
