//! The wasm binary of the whole site.

fn main() {
    barrier_lab::web::browser::report_panics();
}
