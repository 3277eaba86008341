rules! { Gds; }
