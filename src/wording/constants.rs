//! What each constant means.
