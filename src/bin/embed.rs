//! The wasm binary of embeds: the same library, built without the `site` feature.

fn main() {
    barrier_lab::report_panics();
}
