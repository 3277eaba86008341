//! The picture with all that can be dragged, played and compared.

use std::rc::Rc;

use gloo_timers::callback::Interval;
use web_sys::Element;

use super::{controls, readout};
use crate::d3d12::Verdict;
use crate::document::{Delays, Document, EventId, GdsPicture};
use crate::figure::gds::{Axis, Grip, Staging};
use crate::web::prelude::*;
use crate::wording::gds::PICTURE;

const FRAME_MS: u32 = 90;

#[derive(PartialEq, Properties)]
pub(super) struct StageProps {
    pub document: Document,
    pub width: u32,
    #[prop_or_default]
    pub onaction: Callback<Action>,
    /// Told what is on screen after each change.
    #[prop_or_default]
    pub onstaged: Callback<Staging>,
    /// Whether the operation can be switched.
    #[prop_or_default]
    pub assist: bool,
    /// Makes it a preview, whose scenario is not on the page.
    #[prop_or_default]
    pub caption: Option<&'static str>,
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
    /// Once they have been looked for: two schedules, each with its result.
    witness: Option<Option<[(Delays, String); 2]>>,
    overlay: NodeRef,
}

impl Stage {
    fn picture(&self, StageProps { document, width, .. }: &StageProps) -> Option<GdsPicture> {
        document.gds_picture(&self.staging, (*width).max(240) as i32, self.drag.as_ref().map(|drag| &drag.1))
    }

    fn apply(&mut self, context: &Context<Self>, message: Message) -> Option<()> {
        if matches!(message, Message::Drag(_) | Message::Release) {
            self.drag.as_ref()?;
        }
        let GdsPicture { scene, grips, .. } = self.picture(context.props())?;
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
                self.witness = Some(context.props().document.gds_witness(self.staging.offset));
                return self.apply(context, Message::Schedule(true));
            }
            Message::Schedule(differs) => {
                let other = self.witness.clone().flatten().filter(|_| differs);
                self.staging.delays = other.map(|[_, (delays, _)]| delays).unwrap_or_default();
                self.staging.tick = None;
            }
            Message::Word(offset) => (self.staging.offset, self.witness) = (Some(offset), None),
        }
        if let Some((event, tick)) = moved {
            let (grip, (ready, _)) = scene.grips.iter().zip(grips).find(|(grip, _)| grip.event == event)?;
            let tick = tick.clamp(*grip.ticks.start(), *grip.ticks.end());
            self.staging.tick = event.is_none().then_some(tick);
            event.into_iter().for_each(|event| self.staging.delays.set(event, tick - ready));
        }
        Some(())
    }

    /// "Show me", and then the choice between the two schedules.
    fn comparison(&self, context: &Context<Self>) -> Html {
        let (link, words) = (context.link(), context.props().document.words(&PICTURE));
        let Some(witness) = &self.witness else {
            let onclick = link.callback(|()| Message::ShowMe);
            return html! { <Button label={words.text("control/show-me")} icon={Icon::Eye} small=true {onclick} /> };
        };
        let Some(both) = witness else { return html! { <p class="muted">{ words.text("note/no-witness") }</p> } };
        let option = |(name, (_, value))| words.plain("control/run", &[("name", &name), ("value", &value)]).into();
        let options: Vec<AttrValue> = ["A", "B"].into_iter().zip(both.clone()).map(option).collect();
        let selected = both.iter().position(|(delays, _)| *delays == self.staging.delays).unwrap_or(both.len());
        let onselect = link.callback(|index| Message::Schedule(index == 1));
        html! { <Segmented label={words.text("control/runs")} hide_label=true {options} {selected} {onselect} /> }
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
        let (document, old) = (&context.props().document, &old.document);
        let is_same_text = document.revision() == old.revision();
        if !is_same_text || document.step() != old.step() {
            // The schedule outlasts a step, but its events mean nothing in another text.
            let delays = if is_same_text { std::mem::take(&mut self.staging.delays) } else { Delays::default() };
            let staging = Staging { delays, ..Staging::default() };
            *self = Self { staging, overlay: self.overlay.clone(), ..Self::default() };
        }
        true
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        context.props().onstaged.emit(self.staging.clone());
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let words = props.document.words(&PICTURE);
        let Some(picture) = self.picture(props) else { return Html::default() };
        let GdsPicture { scene, grips, offsets, offset, counter, result, events, operation, is_abridged } = picture;
        let (label, icon) =
            if self.player.is_some() { ("control/pause", Icon::Pause) } else { ("control/play", Icon::Play) };
        let word_chooser = (offsets.len() > 1).then(|| {
            let options: Vec<AttrValue> = offsets.iter().map(|offset| offset.to_string().into()).collect();
            let selected = offsets.iter().position(|&other| other == offset).unwrap_or(0);
            let onselect = link.callback(move |index: usize| Message::Word(offsets[index]));
            html! { <Select label={words.text("control/word")} {options} {selected} {onselect} /> }
        });
        let onlink = props.onaction.reform(|(link, _)| Action::Follow(link));
        let grips: Html =
            scene.grips.iter().zip(grips).map(|(grip, (_, spoken))| slider(context, grip, &spoken)).collect();
        let varies = result.as_ref().is_some_and(|result| result.verdict == Some(Verdict::TimingDependent));
        let results =
            readout::results(words, counter, result, props.caption.is_some(), varies.then(|| self.comparison(context)));
        let (width, height) = (scene.drawing.width.to_string(), scene.drawing.height.to_string());
        html! {
            <>
                <div class="gds-toolbar">
                    if let Some(caption) = props.caption { <p class="gds-caption">{ caption }</p> }
                    if let Some(switch) = operation.filter(|_| props.assist) { { controls::operation(&props.document, switch, &props.onaction) } }
                    <>{ word_chooser }</>
                    if !self.staging.delays.is_empty() {
                        <Button label={words.text("control/reset")} icon={Icon::Reset} icon_only=true small=true kind={ButtonKind::Quiet}
                            onclick={link.callback(|()| Message::Schedule(false))} />
                    }
                </div>
                <div class="gds-results">
                    <Button label={words.text(label)} {icon} icon_only=true onclick={link.callback(|()| Message::TogglePlay)} />
                    { results }
                </div>
                <div class="gds-picture">
                    <Picture drawing={Rc::new(scene.drawing)} {onlink} />
                    <svg class="gds-grips" {width} {height} ref={self.overlay.clone()}>{ grips }</svg>
                </div>
                <p class="gds-hint">{ words.text(if is_abridged { "note/abridged" } else { "note/hint" }) }</p>
                if props.caption.is_none() { <div>{ readout::table(words, &events) }{ controls::assumptions(&props.document, &props.onaction) }</div> }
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
