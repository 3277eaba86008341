//! The wasm binary of the whole site.

fn main() {
    barrier_lab::report_panics();
}
