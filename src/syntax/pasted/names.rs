//! The name of one constant.

use crate::d3d12::{Choice, Constant, Family, Target};
use crate::syntax::suggest;

/// Words that SharpDX and Vortice write out, and what the header has. SharpDX takes `DS` for a shader stage.
const WRITTEN_OUT: [(&str, &str); 3] =
    [("destination", "dest"), ("rendertargetdepthstencil", "rtds"), ("rtdomainshader", "rtds")];

/// Finds `D3D12_RESOURCE_STATES::D3D12_RESOURCE_STATE_COPY_DEST`, `ResourceStates.CopyDest`, `ResourceStateCopyDest`
/// or `copy_dest` alike.
pub fn find_constant(name: &str, family: Family, target: Target) -> Option<&'static Constant> {
    let member = name.rsplit(['.', ':']).next()?;
    // Both bindings give each enum of flags a `None`.
    if member == "None" && find_family(&name[..name.len() - member.len()]) == Some(family) {
        return family.constants_on(target).find(|constant| constant.value == 0);
    }
    let folded = WRITTEN_OUT.iter().fold(fold(member), |folded, (long, short)| folded.replace(long, short));
    family.constants_on(target).find(|constant| {
        folded.strip_suffix(&fold(&constant.name)).is_some_and(|prefix| {
            let own = fold(constant.prefix);
            let plural = [&own, "s"].concat();
            prefix.is_empty() || (prefix.len() >= 4 && (own.ends_with(prefix) || plural.ends_with(prefix)))
        })
    })
}

/// On `first` if it has the name, and else on the other target.
pub fn find_on_any_target(name: &str, family: Family, first: Target) -> Option<&'static Constant> {
    find_constant(name, family, first).or_else(|| find_constant(name, family, first.other()))
}

/// The enum that a type such as `D3D12_RESOURCE_STATES` or `Vortice.Direct3D12.ResourceStates` stands for.
pub(super) fn find_family(name: &str) -> Option<Family> {
    let folded = fold(name.rsplit(['.', ':']).find(|part| !part.is_empty())?);
    let is_meant = |family: &Family| folded.len() > "states".len() && fold(family.type_name()).ends_with(&folded);
    Family::ALL.iter().copied().find(is_meant)
}

/// The constant that a misspelt name most likely means.
pub(super) fn nearest_constant(name: &str, family: Family, target: Target) -> Option<&'static Constant> {
    let member = name.rsplit(['.', ':']).next()?.to_ascii_uppercase();
    let ends = ["_STATE_", "_STATES_", "_FLAG_", "_FLAGS_", "_OPERATION_", "SYNC_", "BARRIER_ACCESS_", "LAYOUT_"];
    let short = ends.iter().find_map(|end| member.split_once(end)).map_or(member.as_str(), |parts| parts.1);
    let constants = || family.constants_on(target);
    let folded: Vec<String> = constants().map(|constant| fold(&constant.name)).collect();
    let by_spelling = || family.find(suggest(short, constants().map(|constant| constant.name.as_str()))?, target);
    let without_underscores = || {
        let meant = suggest(&fold(short), folded.iter().map(String::as_str))?;
        constants().find(|constant| fold(&constant.name) == meant)
    };
    // `LEGACY_COPY_DEST` and `READ_PIPELINED_AT_EOS` hold every word of a real name.
    let is_within = |name: &str| name.split('_').all(|word| short.split('_').any(|own| own == word));
    let by_words = || constants().filter(|constant| is_within(&constant.name)).max_by_key(|it| it.name.len());
    by_spelling().or_else(without_underscores).or_else(by_words)
}

/// Lower-case letters and digits only: what is left of a name in every style of spelling.
pub fn fold(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    folded.extend(name.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| char::from(letter.to_ascii_lowercase())));
    folded
}
