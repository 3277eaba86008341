//! The `web` layer.
