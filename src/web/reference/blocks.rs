//! Draws the blocks of a page.

use super::chooser::DepthChooser;
use super::href;
use crate::d3d12::{Family, Support, Target};
use crate::reference::{Block, Cell, Entry, Fact, Item, Subject, Table};
use crate::web::prelude::*;
use crate::wording::{Piece, Sentence};

pub fn block(block: Block<'_>) -> Html {
    match block {
        Block::Heading(text) => html! { <h2>{ text }</h2> },
        Block::Group(group) => html! {
            <h2 class="reference-group"><a href={href(&group.address)}>{ group.title.clone() }</a>{ tag(group) }</h2>
        },
        Block::Lead(sentence) => html! { <p class="reference-lead">{ prose(&sentence, None) }</p> },
        Block::Markdown(text) => html! { <Markdown text={promoted(&text)} /> },
        Block::Facts(facts) => html! { <dl class="reference-facts">{ for facts.iter().map(fact) }</dl> },
        Block::Table(contents) => table(&contents),
        Block::List(entries) => {
            html! { <ul class="reference-list">{ for entries.iter().map(|entry| row(entry, None)) }</ul> }
        }
        Block::Cards(entries) => html! { <ul class="reference-cards">{ for entries.into_iter().map(card) }</ul> },
        Block::Definitions(terms) => {
            html! { <dl class="reference-terms">{ for terms.into_iter().map(definition) }</dl> }
        }
        Block::Example { title, fault, markdown } => {
            let (tone, icon) =
                fault.map(Tone::of_severity).map_or((Tone::Accent, Icon::Success), |tone| (tone, Icon::of_tone(tone)));
            html! {
                <section class="reference-example" aria-label={site().plain("reference/example-of", &[("title", &title)])}>
                    <h2 class={tone.class()}>{ icon.html() }{ title }</h2>
                    <Markdown text={markdown} />
                </section>
            }
        }
        Block::DepthChooser => html! { <DepthChooser /> },
    }
}

/// An entry is a second-level section in its file, and the first level of its page.
fn promoted(markdown: &str) -> String {
    markdown.replace("\n### ", "\n## ")
}

/// A name that may break after each underscore.
fn breakable(name: &str) -> Html {
    name.split_inclusive('_').map(|part| html! { <>{ part.to_owned() }<wbr /></> }).collect()
}

pub fn title(entry: &Entry) -> Html {
    match entry.subject {
        Subject::Constant(..) | Subject::Message(_) | Subject::Format(_) => {
            html! { <code>{ breakable(&entry.title) }</code> }
        }
        _ => entry.title.clone().into(),
    }
}

fn tag(entry: &Entry) -> Html {
    html! { if !entry.tag.is_empty() { <code class="reference-tag">{ entry.tag.clone() }</code> } }
}

pub fn row(entry: &Entry, section: Option<&str>) -> Html {
    let badge = match entry.subject {
        Subject::Rule(rule) => html! { <SeverityBadge severity={rule.severity} /> },
        Subject::Constant(family, constant) if family != Family::Gds && constant.only_on == Some(Target::XboxOne) => {
            html! { <Badge label={site().text("reference/xbox-one")} tone={Tone::Xbox} /> }
        }
        _ => Html::default(),
    };
    html! {
        <li>
            <div class="reference-row">
                <a href={href(&entry.address)}>{ title(entry) }</a>
                { tag(entry) }
                <span class="reference-marks">
                    { badge }
                    if let Some(section) = section { <span class="reference-place">{ section.to_owned() }</span> }
                </span>
            </div>
            if !entry.summary.0.is_empty() { <p>{ prose(&entry.summary, None) }</p> }
        </li>
    }
}

fn card(entry: &Entry) -> Html {
    html! {
        <li class="card">
            <a href={href(&entry.address)}>{ entry.title.clone() }</a>
            <p>{ prose(&entry.summary, None) }</p>
        </li>
    }
}

fn definition((term, text): (&Entry, &str)) -> Html {
    html! {
        <div>
            <dt><a href={href(&term.address)}>{ term.title.clone() }</a></dt>
            <dd><Markdown text={text.to_owned()} class="compact" /></dd>
        </div>
    }
}

fn fact(fact: &Fact) -> Html {
    html! { <div><dt>{ fact.label }</dt><dd>{ cell(&fact.value) }</dd></div> }
}

fn table(table: &Table) -> Html {
    let row = |row: &Vec<Cell>| {
        let cells = row.iter().enumerate().map(|(column, items)| match column {
            0 => html! { <th scope="row">{ cell(items) }</th> },
            _ => html! { <td>{ cell(items) }</td> },
        });
        html! { <tr>{ for cells }</tr> }
    };
    html! {
        <div class="scroll-x card reference-table" tabindex="0" role="group" aria-label={table.title}>
            <table class="table">
                <thead><tr>{ for table.columns.iter().map(|column| html! { <th scope="col">{ *column }</th> }) }</tr></thead>
                <tbody>{ for table.rows.iter().map(row) }</tbody>
            </table>
        </div>
    }
}

fn cell(items: &Cell) -> Html {
    html! { <div class="reference-cell">{ for items.iter().map(item) }</div> }
}

/// A lone name breaks only at its underscores.
fn words(sentence: &Sentence) -> Html {
    match &sentence.0[..] {
        [Piece::Code(name)] => html! { <code>{ breakable(name) }</code> },
        [Piece::State(name, state)] => {
            html! { <code class={classes!("term-state", Tone::of_state(*state).class())}><span>{ breakable(name) }</span></code> }
        }
        _ => prose(sentence, None),
    }
}

fn item(item: &Item) -> Html {
    match item {
        Item::Words(sentence) => html! { <span>{ words(sentence) }</span> },
        Item::Link(label, address) => html! { <a href={href(address)}>{ words(label) }</a> },
        Item::Source(rule) => html! { <SourceLink basis={rule.basis} source={rule.source} /> },
        Item::Compose(family, value, target) => {
            html! { <a href={Route::value(*family, value, *target).fragment()}>{ site().text("reference/open-in-compose") }</a> }
        }
        Item::Support(Support::Yes) => {
            html! { <span class="reference-yes">{ Icon::Check.html() }{ site().text("reference/yes") }</span> }
        }
        Item::Support(Support::Optional) => {
            html! { <Badge label={site().text("reference/optional")} tone={Tone::Warning} /> }
        }
        Item::Support(Support::No) => html! { <span class="reference-no">{ site().text("reference/no") }</span> },
        Item::Severity(severity) => html! { <SeverityBadge severity={*severity} /> },
        Item::Basis(basis) => html! { <BasisBadge basis={*basis} /> },
    }
}
