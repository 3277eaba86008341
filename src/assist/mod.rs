//! The `assist` layer.
