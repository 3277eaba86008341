//! Stand-ins for components that have not landed yet.

pub fn is_solved(_: &str, _: &crate::simulate::Analysis) -> bool {
    false
}
