use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;
use yew::virtual_dom::VTag;

use crate::figure::{Drawing, Link, Shape};

#[derive(PartialEq, Properties)]
pub struct PictureProps {
    pub drawing: Rc<Drawing>,
    /// A click on a shape that has a link. The same must be possible by keyboard in some other way.
    #[prop_or_default]
    pub onlink: Callback<Link>,
    #[prop_or_default]
    pub class: Classes,
}

/// A drawing as live SVG, in the colours of the page's theme.
#[component]
pub fn Picture(PictureProps { drawing, onlink, class }: &PictureProps) -> Html {
    let (shapes, onlink) = (drawing.clone(), onlink.clone());
    let onclick = move |event: MouseEvent| {
        let index =
            event.target_unchecked_into::<Element>().get_attribute("data-shape").and_then(|index| index.parse().ok());
        if let Some(link) = index.and_then(|index: usize| shapes.shapes.get(index)?.link) {
            onlink.emit(link);
        }
    };
    html! {
        <svg class={classes!("picture", class.clone())} width={drawing.width.to_string()} height={drawing.height.to_string()}
            viewBox={format!("0 0 {} {}", drawing.width, drawing.height)} role="img" aria-label={drawing.description.clone()} {onclick}>
            { for drawing.shapes.iter().enumerate().map(element) }
        </svg>
    }
}

fn element((index, shape): (usize, &Shape)) -> Html {
    let mut tag = VTag::new(shape.tag);
    for (name, value) in shape.attributes(&|token| format!("var(--bl-{token})")) {
        tag.add_attribute(name, value);
    }
    // What has neither a link nor a title lets the pointer through to what lies below it.
    if shape.link.is_some() {
        tag.add_attribute("data-shape", index.to_string());
    } else if shape.title.is_none() {
        tag.add_attribute("pointer-events", "none");
    }
    tag.add_children(shape.text.clone().map(Html::from));
    tag.add_children(shape.title.clone().map(|title| html! { <title>{ title }</title> }));
    tag.into()
}
