//! What a scenario's figure and a composed value have in common: the report to the element, and the footer.

use super::request::Request;
use crate::web::prelude::*;
use crate::wording::Wording;

#[derive(PartialEq, Properties)]
pub struct EmbedProps {
    pub request: Request,
}

/// Tells the element what is on screen, once it is drawn. It reports after every request, even one that moved nothing.
#[hook]
pub fn use_report(request: &Request, value: AttrValue, step: u32, solved: bool, link: Option<String>) {
    use_effect_with((request.clone(), value, step, link), move |(request, value, step, link)| {
        request.report(value, *step, solved, link.as_deref().unwrap_or_default());
    });
}

/// `reset` is given once there is something to take back. `open` is the key of the link's label.
pub fn footer(words: Wording<'_>, reset: Option<Callback<()>>, open: &str, link: Option<String>) -> Html {
    let kind = ButtonKind::Quiet;
    html! {
        <div class="embed-footer row" part="footer">
            <span class="embed-name">{ "Barrier Lab" }</span>
            if let Some(onclick) = reset { <Button label={words.text("embed/reset")} icon={Icon::Reset} {kind} small=true {onclick} /> }
            if let Some(href) = link { <Button label={words.text(open)} icon={Icon::External} {kind} small=true {href} /> }
        </div>
    }
}
