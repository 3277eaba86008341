//! The `figure` layer.
