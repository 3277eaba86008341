//! The dialog that writes the snippet for a documentation page, beside a live preview.

use web_sys::HtmlInputElement;
use yew::virtual_dom::VTag;

use super::share_dialog::{ShareProps, site_is_local};
use super::snippets::{self, Setting};
use crate::figure::View;
use crate::web::browser::{site_url, window};
use crate::web::prelude::*;
use crate::web::share::link::Moment;
use crate::web::share::{use_link, use_text};

const VIEWS: [(View, &str); 3] =
    [(View::Timeline, "embed/timeline"), (View::Compression, "embed/compression"), (View::Gds, "embed/gds")];
const THEMES: [(&str, &str); 3] = [("auto", "embed/page-theme"), ("light", "embed/light"), ("dark", "embed/dark")];

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Element,
    Markdown,
    Iframe,
}

const FORMS: [(Form, &str, &str); 3] = [
    (Form::Element, "embed/html", "embed/html-note"),
    (Form::Markdown, "embed/markdown", "embed/markdown-note"),
    (Form::Iframe, "embed/iframe", "embed/iframe-note"),
];

#[component]
pub fn EmbedDialog(props: &ShareProps) -> Html {
    let (text, moment) = (use_text(&props.session), Moment::of(&props.session));
    let ((form, set_form), (theme, set_theme), (editable, set_editable)) =
        (use_value(0), use_value(0), use_value(false));
    let (view, set_view) = use_value(VIEWS.iter().position(|(view, _)| Some(*view) == moment.view).unwrap_or(0));
    let (folder, set_folder) = use_value(site_folder());
    let link = use_link(&props.session);

    let mut settings = snippets::settings(&Moment { view: Some(VIEWS[view].0), ..moment });
    if theme > 0 {
        settings.push(("theme", Some(THEMES[theme].0.to_owned())));
    }
    if editable {
        settings.push(("editable", None));
    }
    let (chosen, _, advice) = FORMS[form];
    let snippet = match chosen {
        Form::Element => Ok(snippets::element(&folder, &settings, &text)),
        Form::Markdown => Ok(snippets::markdown(&settings, &text)),
        Form::Iframe => link.map(|link| snippets::iframe(&folder, &settings, &link)),
    };
    let set_site = set_folder.reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());

    html! {
        <Dialog title={site().text("embed/embed-in-page")} wide=true onclose={&props.onclose}>
            <div class="row embed-settings">
                <Segmented label={site().text("embed/view")} options={labels(VIEWS.map(|view| site().text(view.1)))} selected={view} onselect={set_view} />
                <Segmented label={site().text("embed/theme")} options={labels(THEMES.map(|theme| site().text(theme.1)))} selected={theme} onselect={set_theme} />
                <Switch label={site().text("embed/readers-can-edit")} checked={editable} onchange={set_editable} />
            </div>
            <Tabs label={site().text("embed/form")} options={labels(FORMS.map(|form| site().text(form.1)))} selected={form} onselect={set_form}>
                <div class="stack embed-snippet">
                    if chosen != Form::Markdown {
                        <label class="field stacked">
                            <span class="field-label">{ site().text("embed/address") }</span>
                            <input class="input mono" value={folder.clone()} oninput={set_site} spellcheck="false" />
                        </label>
                        if is_single_file() {
                            <Notice>{ site().text("embed/single-file") }</Notice>
                        } else if site_is_local() && folder == site_folder() {
                            <Notice>{ site().text("embed/local-address") }</Notice>
                        }
                    }
                    { match snippet {
                        Err(error) => html! { <Notice tone={Tone::Fault}>{ error.message() }</Notice> },
                        Ok(snippet) => html! {
                            <>
                                <textarea class="input code-block" aria-label={site().text("embed/snippet")} rows="5" readonly=true value={snippet.clone()} />
                                <div class="row">
                                    <CopyButton label={site().text("embed/copy-snippet")} kind={ButtonKind::Primary} text={snippet} />
                                    <span class="muted">{ site().text(advice) }</span>
                                </div>
                            </>
                        },
                    } }
                </div>
            </Tabs>
            <h3 class="eyebrow">{ site().text("embed/preview") }</h3>
            { preview(&settings, &text) }
        </Dialog>
    }
}

/// The single file carries its own content, and has no loader beside it.
fn is_single_file() -> bool {
    window().document().is_some_and(|document| document.get_element_by_id("assets").is_some())
}

fn site_folder() -> String {
    if is_single_file() {
        return "barrier-lab/".into();
    }
    let mut address = site_url();
    address.truncate(address.find('?').unwrap_or(address.len()));
    address.truncate(address.rfind('/').map_or(0, |slash| slash + 1));
    address
}

fn preview(settings: &[Setting], text: &AttrValue) -> Html {
    let mut element = VTag::new("barrier-lab");
    for (name, value) in settings {
        element.add_attribute(name, value.clone().unwrap_or_default());
    }
    element.add_child(html! { <pre>{ text }</pre> });
    element.into()
}
