//! One value of an enum, judged by itself.
