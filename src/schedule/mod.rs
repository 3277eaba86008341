//! The `schedule` layer.
