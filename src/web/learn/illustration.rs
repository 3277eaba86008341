use std::rc::Rc;

use web_sys::HtmlInputElement;

use crate::figure::illustration::Moment;
use crate::web::kept::{use_kept, use_scope};
use crate::web::prelude::*;

/// Two draws with and without their barrier, under the reader's control.
#[component]
pub fn Illustration() -> Html {
    let node = use_node_ref();
    let width = use_width(&node);
    let scope = use_scope();
    let (moment, go) = use_kept([&scope, "illustration"].concat(), || Moment::TOUR[0]);
    let oninput = go.reform(move |event: InputEvent| Moment {
        time: event.target_unchecked_into::<HtmlInputElement>().value_as_number() as i32,
        ..moment
    });
    let next = Moment::TOUR.into_iter().find(|&stop| stop > moment);
    let previous = Moment::TOUR.into_iter().rfind(|&stop| stop < moment);
    html! {
        <figure class="card illustration" ref={node}>
            <div class="row">
                <Switch label={site().text("illustration/barrier-between-draws")} checked={moment.has_barrier}
                    onchange={go.reform(move |has_barrier| Moment { has_barrier, ..moment })} />
                <span class="spacer" />
                <Badge label={site().text("illustration/illustration")} title={site().text("illustration/imaginary")} />
            </div>
            <input type="range" aria-label={site().text("illustration/time")} min="0" max={Moment::END.to_string()} value={moment.time.to_string()} {oninput} />
            if width > 0 { <Picture drawing={Rc::new(moment.draw(width as i32, page_locale()))} /> }
            <figcaption>
                <p aria-live="polite">{ moment.caption(page_locale()) }</p>
                <Button class={classes!(previous.map(|_| "illustration-back"))} icon={Icon::ArrowLeft} icon_only=true
                    label={site().text("illustration/back")} disabled={previous.is_none()} onclick={go.reform(move |()| previous.unwrap_or(moment))} />
                <Button class={classes!(next.map(|_| "illustration-next"))} icon={next.map_or(Icon::Reset, |_| Icon::ArrowRight)}
                    label={next.map_or(site().text("illustration/again"), |_| site().text("illustration/next"))} onclick={go.reform(move |()| next.unwrap_or(Moment::TOUR[0]))} />
            </figcaption>
        </figure>
    }
}
