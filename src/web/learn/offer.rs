use super::{address, progress};
use crate::course::Course;
use crate::web::browser::storage;
use crate::web::prelude::*;

const DISMISSED: &str = "learn.offer-dismissed";

/// One line that offers the course, until it is dismissed or taken up.
#[component]
pub fn CourseOffer() -> Html {
    let entries = Course::entries();
    let is_shown = use_state(|| storage::get(DISMISSED).is_none() && !entries.iter().any(progress::is_begun));
    let setter = is_shown.setter();
    // Without storage it comes back on the next visit, which does no harm.
    let remember = || _ = storage::set(DISMISSED, "");
    let onclose = move |()| {
        remember();
        setter.set(false);
    };
    html! {
        if let Some(first) = entries.first().filter(|_| *is_shown) {
            <Notice class="course-offer" icon={Icon::Book} {onclose}>
                { site().text("learn/new-to-barriers") }{ " " }
                <a href={address(first)} onclick={move |_| remember()}>{ site().text("learn/take-short-course") }</a>
            </Notice>
        }
    }
}
