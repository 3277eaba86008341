use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};
use yew::prelude::*;

use super::Shared;
use crate::figure::compression::{Image, Panel, Sheet};

#[derive(Clone, PartialEq, Properties)]
pub(super) struct CanvasProps {
    pub sheet: Shared<Sheet>,
    pub panel: Panel,
    pub size: [u32; 2],
    /// Shows the moment before the pass of this step.
    pub is_earlier: bool,
}

/// One picture, rasterised again only when it changes.
#[component]
pub(super) fn Canvas(props: &CanvasProps) -> Html {
    let node = use_node_ref();
    let canvas = node.clone();
    use_effect_with(props.clone(), move |props| _ = paint(&canvas, props));
    let [width, height] = props.size.map(|side| side.to_string());
    html! { <canvas ref={node} class={if props.is_earlier { "compression-earlier" } else { "compression-now" }} {width} {height} /> }
}

fn paint(canvas: &NodeRef, CanvasProps { sheet, panel, size, is_earlier }: &CanvasProps) -> Option<()> {
    let snapshot = if *is_earlier { sheet.0.before_pass.as_ref()? } else { &sheet.0.snapshot };
    let image = Image::new(snapshot, *panel, *size);
    let data = ImageData::new_with_u8_clamped_array(Clamped(image.pixels.as_flattened()), size[0]).ok()?;
    let context = canvas.cast::<HtmlCanvasElement>()?.get_context("2d").ok()??;
    context.unchecked_into::<CanvasRenderingContext2d>().put_image_data(&data, 0.0, 0.0).ok()
}
