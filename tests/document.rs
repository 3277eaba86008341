//! The facade, driven as a page drives it, but with no browser.

mod support;

use barrier_lab::Locale;
use barrier_lab::internals::document::{Action, Direction, Document, DraftChange, Goal, Origin, Parked, SettingGroup};
use barrier_lab::internals::figure::gds::Staging;
use barrier_lab::internals::figure::timeline::Viewport;
use barrier_lab::internals::figure::{Link, View};
use barrier_lab::internals::finding::{Limits, Severity};
use barrier_lab::internals::syntax::{Edit, Keyword};

const FRAME: &str = "texture a flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
texture b flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
execute direct {
  draw rtv=a
  draw rtv=b ps=a
  draw rtv=b
}
";

fn open(text: &str) -> Document {
    Document::open(text.into(), Limits::BROWSER, Locale::English)
}

fn statement(document: &Document) -> &str {
    document.step_span().unwrap().of(document.text())
}

fn apply_first_fix(document: &mut Document) {
    let id = document.problem_list(false, 1).shown[0].id;
    document.apply(Action::Edit(document.fixes(id).remove(0).edits));
}

#[test]
fn it_opens_on_the_first_problem_and_stays_on_that_statement_through_a_fix_and_undo() {
    let mut document = open(FRAME);
    assert_eq!((document.step(), statement(&document)), (2, "draw rtv=b ps=a"));
    assert_eq!(document.problem_list(false, 9).worst, Some(Severity::Error));
    apply_first_fix(&mut document);
    assert_eq!((document.step(), statement(&document)), (3, "draw rtv=b ps=a"));
    assert!(document.problem_list(false, 9).is_clean);
    document.apply(Action::History(Direction::Undo));
    assert_eq!((document.text(), document.step()), (FRAME, 2));
    assert!(document.can(Direction::Redo) && !document.can(Direction::Undo));
}

#[test]
fn a_selected_resource_stays_selected_when_its_declaration_moves() {
    let mut document = open(FRAME);
    let timeline = document.timeline(None);
    let viewport = Viewport { width: 900, column_width: 8, first_column: 0, rows: 0..900, step: 1, selected: None };
    let link = document.timeline_picture(&timeline, &viewport, 1).lanes.1[1].link;
    assert!(matches!(link, Link::State(..)));
    document.apply(Action::Follow(link));
    assert_eq!(document.selection().revealed.map(|shown| document.lines().line_of(shown.span.start)), Some(2));
    document.apply(Action::Edit(vec![Edit::insert(0, "buffer first\n")]));
    let selected: Vec<_> = document.states(9).into_iter().filter(|row| row.is_selected).map(|row| row.name).collect();
    assert_eq!(selected, ["b"]);
}

#[test]
fn a_prediction_hides_its_answer_from_every_question() {
    let mut document = open(&FRAME.replace("  draw rtv=b ps=a", "  expect a state=?\n  draw rtv=b ps=a"));
    document.apply(Action::StepBy(i32::MAX));
    let list = document.problem_list(false, 9);
    assert_eq!((document.step(), list.count, list.is_clean, document.squiggles().count()), (0, 0, false, 0));
    assert!(document.hover(document.text().find("=a").unwrap() as u32 + 1, true).is_none());
    let right = document.quiz().unwrap().open.unwrap().right;
    document.apply(Action::Answer(Some(right)));
    assert_eq!((document.step(), document.last_step(), document.problem_list(false, 9).count), (1, 4, 1));
    document.apply(Action::Reset);
    assert!(document.is_asking());
}

#[test]
fn a_list_that_is_cut_keeps_the_problem_of_the_current_step() {
    let mut document = open("buffer a\nbuffer b\nbuffer c\nexecute direct {\n draw rtv=a\n draw rtv=b\n draw rtv=c\n}");
    document.apply(Action::GoTo(3));
    let list = document.problem_list(true, 1);
    let shown: Vec<_> = list.shown.iter().map(|listed| (listed.position, listed.is_open)).collect();
    assert_eq!((list.count, shown), (3, vec![(0, false), (2, true)]));
}

#[test]
fn an_answer_is_judged_against_the_text_that_it_started_from() {
    let mut document = open(&[FRAME, "exercise edit=barrier {\n  goal warnings=0\n}\n"].concat());
    assert!(!document.mark().unwrap().is_solved);
    apply_first_fix(&mut document);
    assert!(Parked::new(&document).resume(None).mark().unwrap().is_solved);
    document.apply(Action::SetText(document.text().replace("  draw rtv=b\n", "")));
    assert!(!document.has_errors() && !document.mark().unwrap().is_solved);
}

/// What is `Send` and `'static` holds neither a borrow of the analysis nor a share in it.
fn plain<T: Send + 'static>(answer: T) -> T {
    answer
}

#[test]
fn every_answer_is_plain_data_after_any_actions_and_undo_brings_the_text_back() {
    let rng = &mut fastrand::Rng::with_seed(12);
    for (_, text) in support::files("static/examples", ".d3ds") {
        let mut document = open(&text);
        for _ in 0..8 {
            let offset = document.text().floor_char_boundary(rng.usize(..=document.text().len()));
            let (head, tail) = document.text().split_at(offset);
            document.apply(plain(match rng.u8(..6) {
                0 => Action::Type([head, "\n", tail].concat(), offset as u32 + 1, Origin::Typing),
                1 => Action::Edit(document.step_span().map(|span| document.delete(span)).unwrap_or_default()),
                2 => Action::MoveCursor(offset as u32),
                3 => Action::Answer(None),
                4 => Action::History(Direction::Undo),
                _ => Action::GoTo(rng.u32(..=document.step_count())),
            }));
            let step = document.step();
            assert!(step <= document.last_step());
            plain((document.describe(step), document.changes(step), document.states(9), document.barrier_card()));
            plain((document.problem_list(false, 9), document.quiz(), document.mark(), document.changeable()));
            plain((document.sheet(), document.gds_picture(&Staging::default(), 600, None), document.timeline(None)));
        }
        let draft = plain(document.revise(&document.new_draft(Keyword::Buffer), DraftChange::Value(0, "x".into())));
        plain((document.preview(&draft), document.save(&draft), document.settings(SettingGroup::Sdk, false)));
        plain((document.hover(0, true), document.complete("", 0), document.selection().clone()));
        _ = plain((document.pursue(Goal::InsertBarriers), document.export()));
        assert!(plain(document.picture_at(View::Timeline, 0, 600)).is_some());
        while document.can(Direction::Undo) {
            document.apply(Action::History(Direction::Undo));
        }
        assert_eq!(document.text(), text);
    }
}
