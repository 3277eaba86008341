//! The picture with all that can be dragged, played and compared. None of it changes the text.

use std::rc::Rc;

use gloo_timers::callback::Interval;
use web_sys::Element;
use yew::prelude::*;

use super::readout;
use crate::d3d12::Verdict;
use crate::figure::Link;
use crate::figure::gds::{Axis, Focus, Grip, Options, Scene, Staging};
use crate::simulate::Analysis;
use crate::simulate::gds::{Delays, EventId, Run};
use crate::web::playground::{Picture, x_in_drawing};
use crate::web::ui::{Button, ButtonKind, Icon, Segmented, Select};
use crate::wording::gds::PICTURE;

const FRAME_MS: u32 = 90;

/// Equal only to the same analysis.
pub(super) struct Shown(pub Rc<Analysis>);

impl PartialEq for Shown {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(PartialEq, Properties)]
pub(super) struct StageProps {
    pub shown: Shown,
    pub step: u32,
    pub last_step: u32,
    pub width: u32,
    #[prop_or_default]
    pub onstep: Callback<u32>,
    /// Told what is on screen after each change.
    #[prop_or_default]
    pub onstaged: Callback<Staging>,
    /// Its scenario is not on the page, so it has no lines to name.
    #[prop_or_default]
    pub is_preview: bool,
    pub switch: Html,
    #[prop_or_default]
    pub footer: Html,
}

/// A grip is known by its event; the playhead has none.
pub(super) enum Message {
    Grab(Option<EventId>, i32),
    Drag(i32),
    Release,
    Move(Option<EventId>, i64),
    TogglePlay,
    Advance,
    ShowMe,
    /// The usual schedule, or the one that was found to differ.
    Schedule(bool),
    Word(u32),
}

#[derive(Default)]
pub(super) struct Stage {
    staging: Staging,
    /// What is being dragged, and the scale when the drag began.
    drag: Option<(Option<EventId>, Axis)>,
    player: Option<Interval>,
    /// Once it has been looked for.
    witness: Option<Option<Delays>>,
    overlay: NodeRef,
}

impl Stage {
    fn stage<'a>(&self, props: &'a StageProps) -> Option<(Focus, Run<'a>, Scene)> {
        let analysis = &*props.shown.0;
        let focus = Focus::new(analysis, props.step, props.last_step, self.staging.offset)?;
        let run = Run::new(&analysis.gds, &analysis.scenario, &self.staging.delays);
        let axis = self.drag.as_ref().map(|drag| &drag.1);
        let options = Options { focus: &focus, width: props.width.max(240) as i32, tick: self.staging.tick, axis };
        let scene = Scene::new(analysis, &run, &options);
        Some((focus, run, scene))
    }

    fn apply(&mut self, context: &Context<Self>, message: Message) -> Option<()> {
        if matches!(message, Message::Drag(_) | Message::Release) {
            self.drag.as_ref()?;
        }
        let (focus, run, scene) = self.stage(context.props())?;
        let (playhead, axis) = (scene.grips[0].tick, &scene.axis);
        let overlay = self.overlay.clone();
        let tick_at = |x| axis.tick_at(x_in_drawing(&overlay, scene.drawing.width, x));
        let was_playing = self.player.take();
        let mut moved = None;
        match message {
            Message::Grab(event, x) => {
                self.drag = Some((event, axis.clone()));
                moved = event.is_none().then(|| (None, tick_at(x)));
            }
            Message::Drag(x) => moved = Some((self.drag.as_ref()?.0, tick_at(x))),
            Message::Release => self.drag = None,
            Message::Move(event, tick) => moved = Some((event, tick)),
            Message::TogglePlay if was_playing.is_some() => {}
            Message::TogglePlay => {
                self.staging.tick = self.staging.tick.filter(|&tick| tick < axis.last()).or(Some(axis.first()));
                let link = context.link().clone();
                self.player = Some(Interval::new(FRAME_MS, move || link.send_message(Message::Advance)));
            }
            Message::Advance => {
                moved = Some((None, axis.advance(playhead)));
                self.player = was_playing.filter(|_| axis.advance(playhead) < axis.last());
            }
            Message::ShowMe => {
                self.witness = Some(run.record.witness(run.scenario, focus.look?, focus.offset));
                return self.apply(context, Message::Schedule(true));
            }
            Message::Schedule(differs) => {
                self.staging.delays = self.witness.clone().flatten().filter(|_| differs).unwrap_or_default();
                self.staging.tick = None;
            }
            Message::Word(offset) => (self.staging.offset, self.witness) = (Some(offset), None),
        }
        if let Some((event, tick)) = moved {
            let grip = scene.grips.iter().find(|grip| grip.event == event)?;
            let tick = tick.clamp(*grip.ticks.start(), *grip.ticks.end());
            self.staging.tick = event.is_none().then_some(tick);
            event.into_iter().for_each(|event| self.staging.delays.set(event, tick - run.ready(event)));
        }
        Some(())
    }

    /// "Show me", and then the choice between the two schedules.
    fn comparison(&self, context: &Context<Self>, run: &Run<'_>, focus: &Focus) -> Option<Html> {
        let (look, link) = (focus.look?, context.link());
        focus.outcome(run.record).filter(|outcome| outcome.verdict == Some(Verdict::TimingDependent))?;
        let Some(witness) = &self.witness else {
            let onclick = link.callback(|()| Message::ShowMe);
            return Some(
                html! { <Button label={PICTURE.text("control/show-me")} icon={Icon::Eye} small=true {onclick} /> },
            );
        };
        let Some(witness) = witness else {
            return Some(html! { <p class="muted">{ PICTURE.text("note/no-witness") }</p> });
        };
        let both = [("A", &Delays::default()), ("B", witness)];
        let option = |(name, delays): &(&str, &Delays)| {
            let value = Run::new(run.record, run.scenario, delays).found(look, focus.offset).to_string();
            PICTURE.sentence("control/run", &[("name", (*name).into()), ("value", value.into())]).plain().into()
        };
        let options: Vec<AttrValue> = both.iter().map(option).collect();
        let selected = both.iter().position(|run| *run.1 == self.staging.delays).unwrap_or(both.len());
        let onselect = link.callback(|index| Message::Schedule(index == 1));
        Some(
            html! { <Segmented label={PICTURE.text("control/runs")} hide_label=true {options} {selected} {onselect} /> },
        )
    }
}

