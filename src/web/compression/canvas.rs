use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use crate::figure::compression::{Image, Loupe, Panel, Sheet};
use crate::web::prelude::*;

#[derive(Clone, PartialEq, Properties)]
pub(super) struct CanvasProps {
    pub sheet: Shared<Sheet>,
    pub panel: Panel,
    pub shot: Shot,
}

#[derive(Clone, PartialEq)]
pub(super) enum Shot {
    Whole([u32; 2]),
    /// The moment before the pass of this step.
    Earlier([u32; 2]),
    Magnified(Loupe),
}

/// One picture, rasterised again only when it changes.
#[component]
pub(super) fn Canvas(props: &CanvasProps) -> Html {
    let node = use_node_ref();
    let canvas = node.clone();
    use_effect_with(props.clone(), move |props| _ = paint(&canvas, props));
    let (class, size) = match &props.shot {
        Shot::Whole(size) => ("compression-now", *size),
        Shot::Earlier(size) => ("compression-earlier", *size),
        Shot::Magnified(loupe) => ("compression-magnified", loupe.size()),
    };
    html! { <canvas ref={node} {class} width={size[0].to_string()} height={size[1].to_string()} /> }
}

fn paint(canvas: &NodeRef, CanvasProps { sheet: Shared(sheet), panel, shot }: &CanvasProps) -> Option<()> {
    let image = match shot {
        Shot::Whole(size) => Image::new(&sheet.snapshot, *panel, *size),
        Shot::Earlier(size) => Image::new(sheet.before_pass.as_ref()?, *panel, *size),
        Shot::Magnified(loupe) => loupe.image(&sheet.snapshot, *panel),
    };
    let data = ImageData::new_with_u8_clamped_array(Clamped(image.pixels.as_flattened()), image.size[0]).ok()?;
    let context = canvas.cast::<HtmlCanvasElement>()?.get_context("2d").ok()??;
    context.unchecked_into::<CanvasRenderingContext2d>().put_image_data(&data, 0.0, 0.0).ok()
}
