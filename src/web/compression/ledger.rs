//! The switches of a barrier, its passes, and the bytes touched.

use crate::figure::compression::{Bar, BarrierPanel, BitSwitch, PassLine, Sheet};
use crate::finding::Basis;
use crate::syntax::Edit;
use crate::web::prelude::*;
use crate::wording::compression::PICTURES;

#[derive(PartialEq, Properties)]
pub(super) struct LedgerProps {
    pub session: SessionHandle,
    pub sheet: Shared<Sheet>,
    pub assist: bool,
    pub onreplay: Callback<()>,
}

#[component]
pub(super) fn Ledger(LedgerProps { session, sheet, assist, onreplay }: &LedgerProps) -> Html {
    let words = session.words(&PICTURES);
    // What the last search found, and the text and target that it is true of.
    let found = use_state(|| None);
    let (sheet, document, setter) = (&*sheet.0, session.document.clone(), found.setter());
    let resource = sheet.focus.resource;
    let search = act(session, move |()| {
        let cheapest = document.cheapest_bits(resource);
        setter.set(Some((Edit::apply(&cheapest.edits, document.text()), resource, cheapest.summary.plain())));
        Action::Edit(cheapest.edits)
    });
    let summary =
        found.as_ref().filter(|found| found.0 == session.text() && found.1 == resource).map(|found| found.2.clone());
    let barrier = match &sheet.barrier {
        Some(barrier) => barrier_sections(session, barrier, sheet.before_pass.as_ref().map(|_| onreplay)),
        None => html! { <p class="muted">{ prose(&words.sentence("barrier/none", &[]), None) }</p> },
    };
    let part = |(index, key): (usize, &'static str)| {
        html! { <span class="compression-key"><svg aria-hidden="true"><rect class={PART_CLASSES[index]} width="10" height="10" /></svg>{ words.text(key) }</span> }
    };
    let costs = html! {
        <>
            <>{ for sheet.costs.iter().map(bar) }</>
            <div class="row muted">{ for Bar::PARTS.into_iter().enumerate().map(part) }</div>
            if *assist && !session.is_asking() {
                <div class="compression-search">
                    <Button label={words.text("cheapest")} title={words.text("cheapest/hint")} icon={Icon::Fix} small=true onclick={search} />
                    <p role="status">{ summary }</p>
                </div>
            }
        </>
    };
    html! { <div class="compression-ledger">{ barrier }{ section(words.text("cost").into(), Some(Basis::Assumed), costs) }</div> }
}

const PART_CLASSES: [&str; 3] = ["compression-passes", "compression-clears", "compression-draws"];

fn section(heading: Html, basis: Option<Basis>, body: Html) -> Html {
    html! {
        <div class="compression-section">
            <div class="compression-line"><span class="eyebrow">{ heading }</span>{ for basis.map(basis_badge) }</div>
            { body }
        </div>
    }
}

fn remark(text: &'static str) -> Html {
    html! { <p class="muted">{ text }</p> }
}

fn basis_badge(basis: Basis) -> Html {
    html! { <BasisBadge {basis} /> }
}

fn barrier_sections(session: &SessionHandle, barrier: &BarrierPanel, onreplay: Option<&Callback<()>>) -> Html {
    let words = session.words(&PICTURES);
    let switch = |switch: &BitSwitch| {
        let (document, statement, bit) = (session.document.clone(), barrier.statement, switch.bit);
        let onchange = act(session, move |is_on| Action::Edit(document.switch_bit(statement, bit, is_on)));
        html! {
            <div class="compression-bit" key={bit.bits()}>
                <Switch label={switch.name.clone()} checked={switch.is_on} {onchange} />
                <div class="compression-line muted">{ switch.meaning }{ basis_badge(switch.basis) }</div>
            </div>
        }
    };
    let pass = |pass: &PassLine| {
        html! {
            <div class={classes!("compression-pass", if pass.runs { "tone-write" } else { "tone-xbox" })}>
                <div class="compression-line">
                    <span><span class="mono">{ pass.name }</span>{ " " }<b>{ words.text(if pass.runs { "passes/runs" } else { "passes/skipped" }) }</b></span>
                    if let Some(onclick) = onreplay.filter(|_| pass.runs) {
                        <Button label={words.text("passes/replay")} icon={Icon::Reset} icon_only=true small=true kind={ButtonKind::Quiet} {onclick} />
                    }
                </div>
                <div class="muted">{ pass.meaning }</div>
            </div>
        }
    };
    let or_else =
        |items: Vec<Html>, key| if items.is_empty() { remark(words.text(key)) } else { items.into_iter().collect() };
    html! {
        <>
            { section(prose(&barrier.heading, Some(session)), None, or_else(barrier.switches.iter().map(switch).collect(), "barrier/no-bits")) }
            { section(words.text("passes").into(), Some(Basis::Observed), or_else(barrier.passes.iter().map(pass).chain(barrier.remark.map(remark)).collect(), "passes/none")) }
        </>
    }
}

fn bar(bar: &Bar) -> Html {
    let mut end = 0;
    let part = |(&length, class): (&u32, &'static str)| {
        end += length;
        html! { <rect {class} x={(end - length).to_string()} width={length.to_string()} height="1" /> }
    };
    html! {
        <div class={classes!("compression-bar", bar.is_baseline.then_some("is-baseline"))} title={bar.detail.clone()}>
            <span>{ bar.label }</span>
            <svg viewBox="0 0 1000 1" preserveAspectRatio="none" role="img" aria-label={bar.detail.clone()}>{ for bar.parts.iter().zip(PART_CLASSES).map(part) }</svg>
            <span class="compression-number">{ bar.amount.clone() }</span>
        </div>
    }
}
