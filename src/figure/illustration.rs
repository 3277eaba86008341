//! Why barriers exist, as an illustration.
