//! The dialog that writes the snippet for a documentation page, beside a live preview.

use web_sys::HtmlInputElement;
use yew::prelude::*;
use yew::virtual_dom::VTag;

use super::share_dialog::{ShareProps, site_is_local};
use super::snippets::{self, Setting};
use crate::figure::View;
use crate::web::browser::{site_url, window};
use crate::web::share::link::Moment;
use crate::web::share::{use_link, use_text};
use crate::web::ui::{ButtonKind, CopyButton, Dialog, Notice, Segmented, Switch, Tabs, Tone, labels};
use crate::web::words::SITE;

const VIEWS: [(View, &str); 3] = [(View::Timeline, "Timeline"), (View::Compression, "Compression"), (View::Gds, "GDS")];
const THEMES: [(&str, &str); 3] = [("auto", "As the page"), ("light", "Light"), ("dark", "Dark")];

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Element,
    Markdown,
    Iframe,
}

const FORMS: [(Form, &str, &str); 3] = [
    (Form::Element, "HTML", "One script tag serves every figure on a page. Without script, the source stays readable."),
    (Form::Markdown, "Markdown", "For mdBook, Sphinx and other generators whose pages load barrier-lab.js."),
    (Form::Iframe, "Iframe", "For hosts that allow no script. Adjust the height to the figure."),
];

#[component]
pub fn EmbedDialog(props: &ShareProps) -> Html {
    let (text, moment) = (use_text(&props.session), Moment::of(&props.session));
    let form = use_state(|| 0);
    let view = use_state(|| VIEWS.iter().position(|(view, _)| Some(*view) == moment.view).unwrap_or(0));
    let theme = use_state(|| 0);
    let editable = use_state(|| false);
    let site = use_state(site_folder);
    let link = use_link(&props.session);

    let mut settings = snippets::settings(&Moment { view: Some(VIEWS[*view].0), ..moment });
    if *theme > 0 {
        settings.push(("theme", Some(THEMES[*theme].0.to_owned())));
    }
    if *editable {
        settings.push(("editable", None));
    }
    let (chosen, _, advice) = FORMS[*form];
    let snippet = match chosen {
        Form::Element => Ok(snippets::element(&site, &settings, &text)),
        Form::Markdown => Ok(snippets::markdown(&settings, &text)),
        Form::Iframe => link.map(|link| snippets::iframe(&site, &settings, &link)),
    };
    let set_site = setter(&site).reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());

    html! {
        <Dialog title="Embed in a page" wide=true onclose={&props.onclose}>
            <div class="row embed-settings">
                <Segmented label="View" options={labels(VIEWS.map(|view| view.1))} selected={*view} onselect={setter(&view)} />
                <Segmented label="Theme" options={labels(THEMES.map(|theme| theme.1))} selected={*theme} onselect={setter(&theme)} />
                <Switch label="Readers can edit" checked={*editable} onchange={setter(&editable)} />
            </div>
            <Tabs label="Form" options={labels(FORMS.map(|form| form.1))} selected={*form} onselect={setter(&form)}>
                <div class="stack embed-snippet">
                    if chosen != Form::Markdown {
                        <label class="field stacked">
                            <span class="field-label">{ "Address of the folder that holds barrier-lab.js" }</span>
                            <input class="input mono" value={(*site).clone()} oninput={set_site} spellcheck="false" />
                        </label>
                        if is_single_file() {
                            <Notice>{ SITE.text("embed/single-file") }</Notice>
                        } else if site_is_local() && *site == site_folder() {
                            <Notice>{ "This address works only on your computer. Publish the built site, and enter its address." }</Notice>
                        }
                    }
                    { match snippet {
                        Err(error) => html! { <Notice tone={Tone::Fault}>{ error.message() }</Notice> },
                        Ok(snippet) => html! {
                            <>
                                <textarea class="input code-block" aria-label="Snippet" rows="5" readonly=true value={snippet.clone()} />
                                <div class="row">
                                    <CopyButton label="Copy snippet" kind={ButtonKind::Primary} text={snippet} />
                                    <span class="muted">{ advice }</span>
                                </div>
                            </>
                        },
                    } }
                </div>
            </Tabs>
            <h3 class="eyebrow">{ "Preview" }</h3>
            { preview(&settings, &text) }
        </Dialog>
    }
}

fn setter<T: 'static>(state: &UseStateHandle<T>) -> Callback<T> {
    let setter = state.setter();
    Callback::from(move |value| setter.set(value))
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
