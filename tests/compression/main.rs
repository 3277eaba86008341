//! The Xbox One compression model: its rules, costs, pictures and fixes.

#[path = "../support/mod.rs"]
mod support;

mod costs;
mod fixes;
mod naive;
mod pictures;
mod rules;
mod scale;

use barrier_lab::internals::finding::Limits;
use barrier_lab::internals::simulate::{Analysis, analyze};

/// `body` in one direct submission on Xbox One X, after the declarations.
fn scenario(declarations: &str, body: &str) -> String {
    format!("target xbox-one\nconsole one-x\n{declarations}\nexecute direct {{\n{body}\n}}\n")
}

/// The same, for a render target called `r`.
fn color(options: &str, body: &str) -> String {
    scenario(&format!("texture r state=RENDER_TARGET flags=ALLOW_RENDER_TARGET{options}"), body)
}

/// The same, for a depth and stencil target called `d`.
fn depth(options: &str, body: &str) -> String {
    scenario(
        &format!("texture d format=D32_FLOAT_S8X24_UINT state=DEPTH_WRITE flags=ALLOW_DEPTH_STENCIL{options}"),
        body,
    )
}

fn run(text: &str) -> Analysis {
    analyze(text, Limits::BROWSER)
}

#[test]
fn marked_cases() {
    support::cases::assert_folder_passes("tests/cases/compression");
}
