use yew::prelude::*;

use super::Tone;
use crate::d3d12::{Choice, choices};

choices! {
    /// Line icons on a 16 px grid, each with its path. They are decoration: the control that shows one has the label.
    pub enum Icon {
        Advice = "M6 14h4M6 11.5c0-1.5-2.3-2.5-2.3-5.2a4.3 4.3 0 0 1 8.6 0C12.3 9 10 10 10 11.5z",
        ArrowLeft = "M13 8H3m4-4L3 8l4 4",
        ArrowRight = "M3 8h10M9 4l4 4-4 4",
        Book = "M8 4C6.5 2.8 4.5 2.8 2 3v9.5c2.5-.2 4.5-.2 6 1 1.5-1.2 3.5-1.2 6-1V3c-2.5-.2-4.5-.2-6 1v9.5",
        Check = "m3 8.5 3.2 3.2L13 4.5",
        ChevronDown = "m4.5 6.5 3.5 3.5 3.5-3.5",
        ChevronLeft = "M10 3.5 5.5 8l4.5 4.5",
        ChevronRight = "M6 3.5 10.5 8 6 12.5",
        ChevronUp = "M4.5 9.5 8 6l3.5 3.5",
        Close = "m4 4 8 8m0-8-8 8",
        Code = "M5.5 4.5 2 8l3.5 3.5m5-7L14 8l-3.5 3.5",
        Contrast = "M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0M8 2v12m2-11.5v11m2-10v9",
        Copy = "M7 5.5h5.5a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1h-6a1 1 0 0 1-1-1v-6a1 1 0 0 1 1-1m4-2.5a1 1 0 0 0-1-.5h-6a1 1 0 0 0-1 1v6a1 1 0 0 0 .5 1",
        Download = "M8 2.5V10M5 7l3 3 3-3m-8.5 4v2.5h11V11",
        Edit = "m2.5 13.5.7-3.2L11 2.5 13.5 5l-7.8 7.8zm7-9.5L12 6.5",
        Error = "M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0M6 6l4 4m0-4-4 4",
        External = "M6.5 3.5H3V13h9.5V9.5m-3-7h4v4m0-4-6 6",
        Eye = "M1.5 8C3 5.2 5.2 3.7 8 3.7S13 5.2 14.5 8C13 10.8 10.8 12.3 8 12.3S3 10.8 1.5 8m8.3 0a1.8 1.8 0 1 1-3.6 0 1.8 1.8 0 0 1 3.6 0",
        File = "M9 2H3.5v12h9V5.5zv3.5h3.5",
        First = "M4 3.5v9m8-9L7.5 8l4.5 4.5",
        Fix = "m2.5 13.5 7-7M11 2v1.5M14 5h-1.5m-5.7-2 .7.7m5.5 5.5-.7-.7",
        Folder = "M2 3.5h4L7.5 5H14v7.5H2z",
        Help = "M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0M6.3 6.4C6.5 4.3 9.8 4.5 9.8 6.4 9.8 7.7 8 7.7 8 9m0 2.2v.1",
        Image = "M2.5 3h11v10h-11zm0 8 3.5-3.5 3 3L10.5 9l3 2.5M10.5 6v.1",
        Info = "M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0M8 7.5V11m0-5.9v.1",
        Last = "M12 3.5v9m-8-9L8.5 8 4 12.5",
        Link = "m6.3 9.7 3.4-3.4M7.5 4.2l1-1a3 3 0 0 1 4.3 4.3l-1 1m-3.3 3.3-1 1a3 3 0 0 1-4.3-4.3l1-1",
        Minus = "M3 8h10",
        Moon = "M13.5 9.5a5.8 5.8 0 1 1-7-7 5.2 5.2 0 0 0 7 7",
        Pause = "M5.5 3.5v9m5-9v9",
        Play = "M4.5 3v10l8.5-5z",
        Plus = "M3 8h10M8 3v10",
        Reset = "M2.5 2.5V6H6M2.8 6a5.5 5.5 0 1 1-.1 3.5",
        Search = "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0m-1.2 3.3 3.2 3.2",
        Success = "M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0M5.5 8.2l1.8 1.8 3.2-3.7",
        Sun = "M10.7 8a2.7 2.7 0 1 1-5.4 0 2.7 2.7 0 0 1 5.4 0M8 1.5v1m0 11v1M1.5 8h1m11 0h1M3.4 3.4l.7.7m7.8 7.8.7.7m0-9.2-.7.7m-7.8 7.8-.7.7",
        Table = "M2.5 3h11v10h-11zm0 3.3h11m-11 3.4h11M6.5 3v10",
        Trash = "M2.5 4.5h11M6 4.5v-2h4v2m-6 0 .5 9h7l.5-9",
        Warning = "M8 2.3 1.8 13.2h12.4zm0 4.2V9m0 2.1v.1",
    }
}

impl Icon {
    /// The shape that tells the severities apart without colour.
    pub fn of_tone(tone: Tone) -> Self {
        match tone {
            Tone::Fault => Self::Error,
            Tone::Warning => Self::Warning,
            Tone::Advice => Self::Advice,
            Tone::Neutral | Tone::Accent | Tone::Read | Tone::Write | Tone::Common | Tone::Xbox => Self::Info,
        }
    }

    pub fn html(self) -> Html {
        html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={self.name()} /></svg> }
    }
}
