use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;
use yew::virtual_dom::VTag;

use crate::figure::{Drawing, Link, Shape};

#[derive(PartialEq, Properties)]
pub struct PictureProps {
    pub drawing: Rc<Drawing>,
    /// A click on a shape that has a link, with its x. The same must be possible by keyboard in some other way.
    #[prop_or_default]
    pub onlink: Callback<(Link, i32)>,
    #[prop_or_default]
    pub class: Classes,
}

/// A drawing as live SVG, in the colours of the page's theme.
#[component]
pub fn Picture(PictureProps { drawing, onlink, class }: &PictureProps) -> Html {
    let node = use_node_ref();
    let (shapes, onlink, svg) = (drawing.clone(), onlink.clone(), node.clone());
    let onclick = move |event: MouseEvent| {
        let index =
            event.target_unchecked_into::<Element>().get_attribute("data-shape").and_then(|index| index.parse().ok());
        if let Some(link) = index.and_then(|index: usize| shapes.shapes.get(index)?.link) {
            onlink.emit((link, x_in_drawing(&svg, shapes.width, event.client_x())));
        }
    };
    html! {
        <svg ref={node} class={classes!("picture", class.clone())} width={drawing.width.to_string()} height={drawing.height.to_string()}
            viewBox={format!("0 0 {} {}", drawing.width, drawing.height)} role="img" aria-label={drawing.description.clone()} {onclick}>
            { for drawing.shapes.iter().enumerate().map(element) }
        </svg>
    }
}

/// Where a pointer is in a drawing of this width, however the page is zoomed.
pub fn x_in_drawing(svg: &NodeRef, width: i32, client_x: i32) -> i32 {
    let Some(area) = svg.cast::<Element>().map(|svg| svg.get_bounding_client_rect()) else { return 0 };
    ((f64::from(client_x) - area.left()) * f64::from(width) / area.width()) as i32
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
