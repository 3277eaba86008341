use super::exercise::Exercise;
use super::overview::marker;
use super::presentation::{Presentation, present_item};
use super::{address, parts};
use crate::course::{Course, Entry, Lesson, Part};
use crate::figure::{Theme, illustration};
use crate::web::browser;
use crate::web::prelude::*;
use crate::web::route::View;

#[derive(PartialEq, Properties)]
pub struct LessonProps {
    pub entry: Entry,
}

#[component]
pub fn LessonPage(LessonProps { entry }: &LessonProps) -> Html {
    let fetch = |path: AttrValue| async move { browser::fetch_text(&path).await.map(AttrValue::from) };
    let file = use_future(format!("lessons/{}.md", entry.id).into(), fetch);
    let ((is_presenting, set_presenting), title, redraw) = (use_value(false), use_node_ref(), use_force_update());
    use_effect_with(title.clone(), |title| browser::start_at(title.cast()));
    let present = |is_presenting| set_presenting.reform(move |()| is_presenting);
    let onsolved = use_callback((), move |(), ()| redraw.force_update());

    let entries = Course::entries();
    let text = file.clone().and_then(Result::ok);
    html! {
        <div class="page lesson">
            { contents(&entries, entry) }
            <article class="lesson-body">
                <header>
                    <div class="row">
                        <a href={Route::new(View::Learn, "").fragment()}>{ site().text("learn/all-lessons") }</a>
                        <span class="muted">{ site().plain("learn/position", &[("number", &entry.number), ("count", &entries.len())]) }</span>
                        <span class="spacer" />
                        if let Some(text) = &text {
                            <Menu label={site().text("learn/teach")} kind={ButtonKind::Quiet} items={teacher_items(entry, text, present(true))} />
                        }
                    </div>
                    <h1 tabindex="-1" ref={title}>{ entry.title }</h1>
                </header>
                { match &file {
                    Some(Ok(text)) => html! { <>{ body(entry, text, &onsolved) }{ neighbours(&entries, entry) }</> },
                    Some(Err(cause)) => html! {
                        <Notice tone={Tone::Fault} alert=true>{ site().plain("learn/failed", &[("cause", &cause)]) }</Notice>
                    },
                    None => html! { <p class="muted">{ site().text("learn/loading") }</p> },
                } }
            </article>
            if let (Some(text), true) = (text, is_presenting) {
                <Presentation title={entry.title} {text} onclose={present(false)} />
            }
        </div>
    }
}

fn body(entry: &Entry, text: &str, onsolved: &Callback<()>) -> Html {
    let lesson = Lesson::read(text);
    let model = AttrValue::from(lesson.model_answer().unwrap_or_default().to_owned());
    parts::html(&lesson.parts, &|markdown, starter| {
        let [markdown, starter] = [markdown, starter].map(|text| AttrValue::from(text.to_owned()));
        html! { <Exercise entry={entry.clone()} {markdown} {starter} model={&model} {onsolved} /> }
    })
}

fn teacher_items(entry: &Entry, text: &AttrValue, present: Callback<()>) -> Vec<MenuItem> {
    let (id, markdown) = (entry.id, text.clone());
    let save_lesson = move |()| {
        browser::download(&format!("{id}.md"), "text/markdown", &Lesson::linked_to(&markdown, &browser::site_url()));
    };
    let save_picture = move |()| {
        let picture = illustration::still(page_locale()).to_svg(Theme::Light);
        browser::download(&format!("{id}.svg"), "image/svg+xml", &picture);
    };
    let download = MenuItem::new(site().text("learn/download-lesson"), save_lesson).icon(Icon::Download);
    let mut items = vec![present_item(present), download.detail(site().text("learn/lesson-detail"))];
    if Lesson::read(text).parts.iter().any(|part| matches!(part, Part::Illustration(_))) {
        let download = MenuItem::new(site().text("learn/download-its-picture"), save_picture).icon(Icon::Image);
        items.push(download.detail(site().text("learn/picture-detail")));
    }
    items
}

fn contents(entries: &[Entry], current: &Entry) -> Html {
    let link = |entry: &Entry| {
        let current = (entry == current).then_some("page");
        html! { <li><a href={address(entry)} aria-current={current}>{ marker(entry) }{ entry.title }</a></li> }
    };
    html! {
        <nav class="lesson-contents" aria-label={site().text("learn/lessons")}>
            for group in entries.chunk_by(|first, second| first.group == second.group) {
                <p class="eyebrow">{ group[0].group }</p><ol>{ for group.iter().map(link) }</ol>
            }
        </nav>
    }
}

fn neighbours(entries: &[Entry], current: &Entry) -> Html {
    let numbered = |number: usize| entries.iter().find(|entry| entry.number == number);
    html! {
        <nav class="lesson-neighbours row" aria-label={site().text("learn/previous-and-next-lesson")}>
            if let Some(entry) = numbered(current.number - 1) {
                <Button label={site().text("learn/previous")} icon={Icon::ArrowLeft} href={address(entry)} />
            }
            <span class="spacer" />
            if let Some(entry) = numbered(current.number + 1) {
                <Button label={site().plain("learn/next-lesson", &[("title", &entry.title)])} icon={Icon::ArrowRight} kind={ButtonKind::Primary}
                    href={address(entry)} />
            }
        </nav>
    }
}
