//! The description that resource flags are judged on.

use super::PartProps;
use crate::compose::Field;
use crate::web::prelude::*;

pub(super) fn description_form(props: &PartProps) -> Html {
    let composition = &props.composition;
    let resource = composition.resource();
    let select = |field: Field| {
        let current = composition.clone();
        let onselect = props.onchange.reform(move |option| current.with_resource(Some(resource.with(field, option))));
        let class =
            classes!("stacked", matches!(field, Field::Format | Field::Layout | Field::HeapFlags).then_some("wide"));
        html! {
            <Select key={field.key()} {class} label={field.label(composition.locale)} options={labels(field.options())}
                selected={resource.selected(field)} {onselect} />
        }
    };
    let fields = |of_device: bool| -> Html {
        resource.fields(composition.target()).filter(|field| field.is_of_device() == of_device).map(select).collect()
    };
    let current = composition.clone();
    let onchange = props.onchange.reform(move |follows: bool| current.with_resource((!follows).then_some(resource)));
    let actions = html! { <Switch label={site().text("compose/follow-flags")} checked={!composition.is_resource_chosen()} {onchange} /> };
    html! {
        <Card title={site().text("compose/judged-on-this-resource")} {actions}>
            <div class="compose-form">{ fields(false) }</div>
            <details class="compose-device">
                <summary>{ site().text("compose/device-capabilities") }</summary>
                <div class="compose-form">{ fields(true) }</div>
            </details>
        </Card>
    }
}
