//! The menus for the target, the heap tier and the SDK version.

use crate::document::SettingGroup;
use crate::editing::Setting;
use crate::web::prelude::*;

#[component]
pub fn DeviceSwitches(PaneProps { session, .. }: &PaneProps) -> Html {
    let groups = [
        (site().text("builder/target"), SettingGroup::Target),
        (site().text("builder/resource-heap-tier"), SettingGroup::HeapTier),
        (site().text("builder/agility-sdk-version"), SettingGroup::Sdk),
    ];
    html! {
        <div class="builder-switches">
            { for groups.map(|(title, group)| html! { <SettingMenu session={session.clone()} {title} {group} /> }) }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct SettingMenuProps {
    session: SessionHandle,
    title: &'static str,
    group: SettingGroup,
}

#[component]
fn SettingMenu(SettingMenuProps { session, title, group }: &SettingMenuProps) -> Html {
    // Each outcome is an analysis of its own, so they wait until the menu is reached for.
    let wanted_for = use_state_eq(|| None);
    let is_wanted = *wanted_for == Some(session.revision());
    let settings = use_memo((session.revision(), is_wanted), |_| session.settings(*group, is_wanted));
    let item = |(setting, outcome): &(Setting, Option<String>)| {
        let edits = setting.edits.clone();
        let item = MenuItem::new(setting.label.clone(), act(session, move |()| Action::Edit(edits.clone())));
        outcome.iter().fold(item.checked(setting.is_chosen), |item, outcome| item.detail(outcome.clone()))
    };
    let items: Vec<MenuItem> = [MenuItem::heading(*title)].into_iter().chain(settings.iter().map(item)).collect();
    let label = settings.iter().find(|pair| pair.0.is_chosen).map_or(String::new(), |pair| pair.0.label.clone());
    let (revision, setter) = (session.revision(), wanted_for.setter());
    let reach = Callback::from(move |()| setter.set(Some(revision.clone())));
    html! {
        <div onpointerdown={reach.reform(|_| ())} onkeydown={reach.reform(|_| ())} onclick={reach.reform(|_| ())}>
            <Menu {label} {items} kind={ButtonKind::Quiet} />
        </div>
    }
}
