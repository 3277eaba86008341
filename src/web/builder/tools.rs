//! The buttons above the editor.

use gloo_timers::callback::Timeout;

use super::apply;
use super::dialog::DraftDialog;
use crate::d3d12::{Choice, Target};
use crate::document::{Changeable, Goal};
use crate::editing::Draft;
use crate::syntax::{Keyword, Span};
use crate::web::prelude::*;

const OUTCOME_MS: u32 = 6000;

const ADDABLE: &[(&str, &[Keyword])] = {
    use Keyword::*;
    &[
        ("builder/resources", &[Texture, Buffer, Swapchain, Heap, Host]),
        ("builder/commands", &[Draw, Dispatch, Copy, ClearRtv, ClearDsv, ClearUav, Discard, Resolve, WriteImmediate]),
        ("builder/barriers", &[Barrier, UavBarrier, AliasBarrier, TextureBarrier, BufferBarrier, GlobalBarrier, Batch]),
        ("builder/meshes-rays-graphs", &[DispatchMesh, DispatchRays, BuildAs, CopyAs, EmitAsInfo, DispatchGraph]),
        ("builder/video", &[Decode, Process, Encode, ResolveMetadata]),
        ("builder/queues-and-cpu", &[Execute, Signal, Wait, Present, Map, Release, Queue, Allocator, ResetAllocator]),
        ("builder/structure", &[Repeat, For, Pass, RenderPass]),
        ("builder/global-data-share", &[WriteGds, ReadGds, InsertFence, WaitFence, WaitIdle, FlushL2]),
    ]
};

#[component]
pub fn BuilderTools(PaneProps { session, .. }: &PaneProps) -> Html {
    let ((draft, open), (outcome, say)) = (use_value(None), use_value(None));
    let clear = say.clone();
    use_effect_with(outcome.clone(), move |outcome: &Option<AttrValue>| {
        let timer = outcome.as_ref().map(|_| Timeout::new(OUTCOME_MS, move || clear.emit(None)));
        move || drop(timer)
    });
    let run = |goal| {
        let (document, say) = (session.document.clone(), say.clone());
        act(session, move |()| {
            let (edits, done) = document.pursue(goal);
            say.emit(Some(done.plain().into()));
            Action::Edit(edits)
        })
    };
    // An exercise is for the reader to solve.
    let disabled = session.exercise().is_some();
    let changeable = session.changeable();
    let mut edit_items = edit_items(session, &changeable, &open);
    if !disabled {
        edit_items.extend([
            MenuItem::heading(site().text("builder/whole-scenario")),
            MenuItem::new(site().text("builder/apply-all-fixes"), run(Goal::FixProblems)).icon(Icon::Fix),
        ]);
    }
    if !changeable.declarations.is_empty() {
        edit_items.push(MenuItem::heading(site().text("builder/declarations")));
    }
    edit_items.extend(changeable.declarations.iter().map(|declaration| opener(session, &open, declaration)));
    let kind = ButtonKind::Quiet;
    html! {
        <div class="builder-tools">
            <div class="builder-add"><Menu label={site().text("builder/add")} icon={Icon::Plus} items={add_items(session, &open)} {kind} small=true /></div>
            <Menu label={site().text("builder/edit")} icon={Icon::Edit} items={edit_items} {kind} small=true />
            <Button label={site().text("builder/insert-barriers")} title={site().text("builder/insert-hint")} {kind} small=true {disabled}
                onclick={run(Goal::InsertBarriers)} />
            <Button label={site().text("builder/remove-waste")} title={site().text("builder/waste-hint")} {kind} small=true {disabled}
                onclick={run(Goal::RemoveWaste)} />
            if session.target() == Target::Pc {
                <Button label={site().text("builder/convert")} title={site().text("builder/convert-hint")} {kind} small=true {disabled}
                    onclick={run(Goal::ConvertToEnhanced)} />
            }
            <Announcer text={outcome.clone().unwrap_or_default()} />
            if let Some(text) = &outcome {
                <Notice class="builder-outcome" tone={Tone::Accent} onclose={say.reform(|()| None)}>{ text }</Notice>
            }
            if let Some(draft) = draft {
                <DraftDialog session={session.clone()} {draft} onclose={open.reform(|()| None)} />
            }
        </div>
    }
}

fn add_items(session: &SessionHandle, open: &Callback<Option<Draft>>) -> Vec<MenuItem> {
    let is_usable = |keyword: &&Keyword| keyword.exists_on(session.target());
    let item = |&keyword: &Keyword| {
        let session = session.clone();
        MenuItem::new(keyword.name(), open.reform(move |()| Some(session.new_draft(keyword))))
    };
    // The kind of barrier that the scenario has comes first.
    let comes_later = |keyword: &&Keyword| session.is_enhanced() && keyword.barrier_type().is_none();
    let mut items = Vec::new();
    for (title, keywords) in ADDABLE.iter().filter(|(_, keywords)| is_usable(&&keywords[0])) {
        let (later, first): (Vec<_>, Vec<_>) = keywords.iter().filter(is_usable).partition(comes_later);
        items.push(MenuItem::heading(site().text(title)));
        items.extend(first.into_iter().chain(later).map(item));
    }
    items
}

/// An item that opens a statement.
fn opener(session: &SessionHandle, open: &Callback<Option<Draft>>, &(span, ref name): &(Span, String)) -> MenuItem {
    let (label, session) = (site().plain("builder/change-item", &[("name", name)]), session.clone());
    MenuItem::new(label, open.reform(move |()| session.draft_of(span))).icon(Icon::Edit)
}

fn edit_items(session: &SessionHandle, changeable: &Changeable, open: &Callback<Option<Draft>>) -> Vec<MenuItem> {
    let Some((own, blocks)) = changeable.here.split_first() else { return Vec::new() };
    let shift = |statement, label, icon, is_up| {
        let session = session.clone();
        let action =
            move |()| session.move_statement(statement, is_up).into_iter().for_each(|moved| apply(&session, moved));
        MenuItem::new(label, action).icon(icon)
    };
    let (span, document) = (own.0, session.document.clone());
    let heading = site().plain("builder/line", &[("line", &session.lines().line_of(span.start))]);
    let mut items = vec![MenuItem::heading(heading), opener(session, open, own)];
    if let Some(statement) = changeable.movable {
        items.push(shift(statement, site().text("builder/move-up"), Icon::ChevronUp, true));
        items.push(shift(statement, site().text("builder/move-down"), Icon::ChevronDown, false));
    }
    let delete = act(session, move |()| Action::Edit(document.delete(span)));
    items.push(MenuItem::new(site().text("builder/delete"), delete).icon(Icon::Trash));
    if !blocks.is_empty() {
        items.push(MenuItem::heading(site().text("builder/blocks-around-it")));
    }
    items.extend(blocks.iter().map(|block| opener(session, open, block)));
    items
}
