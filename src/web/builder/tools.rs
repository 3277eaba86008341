//! The buttons above the editor.

use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::apply;
use super::dialog::DraftDialog;
use crate::d3d12::{Choice, Target};
use crate::editing::{Draft, Selection, declarations, deleted, enclosing, moved, pursue};
use crate::fix::Goal;
use crate::syntax::{Keyword, Span};
use crate::web::session::{Action, LIMITS, PaneProps, SessionHandle};
use crate::web::ui::{Announcer, Button, ButtonKind, Icon, Menu, MenuItem, Notice, Tone};
use crate::web::words::SITE;

const OUTCOME_MS: u32 = 6000;
const MOST_DECLARATIONS: usize = 60;

const ADDABLE: &[(&str, &[Keyword])] = {
    use Keyword::*;
    &[
        ("builder/resources", &[Texture, Buffer, Swapchain, Heap, Host]),
        ("builder/commands", &[Draw, Dispatch, Copy, ClearRtv, ClearDsv, ClearUav, Discard, Resolve, BuildAs]),
        ("builder/barriers", &[Barrier, UavBarrier, AliasBarrier, Batch]),
        ("builder/queues-and-cpu", &[Execute, Signal, Wait, Present, Map, Release, Queue]),
        ("builder/structure", &[Repeat, For, Pass]),
        ("builder/global-data-share", &[WriteGds, ReadGds, InsertFence, WaitFence, WaitIdle, FlushL2]),
    ]
};

#[component]
pub fn BuilderTools(PaneProps { session }: &PaneProps) -> Html {
    let (draft, outcome) = (use_state(|| None), use_state(|| None));
    let (setter, say) = (draft.setter(), outcome.setter());
    let open = Callback::from(move |draft: Option<Draft>| setter.set(draft));
    let clear = say.clone();
    use_effect_with((*outcome).clone(), move |outcome: &Option<AttrValue>| {
        let timer = outcome.as_ref().map(|_| Timeout::new(OUTCOME_MS, move || clear.set(None)));
        move || drop(timer)
    });
    let run = |goal| {
        let (session, say) = (session.clone(), say.clone());
        Callback::from(move |()| {
            let (edits, done) = pursue(session.scenario(), goal, LIMITS);
            session.dispatch(Action::Edit(edits));
            say.set(Some(done.plain().into()));
        })
    };
    // An exercise is for the reader to solve.
    let disabled = session.scenario().exercise.is_some();
    let mut edit_items = edit_items(session, &open);
    if !disabled {
        edit_items.extend([
            MenuItem::heading(SITE.text("builder/whole-scenario")),
            MenuItem::new(SITE.text("builder/apply-all-fixes"), run(Goal::FixProblems)).icon(Icon::Fix),
        ]);
    }
    edit_items.extend(declaration_items(session, &open));
    let kind = ButtonKind::Quiet;
    html! {
        <div class="builder-tools">
            <div class="builder-add"><Menu label={SITE.text("builder/add")} icon={Icon::Plus} items={add_items(session, &open)} {kind} small=true /></div>
            <Menu label={SITE.text("builder/edit")} icon={Icon::Edit} items={edit_items} {kind} small=true />
            <Button label={SITE.text("builder/insert-barriers")} title={SITE.text("builder/insert-hint")} {kind} small=true {disabled}
                onclick={run(Goal::InsertBarriers)} />
            <Button label={SITE.text("builder/remove-waste")} title={SITE.text("builder/waste-hint")} {kind} small=true {disabled}
                onclick={run(Goal::RemoveWaste)} />
            <Announcer text={(*outcome).clone().unwrap_or_default()} />
            if let Some(text) = &*outcome {
                <Notice class="builder-outcome" tone={Tone::Accent} onclose={Callback::from(move |()| say.set(None))}>{ text }</Notice>
            }
            if let Some(draft) = (*draft).clone() {
                <DraftDialog session={session.clone()} {draft} onclose={open.reform(|()| None)} />
            }
        </div>
    }
}

fn selection(session: &SessionHandle) -> Selection {
    Selection::new(&session.analysis, session.step, session.cursor)
}

fn add_items(session: &SessionHandle, open: &Callback<Option<Draft>>) -> Vec<MenuItem> {
    let is_usable = |keyword: &&Keyword| !keyword.is_xbox_only() || session.scenario().target == Target::XboxOne;
    let item = |&keyword: &Keyword| {
        let session = session.clone();
        MenuItem::new(
            keyword.name(),
            open.reform(move |()| Some(Draft::new(session.scenario(), keyword, selection(&session)))),
        )
    };
    let groups = ADDABLE.iter().filter(|(_, keywords)| is_usable(&&keywords[0]));
    groups
        .flat_map(|(title, keywords)| {
            [MenuItem::heading(SITE.text(title))].into_iter().chain(keywords.iter().filter(is_usable).map(item))
        })
        .collect()
}

/// An item that opens the statement at `span`, labelled with its first words.
fn opener(session: &SessionHandle, open: &Callback<Option<Draft>>, span: Span) -> MenuItem {
    let statement = session.scenario().reparse(span);
    let label = statement.head.span.to(statement.operands().next().map_or(statement.head.span, |first| first.span));
    let (label, session) = (label.of(session.text()).chars().take(40).collect::<String>(), session.clone());
    MenuItem::new(
        SITE.plain("builder/change-item", &[("name", &label)]),
        open.reform(move |()| Draft::of(session.scenario(), span)),
    )
    .icon(Icon::Edit)
}

fn edit_items(session: &SessionHandle, open: &Callback<Option<Draft>>) -> Vec<MenuItem> {
    let Selection { statement, declaration, .. } = selection(session);
    let statement = statement.filter(|_| declaration.is_none());
    let spans = statement.map_or(Vec::from_iter(declaration), |statement| enclosing(session.scenario(), statement));
    let Some((&own, blocks)) = spans.split_first() else { return Vec::new() };
    let shift = |selected, label, icon, is_up| {
        let session = session.clone();
        let action =
            move |()| moved(session.scenario(), selected, is_up).into_iter().for_each(|change| apply(&session, change));
        MenuItem::new(label, action).icon(icon)
    };
    let mut items = vec![
        MenuItem::heading(SITE.plain("builder/line", &[("line", &session.wording().line_number(own.start))])),
        opener(session, open, own),
    ];
    if let Some(statement) = statement {
        items.push(shift(statement, SITE.text("builder/move-up"), Icon::ChevronUp, true));
        items.push(shift(statement, SITE.text("builder/move-down"), Icon::ChevronDown, false));
    }
    let handle = session.clone();
    let delete = move |()| handle.dispatch(Action::Edit(deleted(handle.scenario(), own)));
    items.push(MenuItem::new(SITE.text("builder/delete"), delete).icon(Icon::Trash));
    if !blocks.is_empty() {
        items.push(MenuItem::heading(SITE.text("builder/blocks-around-it")));
    }
    items.extend(blocks.iter().map(|&span| opener(session, open, span)));
    items
}

fn declaration_items(session: &SessionHandle, open: &Callback<Option<Draft>>) -> Vec<MenuItem> {
    let (spans, selected) = (declarations(session.scenario(), MOST_DECLARATIONS), selection(session).declaration);
    let others = spans.into_iter().filter(|&span| Some(span) != selected);
    let mut items: Vec<MenuItem> = others.map(|span| opener(session, open, span)).collect();
    if !items.is_empty() {
        items.insert(0, MenuItem::heading(SITE.text("builder/declarations")));
    }
    items
}
