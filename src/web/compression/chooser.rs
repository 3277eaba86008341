//! Picks the target, mip, slice and plane. The choice is the session's selection, as in the timeline.

use crate::d3d12::Subresource;
use crate::figure::compression::{Focus, Sheet};
use crate::web::prelude::*;
use crate::wording::compression::PICTURES;

pub(super) fn chooser(session: &SessionHandle, sheet: &Sheet) -> Html {
    let words = session.words(&PICTURES);
    let (Focus { resource, at }, shape, targets) = (sheet.focus, sheet.shape, session.targets());
    let select = |key, options: Vec<AttrValue>, selected: u32, pick: Box<dyn Fn(usize) -> Focus>| {
        let onselect = act(session, move |index| Action::Select(Some(pick(index).subject())));
        let hide_label = matches!(key, "choose/target" | "choose/plane");
        html! { <Select label={words.text(key)} {hide_label} {options} selected={selected as usize} {onselect} /> }
    };
    let target = if let [(_, name)] = &targets[..] {
        html! { <strong class="mono">{ name }</strong> }
    } else {
        let names = targets.iter().map(|(_, name)| name.clone().into()).collect();
        let index = targets.iter().position(|target| target.0 == resource).unwrap_or(0) as u32;
        let pick = move |index: usize| Focus { resource: targets[index].0, at: Subresource::default() };
        select("choose/target", names, index, Box::new(pick))
    };
    let axes = [
        ("choose/plane", shape.planes, at.plane),
        ("choose/mip", shape.mips, at.mip),
        ("choose/slice", shape.slices, at.slice),
    ];
    let axis = |(axis, (key, count, selected)): (usize, (_, u32, _))| {
        let name = |index: u32| match axis {
            0 => words.text(if index == 0 { "plane/0" } else { "plane/1" }).into(),
            _ => index.to_string().into(),
        };
        let pick = move |index: usize| {
            let mut at = at;
            *[&mut at.plane, &mut at.mip, &mut at.slice][axis] = index as u32;
            Focus { resource, at }
        };
        html! { if count > 1 { { select(key, (0..count).map(name).collect(), selected, Box::new(pick)) } } }
    };
    html! {
        <>
            { target }
            { for axes.into_iter().enumerate().map(axis) }
            if session.selection().subject.is_some_and(|subject| subject.resource == resource) {
                <Button label={words.text("choose/follow")} kind={ButtonKind::Quiet} small=true onclick={act(session, |()| Action::Select(None))} />
            }
        </>
    }
}
