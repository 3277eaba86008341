//! The Learn view, and the two things that it adds to the playground.

mod element;
mod exercise;
mod illustration;
mod lesson;
mod offer;
mod overview;
mod parts;
mod presentation;
mod progress;
mod teach;

pub use offer::CourseOffer;
pub use teach::TeachMenu;

use crate::course::{Course, Entry};
use crate::web::prelude::*;
use crate::web::route::{View, ViewProps};
use lesson::LessonPage;
use overview::Overview;

#[component]
pub fn LearnView(props: &ViewProps) -> Html {
    let id = props.rest.split(['?', '/']).next().unwrap_or_default();
    match Course::entries().into_iter().find(|entry| entry.id.eq_ignore_ascii_case(id)) {
        Some(entry) => html! { <LessonPage key={entry.id} entry={entry.clone()} /> },
        None => html! { <Overview missing={(!id.is_empty()).then(|| AttrValue::from(id.to_owned()))} /> },
    }
}

fn address(entry: &Entry) -> String {
    Route::new(View::Learn, entry.id).fragment()
}
