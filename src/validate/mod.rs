//! The `validate` layer.
