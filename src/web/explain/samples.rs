//! What the buttons under the paste box put into it.

pub const SAMPLES: [(&str, &str); 4] = [
    ("explain/sample-log", include_str!("samples/log.txt")),
    ("explain/sample-cpp", include_str!("samples/cpp.txt")),
    ("explain/sample-csharp", include_str!("samples/csharp.txt")),
    ("explain/sample-rust", include_str!("samples/rust.txt")),
];
