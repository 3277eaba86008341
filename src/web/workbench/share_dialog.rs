//! The dialog that hands out a link to this moment.

use web_sys::HtmlInputElement;

use crate::web::browser::window;
use crate::web::prelude::*;
use crate::web::route::View;
use crate::web::share::link::Moment;
use crate::web::share::use_link;

/// Chat and mail programs start to cut links at about this length.
const LONG_LINK: usize = 2000;

#[derive(PartialEq, Properties)]
pub struct ShareProps {
    pub session: SessionHandle,
    pub onclose: Callback<()>,
}

#[component]
pub fn ShareDialog(props: &ShareProps) -> Html {
    let (link, moment) = (use_link(&props.session), Moment::of(&props.session));
    let is_answer = link.as_ref().is_ok_and(|link| link.starter.is_some());
    let body = match link.map(|link| Route::new(View::Playground, link.write(&moment)).href()) {
        Err(error) => html! { <Notice tone={Tone::Fault}>{ error.message() }</Notice> },
        Ok(link) => html! {
            <>
                <p class="muted">{ site().text("share/lead") }</p>
                <div class="share-link">
                    <input class="input mono" aria-label={site().text("share/link")} readonly=true value={link.clone()}
                        onfocus={|event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select()} />
                    <CopyButton label={site().text("share/copy-link")} kind={ButtonKind::Primary} text={link.clone()} />
                </div>
                if is_answer { <Notice>{ site().text("share/answer") }</Notice> }
                if link.len() > LONG_LINK {
                    <Notice tone={Tone::Warning}>
                        { site().plain("share/long", &[("count", &link.len())]) }
                    </Notice>
                }
                if site_is_local() {
                    <Notice>
                        { site().text("share/local") }
                    </Notice>
                }
            </>
        },
    };
    html! { <Dialog title={site().text("share/share-this-moment")} onclose={&props.onclose}>{ body }</Dialog> }
}

/// Whether the site's address means nothing on another computer.
pub fn site_is_local() -> bool {
    let location = window().location();
    location.protocol().is_ok_and(|protocol| protocol == "file:")
        || location.hostname().is_ok_and(|host| ["localhost", "127.0.0.1", "[::1]"].contains(&host.as_str()))
}
