//! The barrier as code to copy.

use super::BarrierProps;
use crate::compose::Binding;
use crate::d3d12::Choice;
use crate::web::compose::code::{code_card, use_remembered};
use crate::web::prelude::*;

#[component]
pub(super) fn BarrierCode(BarrierProps { barrier, .. }: &BarrierProps) -> Html {
    let (binding, select) = use_remembered("compose-binding", Binding::ALL[0]);
    let code = barrier.code(binding);
    code_card(select, Some(code.clone()), Html::default(), code.into())
}
