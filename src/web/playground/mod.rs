//! The playground and its compact form.
