//! Building a scenario without typing.
