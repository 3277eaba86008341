//! The full screen. What it shows lives in the address.

use gloo_events::EventListener;
use yew::prelude::*;

use super::PartProps;
use super::code::CodeCard;
use super::facts::{fact_list, preview};
use super::form::description_form;
use super::palette::Palette;
use super::ruler::Ruler;
use super::value::value_box;
use super::verdict::VerdictPanel;
use crate::assist::compose::Composition;
use crate::d3d12::{Choice, Constant, Family, Surface, Target};
use crate::web::browser;
use crate::web::playground::prose;
use crate::web::route::{Route, View, ViewProps, encode, parameter};
use crate::web::ui::{Button, Card, CopyButton, Icon, Segmented, Tabs, labels};
use crate::wording::Sentence;

const TABS: [(Family, &str); 4] = [
    (Family::States, "States"),
    (Family::Flags, "Resource flags"),
    (Family::Gds, "GDS operation"),
    (Family::HeapFlags, "Heap flags"),
];

/// `states?value=4` or `?enum=states&value=4`.
fn read_route(rest: &str) -> Composition {
    let path = rest.split('?').next().map(String::from);
    Composition::from_parameters(&|key| parameter(rest, key).or_else(|| path.clone().filter(|_| key == "enum")))
}

fn route_of(composition: &Composition) -> Route {
    let pairs: Vec<String> =
        composition.parameters().iter().map(|(key, value)| format!("{key}={}", encode(value))).collect();
    Route::new(View::Compose, format!("?{}", pairs.join("&")))
}

#[component]
pub fn ComposeView(props: &ViewProps) -> Html {
    let composition = use_state(|| read_route(&props.rest));
    // What each tab held when it was left.
    let left = use_mut_ref(|| [const { None::<Composition> }; TABS.len()]);
    let setter = composition.setter();
    // Edits rewrite the address unseen by the shell, so a link back to where it began changes no property.
    use_effect_with((), move |()| {
        let follow = move |_: &Event| setter.set(read_route(&Route::parse(&browser::fragment()).rest));
        let listener = EventListener::new(&browser::window(), "hashchange", follow);
        move || drop(listener)
    });
    let (setter, current, stash) = (composition.setter(), (*composition).clone(), left.clone());
    let onchange = Callback::from(move |next: Composition| {
        stash.borrow_mut()[current.family() as usize] = Some(current.clone());
        route_of(&next).replace();
        setter.set(next);
    });
    let current = (*composition).clone();
    let onselect = onchange.reform(move |tab: usize| {
        let family = TABS[tab].0;
        let earlier =
            if family == current.family() { Some(current.clone()) } else { left.borrow()[family as usize].clone() };
        // The GDS tab is on the console by force, not by choice.
        let target = if current.family() == Family::Gds { Target::default() } else { current.target() };
        earlier.unwrap_or_else(|| Composition::sample(family, target))
    });
    let selected = TABS.iter().position(|tab| tab.0 == composition.family()).unwrap_or(0);
    let part = PartProps { composition: (*composition).clone(), onchange };
    let link = route_of(&composition).href();
    // Without an address the link would be remounted as a button, so while it is disabled it leads here.
    let example =
        if composition.is_readable() { Route::scenario(&composition.scenario(), None).href() } else { link.clone() };
    html! {
        <div class="page compose compose-page">
            <header class="compose-heading">
                <div>
                    <h1>{ "Compose" }</h1>
                    <p class="muted">{ "Build a value, or paste one from code, a capture or the debug layer." }</p>
                </div>
                <div class="row">
                    <CopyButton label="Copy link" text={link} />
                    <Button label="Open in playground" icon={Icon::Play} disabled={!composition.is_readable()} href={example} />
                </div>
            </header>
            <Tabs label="Enum" options={labels(TABS.map(|tab| tab.1))} {selected} {onselect}>{ workbench(&part) }</Tabs>
        </div>
    }
}

fn workbench(part: &PartProps) -> Html {
    let composition = &part.composition;
    html! {
        <div class="compose-grid">
            <Card class="compose-top">
                <div class="compose-settings">
                    <hgroup>
                        <h2 class="mono">{ composition.family().type_name() }</h2>
                        <p>{ composition.purpose().plain() }</p>
                    </hgroup>
                    { settings(part) }
                </div>
                { value_box(part) }
                <Ruler ..part.clone() />
            </Card>
            <VerdictPanel ..part.clone() />
            <div class="compose-inputs stack">
                <Card><Palette ..part.clone() /></Card>
                if composition.family() == Family::Flags { { description_form(part) } }
                if let Some(picture) = preview(composition) { <Card title="Timing">{ picture }</Card> }
            </div>
            <div class="compose-outputs stack">
                for section in composition.facts() { <Card title={section.title}>{ fact_list(&section.facts) }</Card> }
                <CodeCard composition={composition.clone()} />
            </div>
            { glossary(composition) }
        </div>
    }
}

fn settings(part: &PartProps) -> Html {
    let composition = &part.composition;
    let (for_target, for_surface) = (composition.clone(), composition.clone());
    let ontarget = part.onchange.reform(move |index: usize| for_target.with_target(Target::ALL[index]));
    let onsurface = part
        .onchange
        .reform(move |index: usize| for_surface.with_surface(index.checked_sub(1).map(|index| Surface::ALL[index])));
    html! {
        <>
            if matches!(composition.family(), Family::States | Family::Flags) {
                <Segmented label="Target" options={labels(["PC", "Xbox One"])} selected={composition.target() as usize}
                    onselect={ontarget} />
            }
            if composition.family() == Family::States {
                <Segmented label="On" options={labels(["Any", "Colour", "Depth", "Buffer"])}
                    selected={composition.on().map_or(0, |surface| surface as usize + 1)} onselect={onsurface} />
            }
        </>
    }
}

fn glossary(composition: &Composition) -> Html {
    let entry = |(constant, words): (&Constant, Sentence)| {
        let href = Route::new(View::Reference, ["constants/", &constant.full_name()].concat()).href();
        let number = constant.number().map(|number| format!("{number:#X}"));
        html! {
            <div key={constant.full_name()}>
                <dt class="mono"><a {href}>{ constant.name.clone() }</a>{ " " }<span class="muted">{ number }</span></dt>
                <dd>{ prose(&words, None) }</dd>
            </div>
        }
    };
    let entries = composition.glossary();
    html! {
        if !entries.is_empty() {
            <Card title="In this value" class="compose-names">
                <dl class="compose-glossary">{ for entries.into_iter().map(entry) }</dl>
            </Card>
        }
    }
}
