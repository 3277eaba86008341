rules! { Compression; }
