//! The compression pictures.
