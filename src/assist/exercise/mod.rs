//! Marking the answer to an exercise.
