//! The full screen.

use super::code::CodeCard;
use super::desk::{Action, use_desk};
use super::edits::Edits;
use super::facts::{fact_list, preview};
use super::form::description_form;
use super::palette::Palette;
use super::ruler::Ruler;
use super::value::value_box;
use super::verdict::VerdictPanel;
use super::{PartProps, route_of};
use crate::compose::Composition;
use crate::d3d12::{Choice, Constant, Family, Surface, Target};
use crate::document::{Direction, Origin};
use crate::web::prelude::*;
use crate::web::route::{View, ViewProps};
use crate::wording::Sentence;

const TABS: [(Family, &str); 4] = [
    (Family::States, "compose/states"),
    (Family::Flags, "compose/resource-flags"),
    (Family::Gds, "compose/gds-operation"),
    (Family::HeapFlags, "compose/heap-flags"),
];

#[component]
pub fn ComposeView(props: &ViewProps) -> Html {
    let (desk, act) = use_desk(&props.rest);
    let Edits { composition, history } = &desk.edits;
    let onedit = act.reform(|(next, origin)| Action::Change(Box::new(next), origin));
    let onselect = act.reform(|tab: usize| Action::Switch(TABS[tab].0));
    let selected = TABS.iter().position(|tab| tab.0 == composition.family()).unwrap_or(0);
    let step = |direction, label, class: &'static str| {
        html! {
            <Button label={site().text(label)} icon={Icon::Reset} {class} icon_only=true kind={ButtonKind::Quiet}
                disabled={!history.can(direction)} onclick={act.reform(move |()| Action::Step(direction))} />
        }
    };
    let link = route_of(composition).href();
    // Without an address the link would be remounted as a button, so while it is disabled it leads here.
    let example =
        if composition.is_readable() { Route::scenario(&composition.scenario(), None).href() } else { link.clone() };
    html! {
        <div class="page compose compose-page">
            <header class="compose-heading">
                <div>
                    <h1>{ site().text("compose/compose") }</h1>
                    <p class="muted">{ site().text("compose/lead") }</p>
                </div>
                <div class="compose-history">
                    { step(Direction::Undo, "history/undo", "") }
                    { step(Direction::Redo, "history/redo", "mirrored") }
                </div>
                <div class="row">
                    <CopyButton label={site().text("compose/copy-link")} text={link} />
                    <Button label={site().text("compose/open-in-playground")} icon={Icon::Play} disabled={!composition.is_readable()} href={example} />
                </div>
            </header>
            <Tabs label={site().text("compose/enum")} options={labels(TABS.map(|tab| site().text(tab.1)))} {selected} {onselect}>{ workbench(composition, &onedit) }</Tabs>
        </div>
    }
}

fn workbench(composition: &Composition, onedit: &Callback<(Composition, Origin)>) -> Html {
    let part = &PartProps::new(composition, onedit);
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
                { value_box(composition, onedit) }
                <Ruler ..part.clone() />
            </Card>
            <VerdictPanel ..part.clone() />
            <div class="compose-inputs stack">
                <Card><Palette ..part.clone() /></Card>
                if composition.family() == Family::Flags { { description_form(part) } }
                if let Some(picture) = preview(composition) { <Card title={site().text("compose/timing")}>{ picture }</Card> }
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
                <Segmented label={site().text("compose/target")} options={labels([site().text("compose/pc"), site().text("compose/xbox-one")])} selected={composition.target() as usize}
                    onselect={ontarget} />
            }
            if composition.family() == Family::States {
                <Segmented label={site().text("compose/on")} options={labels([site().text("compose/any"), site().text("compose/colour"), site().text("compose/depth"), site().text("compose/buffer")])}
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
            <Card title={site().text("compose/in-this-value")} class="compose-names">
                <dl class="compose-glossary">{ for entries.into_iter().map(entry) }</dl>
            </Card>
        }
    }
}
