//! The reference, generated from the model.
