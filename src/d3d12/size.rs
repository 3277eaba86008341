use super::choices;

pub const KB: u64 = 1024;
pub const MB: u64 = 1024 * KB;

choices! {
    pub enum Dimension {
        Buffer = "BUFFER",
        Texture1d = "1D",
        Texture2d = "2D",
        Texture3d = "3D",
    }
}

/// `1920x1080`, with the depth where there is one.
pub fn spell_size([width, height, depth]: [u64; 3]) -> String {
    if depth == 1 { format!("{width}x{height}") } else { format!("{width}x{height}x{depth}") }
}
