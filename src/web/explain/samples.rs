//! What the buttons under the paste box put into it.

pub const SAMPLES: [(&str, &str); 4] = [
    ("A debug-layer log", include_str!("samples/log.txt")),
    ("C++", include_str!("samples/cpp.txt")),
    ("C#", include_str!("samples/csharp.txt")),
    ("Rust", include_str!("samples/rust.txt")),
];
