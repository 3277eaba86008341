//! The choice of light, dark or the system's scheme.

use crate::web::browser::{storage, window};
use crate::web::prelude::*;

const STORAGE_KEY: &str = "theme";

/// The value of `data-theme` that `static/page.css` acts on, the key of the label, and the icon.
const THEMES: [(&str, &str, Icon); 3] =
    [("auto", "shell/system", Icon::Contrast), ("light", "shell/light", Icon::Sun), ("dark", "shell/dark", Icon::Moon)];

#[component]
pub fn ThemeMenu() -> Html {
    let chosen = use_state(|| {
        let stored = storage::get(STORAGE_KEY);
        THEMES.iter().position(|(name, ..)| Some(*name) == stored.as_deref()).unwrap_or(0)
    });
    let (name, _, icon) = THEMES[*chosen];
    use_effect_with(name, |name| {
        if let Some(page) = window().document().and_then(|document| document.document_element()) {
            page.set_attribute("data-theme", name).ok();
        }
    });

    let items = THEMES.into_iter().enumerate().map(|(index, (name, label, _))| {
        let choose = chosen.setter();
        let item = MenuItem::new(site().text(label), move |()| {
            // Without storage the choice still holds until the page is closed.
            storage::set(STORAGE_KEY, name).ok();
            choose.set(index);
        });
        item.checked(index == *chosen)
    });
    html! { <Menu label={site().text("shell/theme")} {icon} icon_only=true kind={ButtonKind::Quiet} items={items.collect::<Vec<_>>()} /> }
}
