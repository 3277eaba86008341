//! Pictures for files.

use barrier_lab::internals::figure::{Shot, View, render};
use barrier_lab::internals::finding::Limits;
use barrier_lab::internals::simulate::analyze;

/// The texts of the picture of one barrier, on a phone.
fn texts(name: &str, after: &str) -> Vec<String> {
    let text = format!("texture \"{name}\"\nexecute direct {{\n  barrier \"{name}\" COMMON -> {after}\n}}");
    let drawing = render(&analyze(text, Limits::BROWSER), View::Timeline, Shot::at(1), 360).unwrap();
    drawing.shapes.into_iter().filter_map(|shape| shape.text).collect()
}

#[test]
fn a_caption_keeps_a_name_that_is_longer_than_a_line() {
    for name in ["long_name_".repeat(7), "影の深度".repeat(15)] {
        let texts = texts(&name, "COPY_DEST");
        assert!(texts.concat().contains(&name), "{texts:?}");
        assert!(!texts.iter().any(|line| line.contains(&name)), "{texts:?}");
    }
}

#[test]
fn a_long_state_breaks_between_its_names() {
    let texts = texts("scene", "NON_PIXEL_SHADER_RESOURCE|PIXEL_SHADER_RESOURCE");
    assert!(texts.iter().any(|line| line == "NON_PIXEL_SHADER_RESOURCE|"), "{texts:?}");
}
