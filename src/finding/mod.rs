//! The `finding` layer.
