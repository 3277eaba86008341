//! The full screen.

use super::PartProps;
use super::barrier::BarrierTab;
use super::code::CodeCard;
use super::desk::{Action, Shown, use_desk};
use super::edits::Edits;
use super::facts::{fact_list, preview};
use super::form::description_form;
use super::palette::Palette;
use super::ruler::Ruler;
use super::value::value_box;
use super::verdict::VerdictPanel;
use crate::compose::Composition;
use crate::d3d12::{Choice, Constant, Family, Surface, Target};
use crate::document::{Direction, Origin};
use crate::web::prelude::*;
use crate::web::route::{View, ViewProps};
use crate::wording::Sentence;

/// The whole barrier has no enum, and its three enums share one tab.
const TABS: [(Option<Family>, &str); 6] = [
    (Some(Family::States), "compose/states"),
    (None, "compose/enhanced-barrier"),
    (Some(Family::Sync), "compose/enhanced-values"),
    (Some(Family::Flags), "compose/resource-flags"),
    (Some(Family::Gds), "compose/gds-operation"),
    (Some(Family::HeapFlags), "compose/heap-flags"),
];
const ENHANCED: [Family; 3] = [Family::Sync, Family::Access, Family::Layout];

#[component]
pub fn ComposeView(props: &ViewProps) -> Html {
    let (desk, act) = use_desk(&props.rest);
    let Edits { composition: shown, history } = &desk.edits;
    let enhanced = desk.enhanced;
    let onselect = act.reform(move |tab: usize| match TABS[tab].0 {
        Some(family) => Action::Switch(if family.is_enhanced() { enhanced } else { family }),
        None => Action::SwitchToBarrier,
    });
    let (tab, scenario, panel) = match shown {
        Shown::Value(composition) => {
            let onedit = act.reform(|(next, origin)| Action::Change(Shown::Value(Box::new(next)), origin));
            let tab = if composition.family().is_enhanced() { Family::Sync } else { composition.family() };
            let scenario = composition.is_readable().then(|| composition.scenario());
            (Some(tab), scenario, workbench(composition, &onedit, &act.reform(Action::Switch)))
        }
        &Shown::Barrier(barrier) => {
            let onchange = act.reform(|next| Action::Change(Shown::Barrier(next), Origin::Command));
            (None, Some(barrier.scenario()), html! { <BarrierTab {barrier} {onchange} /> })
        }
    };
    let selected = TABS.iter().position(|each| each.0 == tab).unwrap_or(0);
    let step = |direction, label, class: &'static str| {
        html! {
            <Button label={site().text(label)} icon={Icon::Reset} {class} icon_only=true kind={ButtonKind::Quiet}
                disabled={!history.can(direction)} onclick={act.reform(move |()| Action::Step(direction))} />
        }
    };
    let link = shown.route().href();
    // Without an address the link would be remounted as a button, so while it is disabled it leads here.
    let example = scenario.as_ref().map_or_else(|| link.clone(), |text| Route::scenario(text, None).href());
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
                    <Button label={site().text("compose/open-in-playground")} icon={Icon::Play} disabled={scenario.is_none()} href={example} />
                </div>
            </header>
            <Tabs label={site().text("compose/enum")} options={labels(TABS.map(|tab| site().text(tab.1)))} {selected} {onselect}>{ panel }</Tabs>
        </div>
    }
}

fn workbench(composition: &Composition, onedit: &Callback<(Composition, Origin)>, onswitch: &Callback<Family>) -> Html {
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
                    if let Some(selected) = ENHANCED.iter().position(|&family| family == composition.family()) {
                        <Segmented label={site().text("compose/enum")} {selected} onselect={onswitch.reform(|index: usize| ENHANCED[index])}
                            options={labels(ENHANCED.map(|family| site().name("compose/enum-", family)))} />
                    }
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
