//! The GDS timing picture.
