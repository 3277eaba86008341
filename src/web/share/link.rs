//! The part of an address that holds a scenario: `?v=1&step=7&view=gds&z=DATA`, or `text=` in place of `z=`.
//! An answer brings its exercise along, as `sz=` or `starter=`.
//!
//! Nothing here needs a browser. Links are kept for years, so version 1 must stay readable.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::d3d12::Choice;
use crate::figure::View;
use crate::web::query::{encode, parameter};
use crate::web::words::{INTERFACE, page_locale};

/// The most text that a link may hold, in bytes.
pub const MAX_TEXT: usize = 1 << 20;
/// Percent-encoding at most triples each of the two texts; the rest is room for the other fields.
const MAX_QUERY: usize = 6 * MAX_TEXT + 1024;
const VERSION: &str = "1";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Payload {
    Plain(String),
    /// UTF-8 in a zlib stream, whose checksum exposes a link that was cut or altered.
    Deflated(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub scenario: Payload,
    /// The exercise that the scenario answers. Without it, an answer would be judged against itself.
    pub starter: Option<Payload>,
}

/// The keys of a payload: when it is deflated, and when it is plain.
type Keys = [&'static str; 2];
const SCENARIO: Keys = ["z", "text"];
const STARTER: Keys = ["sz", "starter"];

/// Where in a scenario a link stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    pub step: Option<u32>,
    pub view: Option<View>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkError {
    Damaged,
    TooLarge,
    UnknownVersion,
}

impl LinkError {
    pub fn message(self) -> &'static str {
        INTERFACE.of(page_locale()).text(match self {
            Self::Damaged => "share/damaged",
            Self::TooLarge => "share/too-large",
            Self::UnknownVersion => "share/newer",
        })
    }
}

impl Moment {
    pub fn read(query: &str) -> Self {
        Self {
            step: parameter(query, "step").and_then(|step| step.parse().ok()),
            view: parameter(query, "view").and_then(|view| View::from_name(&view)),
        }
    }

    /// The fields, each after an `&`.
    pub fn write(&self) -> String {
        let step = self.step.map(|step| format!("&step={step}")).unwrap_or_default();
        let view = self.view.map(|view| format!("&view={}", view.name())).unwrap_or_default();
        step + &view
    }
}

impl Link {
    pub fn plain(text: &str) -> Self {
        Self { scenario: Payload::Plain(text.to_owned()), starter: None }
    }

    /// The scenario in a query, if it is meant to hold one.
    pub fn read(query: &str) -> Result<Option<Self>, LinkError> {
        if query.len() > MAX_QUERY {
            return Err(LinkError::TooLarge);
        }
        let version = parameter(query, "v");
        if version.as_ref().is_some_and(|version| !version.is_empty() && version != VERSION) {
            return Err(LinkError::UnknownVersion);
        }
        match Payload::read(query, SCENARIO)? {
            Some(scenario) => Ok(Some(Self { scenario, starter: Payload::read(query, STARTER)? })),
            None if version.is_some() => Err(LinkError::Damaged),
            None => Ok(None),
        }
    }

    /// The query of a link. The scenario comes last, so that any cut is noticed.
    pub fn write(&self, moment: &Moment) -> String {
        let starter = self.starter.as_ref().map(|starter| starter.write(STARTER)).unwrap_or_default();
        format!("?v={VERSION}{}{starter}{}", moment.write(), self.scenario.write(SCENARIO))
    }
}

impl Payload {
    fn read(query: &str, [deflated, plain]: Keys) -> Result<Option<Self>, LinkError> {
        let Some(mut data) = parameter(query, deflated) else {
            return parameter(query, plain).map(|text| text_of(text.into_bytes()).map(Self::Plain)).transpose();
        };
        // Mail wraps long lines, and a sentence puts its punctuation after a link.
        data.retain(|character| !character.is_ascii_whitespace());
        let bytes = URL_SAFE_NO_PAD.decode(data.trim_end_matches(['.', ',', ';', ')', '>', '=']));
        match bytes.map_err(|_| LinkError::Damaged)? {
            bytes if bytes.len() > 2 * MAX_TEXT => Err(LinkError::TooLarge),
            bytes => Ok(Some(Self::Deflated(bytes))),
        }
    }

    fn write(&self, [deflated, plain]: Keys) -> String {
        match self {
            Self::Plain(text) => format!("&{plain}={}", encode(text)),
            Self::Deflated(bytes) => format!("&{deflated}={}", URL_SAFE_NO_PAD.encode(bytes)),
        }
    }
}

/// The scenario, from the bytes that a payload stands for.
pub fn text_of(bytes: Vec<u8>) -> Result<String, LinkError> {
    if bytes.len() > MAX_TEXT {
        return Err(LinkError::TooLarge);
    }
    String::from_utf8(bytes).map_err(|_| LinkError::Damaged)
}
