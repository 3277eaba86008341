//! The box that takes the value, and its number.

use web_sys::HtmlTextAreaElement;

use crate::compose::Composition;
use crate::document::Origin;
use crate::web::prelude::*;

pub(super) fn value_box(composition: &Composition, onedit: &Callback<(Composition, Origin)>) -> Html {
    let (current, words) = (composition.clone(), INTERFACE.of(composition.locale));
    let oninput = onedit.reform(move |event: InputEvent| {
        (current.with_text(&event.target_unchecked_into::<HtmlTextAreaElement>().value()), Origin::of(&event))
    });
    let (hexadecimal, decimal) = match composition.number() {
        _ if !composition.is_readable() => ("?".into(), String::new()),
        Some(number) => (format!("{number:#010X}"), number.to_string()),
        None => ("?".into(), words.text("compose/no-published-number").into()),
    };
    // A text area keeps the line breaks of pasted code, which end its comments.
    html! {
        <div class="compose-value">
            <textarea class="input mono" rows="1" spellcheck="false" autocapitalize="off" autocomplete="off"
                aria-label={words.plain("compose/value-of", &[("family", &composition.family().type_name())])}
                aria-invalid={aria(!composition.is_readable() && !composition.text().is_empty())}
                placeholder={words.text("compose/paste-names-or-number")} value={composition.text().to_owned()} {oninput} />
            <p class="compose-number mono">
                { "= " }<strong>{ hexadecimal }</strong>{ " " }<span>{ decimal }</span>
            </p>
        </div>
    }
}
