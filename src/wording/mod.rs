//! The `wording` layer.
