//! Constants as other languages and bindings spell them.

use crate::d3d12::{Constant, Family, Target};

/// Finds `D3D12_RESOURCE_STATES::D3D12_RESOURCE_STATE_COPY_DEST`, `ResourceStates.CopyDest`, `ResourceStateCopyDest`
/// or `copy_dest` alike.
pub fn find_constant(name: &str, family: Family, target: Target) -> Option<&'static Constant> {
    let member = name.rsplit(['.', ':']).next()?;
    // Vortice expands the DS of the heap flags as if it were a shader stage.
    let folded = fold(member).replace("RTDOMAINSHADER", "RTDS");
    family.constants_on(target).find(|constant| {
        folded.strip_suffix(&fold(&constant.name)).is_some_and(|prefix| {
            let own = fold(constant.prefix);
            let plural = [&own, "S"].concat();
            prefix.is_empty() || (prefix.len() >= 4 && (own.ends_with(prefix) || plural.ends_with(prefix)))
        })
    })
}

fn fold(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_uppercase()).collect()
}
