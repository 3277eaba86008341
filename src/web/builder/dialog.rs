//! The dialog for one statement: its fields, the line that they make, and what saving it would do.

use super::apply;
use super::field::FieldRow;
use crate::d3d12::Choice;
use crate::document::DraftChange;
use crate::editing::{ASSIST, Control, Draft, Field};
use crate::syntax::Span;
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub struct EditStateProps {
    pub session: SessionHandle,
    /// A barrier or a declaration.
    pub span: Span,
    pub onclose: Callback<()>,
}

/// Changes the state that a barrier or a declaration sets. A layout or an access needs the whole form.
#[component]
pub fn EditState(EditStateProps { session, span, onclose }: &EditStateProps) -> Html {
    let Some(draft) = session.draft_of(*span) else { return Html::default() };
    let only_state = draft.fields.iter().any(|field| field.control == Control::State && !field.is_rare);
    html! { <DraftDialog session={session.clone()} {draft} {onclose} {only_state} /> }
}

#[derive(PartialEq, Properties)]
pub(super) struct DraftDialogProps {
    pub session: SessionHandle,
    /// As it starts.
    pub draft: Draft,
    pub onclose: Callback<()>,
    #[prop_or_default]
    pub only_state: bool,
}

#[component]
pub(super) fn DraftDialog(props: &DraftDialogProps) -> Html {
    let DraftDialogProps { session, onclose, only_state, .. } = props;
    let state = use_state(|| props.draft.clone());
    let (draft, current, document) = (&*state, state.clone(), session.document.clone());
    let onchange = Callback::from(move |change| current.set(document.revise(&current, change)));
    let preview = use_memo(draft.clone(), |draft| session.preview(draft));
    let can_save = preview.can_save;
    let save = {
        let (session, draft, onclose) = (session.clone(), draft.clone(), onclose.clone());
        Callback::from(move |()| {
            if can_save {
                apply(&session, session.save(&draft));
                onclose.emit(());
            }
        })
    };
    let delete = draft.original().filter(|_| !only_state).map(|span| {
        let session = session.clone();
        onclose.reform(move |()| session.dispatch(Action::Edit(session.delete(span)).into()))
    });
    let rows = |is_wanted: &dyn Fn(&Field) -> bool| -> Vec<Html> {
        let fields = draft.fields.iter().enumerate().filter(|(_, field)| is_wanted(field));
        let row = |(index, _)| html! { <FieldRow session={session.clone()} draft={draft.clone()} {index} is_open={*only_state} onchange={&onchange} /> };
        fields.map(row).collect()
    };
    let usual = rows(&|field| if *only_state { field.control == Control::State } else { !field.is_rare });
    let rare = rows(&|field| field.is_rare && !only_state);
    let (name, is_new) = (draft.keyword.name(), draft.original().is_none());
    let title = match (is_new, only_state) {
        (true, _) => site().plain("builder/add-statement", &[("name", &name)]),
        (false, false) => site().plain("builder/change-statement", &[("name", &name)]),
        (false, true) => site().text("builder/change-state").into(),
    };
    let (onselect, onrename) = (onchange.reform(DraftChange::Destination), onchange.reform(DraftChange::RenameUses));
    let onkeydown = {
        let save = save.clone();
        move |event: KeyboardEvent| {
            if event.key() == "Enter"
                && !event.is_composing()
                && event.target_dyn_into::<web_sys::HtmlInputElement>().is_some()
            {
                event.prevent_default();
                save.emit(());
            }
        }
    };
    let lacks_names = |field: &Field| matches!(&field.control, Control::Resources { names, .. } if names.is_empty());
    html! {
        <Dialog {title} {onclose}>
            <p class="muted">{ prose(&ASSIST.of(page_locale()).sentence(&["keyword/", name].concat(), &[]), None) }</p>
            if draft.fields.iter().any(lacks_names) {
                <Notice>{ site().text("builder/no-resources") }</Notice>
            }
            <div class="builder-fields" {onkeydown}>
                if draft.destinations.len() > 1 {
                    <Select class="builder-field" label={site().text("builder/where")} selected={draft.destination} {onselect}
                        options={labels(draft.destinations.iter().map(|destination| destination.label.clone()))} />
                }
                { usual }
                if !rare.is_empty() {
                    <details class="builder-more"><summary>{ site().text("builder/more") }</summary><div class="builder-fields">{ rare }</div></details>
                }
            </div>
            <div class="builder-result stack">
                <output class="code-block mono" aria-label={site().text("builder/statement")}>{ draft.line() }</output>
                if let Some(renaming) = &preview.renaming {
                    if preview.is_renaming_optional {
                        <Switch label={renaming.plain()} checked={draft.renames_uses} onchange={onrename} />
                    } else {
                        <p class="muted">{ prose(renaming, None) }</p>
                    }
                }
                for (severity, message) in &preview.problems {
                    <Notice tone={Tone::of_severity(*severity)}>{ prose(message, None) }</Notice>
                }
                <Announcer text={preview.problems.first().map(|problem| problem.1.plain()).unwrap_or_default()} />
                <div class="row">
                    if let Some(onclick) = delete { <Button label={site().text("builder/delete")} icon={Icon::Trash} kind={ButtonKind::Quiet} {onclick} /> }
                    <span class="spacer" />
                    <Button label={site().text("builder/cancel")} onclick={onclose} />
                    <Button label={if is_new { site().text("builder/add") } else { site().text("builder/save") }} kind={ButtonKind::Primary} disabled={!can_save} onclick={save} />
                </div>
            </div>
        </Dialog>
    }
}