impl Component for Stage {
    type Message = Message;
    type Properties = StageProps;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        self.apply(context, message).is_some()
    }

    fn changed(&mut self, context: &Context<Self>, old: &StageProps) -> bool {
        let props = context.props();
        if props.shown != old.shown || props.step != old.step {
            // The schedule outlasts a step, but its events mean nothing in another text.
            let delays =
                if props.shown == old.shown { std::mem::take(&mut self.staging.delays) } else { Delays::default() };
            *self = Self {
                staging: Staging { delays, ..Staging::default() },
                overlay: self.overlay.clone(),
                ..Self::default()
            };
        }
        true
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        context.props().onstaged.emit(self.staging.clone());
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let Some((focus, run, scene)) = self.stage(props) else { return Html::default() };
        let (label, icon) =
            if self.player.is_some() { ("control/pause", Icon::Pause) } else { ("control/play", Icon::Play) };
        let offsets = focus.offsets(run.record);
        let words = (offsets.len() > 1).then(|| {
            let options: Vec<AttrValue> = offsets.iter().map(|offset| offset.to_string().into()).collect();
            let selected = offsets.iter().position(|&offset| offset == focus.offset).unwrap_or(0);
            let onselect = link.callback(move |index: usize| Message::Word(offsets[index]));
            html! { <Select label={PICTURE.text("control/word")} {options} {selected} {onselect} /> }
        });
        let onstep = props.onstep.clone();
        let onlink = move |(link, _)| {
            if let Link::Step(step) = link {
                onstep.emit(step)
            }
        };
        let grips: Html =
            scene.grips.iter().map(|grip| slider(context, grip, &readout::at_grip(&run, &focus, grip))).collect();
        let results = readout::results(
            &run,
            &focus,
            scene.grips[0].tick,
            props.is_preview,
            self.comparison(context, &run, &focus),
        );
        let (width, height) = (scene.drawing.width.to_string(), scene.drawing.height.to_string());
        html! {
            <>
                <div class="gds-toolbar">
                    { props.switch.clone() }
                    <>{ words }</>
                    if !self.staging.delays.is_empty() {
                        <Button label={PICTURE.text("control/reset")} icon={Icon::Reset} icon_only=true small=true kind={ButtonKind::Quiet}
                            onclick={link.callback(|()| Message::Schedule(false))} />
                    }
                </div>
                <div class="gds-results">
                    <Button label={PICTURE.text(label)} {icon} icon_only=true onclick={link.callback(|()| Message::TogglePlay)} />
                    { results }
                </div>
                <div class="gds-picture">
                    <Picture drawing={Rc::new(scene.drawing)} {onlink} />
                    <svg class="gds-grips" {width} {height} ref={self.overlay.clone()}>{ grips }</svg>
                </div>
                <p class="gds-hint">{ PICTURE.text(if run.record.is_abridged { "note/abridged" } else { "note/hint" }) }</p>
                if !props.is_preview { <div>{ readout::table(&run, &scene.events) }{ props.footer.clone() }</div> }
            </>
        }
    }
}

fn slider(context: &Context<Stage>, grip: &Grip, spoken: &str) -> Html {
    let (link, event, tick, [x, y, width, height]) =
        (context.link(), grip.event, grip.tick, grip.area.map(|side| side.to_string()));
    let onkeydown = link.batch_callback(move |key: KeyboardEvent| {
        let tick = match key.key().as_str() {
            "ArrowLeft" | "ArrowDown" => tick - 1,
            "ArrowRight" | "ArrowUp" => tick + 1,
            "PageDown" => tick - 10,
            "PageUp" => tick + 10,
            "Home" => i64::MIN,
            "End" => i64::MAX,
            _ => return None,
        };
        key.prevent_default();
        Some(Message::Move(event, tick))
    });
    let onpointerdown = link.callback(move |pointer: PointerEvent| {
        _ = pointer.target_unchecked_into::<Element>().set_pointer_capture(pointer.pointer_id());
        Message::Grab(event, pointer.client_x())
    });
    html! {
        <rect key={event.map_or(0, |event| event + 1)} {x} {y} {width} {height} rx="12" role="slider" tabindex="0"
            aria-label={grip.label.clone()} aria-valuenow={tick.to_string()} aria-valuetext={spoken.to_owned()}
            aria-valuemin={grip.ticks.start().to_string()} aria-valuemax={grip.ticks.end().to_string()}
            {onkeydown} {onpointerdown} onpointermove={link.callback(|pointer: PointerEvent| Message::Drag(pointer.client_x()))}
            onlostpointercapture={link.callback(|_| Message::Release)} />
    }
}
