//! Addresses: `#/VIEW`, then whatever that view keeps there.

use yew::prelude::*;

use super::browser;
use super::query::encode;
use super::share::link::{Link, Moment};
use crate::d3d12::{Choice, Family, Target, choices};

choices! {
    /// The name is its part of the address.
    pub enum View {
        Playground = "playground",
        Compose = "compose",
        Explain = "explain",
        Learn = "learn",
        Reference = "reference",
    }
}

/// What the shell passes to the root component of a view.
#[derive(PartialEq, Properties)]
pub struct ViewProps {
    /// What follows the view's name and its slash, still percent-encoded: `rules/x` or `?value=4`.
    pub rest: AttrValue,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub view: View,
    pub rest: String,
}

impl Route {
    pub fn new(view: View, rest: impl Into<String>) -> Self {
        Self { view, rest: rest.into() }
    }

    /// Opens a scenario in the playground, leaving the draft alone. Steps count from 1.
    pub fn scenario(text: &str, step: Option<u32>) -> Self {
        Self::new(View::Playground, Link::plain(text).write(&Moment { step, view: None }))
    }

    pub fn rule(slug: &str) -> Self {
        Self::new(View::Reference, ["rules/", slug].concat())
    }

    /// Opens a value, as it is spelt, in Compose.
    pub fn value(family: Family, value: &str, target: Target) -> Self {
        Self::new(View::Compose, format!("?enum={}&value={}&target={}", family.name(), encode(value), target.name()))
    }

    /// Reads a fragment. Whatever names no view opens the playground.
    pub fn parse(fragment: &str) -> Self {
        let path = fragment.trim_start_matches(['#', '/']);
        let (name, rest) = path.split_at(path.find(['/', '?']).unwrap_or(path.len()));
        match View::from_name(name) {
            Some(view) => Self::new(view, rest.strip_prefix('/').unwrap_or(rest)),
            None => Self::new(View::Playground, ""),
        }
    }

    pub fn fragment(&self) -> String {
        let slash = if self.rest.is_empty() || self.rest.starts_with('?') { "" } else { "/" };
        format!("#/{}{slash}{}", self.view.name(), self.rest)
    }

    /// The whole address, for a link or the clipboard. It is right inside an embed too.
    pub fn href(&self) -> String {
        browser::site_url() + &self.fragment()
    }

    /// Goes there, adding an entry to the history.
    #[cfg(feature = "site")]
    pub fn go(&self) {
        browser::push_fragment(&self.fragment());
    }

    /// Rewrites the address without adding to the history or rendering the view again. Safe on every keystroke,
    /// and from a view that the user has just left.
    #[cfg(feature = "site")]
    pub fn replace(&self) {
        if Self::parse(&browser::fragment()).view == self.view {
            browser::Entry::current().replace_fragment(&self.fragment());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_survives_its_fragment() {
        for &view in View::ALL {
            for rest in ["", "rules/stale-before-state", "?value=4", "states?value=a/b"] {
                let route = Route::new(view, rest);
                assert_eq!(Route::parse(&route.fragment()), route);
            }
        }
    }

    #[test]
    fn an_unknown_view_opens_the_playground() {
        for fragment in ["", "#", "#/", "#/nowhere/x", "#é"] {
            assert_eq!(Route::parse(fragment), Route::new(View::Playground, ""));
        }
    }
}
