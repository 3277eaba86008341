//! The barrier as code: its struct, its group and the call that records it.

use super::{ComposedBarrier, Member};
use crate::d3d12::{BarrierType, Choice, choices};
use crate::syntax::print;

choices! {
    pub enum Binding {
        Cpp = "C++",
        D3dx12 = "C++ (d3dx12)",
        TerraFx = "C# (TerraFX)",
        Windows = "Rust (windows)",
        Scenario = "d3ds",
    }
}

/// In each pattern, `@` is the type of barrier as in `TEXTURE`, `%` the same as in `Texture`, and `?` the members.
struct Form {
    whole: &'static str,
    /// `#` is the name and `?` the value.
    member: &'static str,
    /// For the bits that have no name. `#` is the enum.
    number: &'static str,
    resource: &'static str,
    subresources: (&'static str, &'static str),
    size: &'static str,
}

const CPP: Form = Form {
    whole: "D3D12_@_BARRIER barrier = {};\n?\nD3D12_BARRIER_GROUP group = {};\ngroup.Type = D3D12_BARRIER_TYPE_@;\n\
        group.NumBarriers = 1;\ngroup.p%Barriers = &barrier;\nlist->Barrier(1, &group);",
    member: "barrier.# = ?;\n",
    number: "(#)?",
    resource: "resource",
    subresources: ("Subresources.IndexOrFirstMipLevel", "0xFFFFFFFF"),
    size: "UINT64_MAX",
};

const D3DX12: Form = Form {
    whole: "CD3DX12_@_BARRIER barrier(\n?);\n\nCD3DX12_BARRIER_GROUP group(1, &barrier);\nlist->Barrier(1, &group);",
    member: "    ?,\n",
    subresources: ("Subresources", "CD3DX12_BARRIER_SUBRESOURCE_RANGE(0xFFFFFFFF)"),
    ..CPP
};

const TERRA_FX: Form = Form {
    whole: "var barrier = new D3D12_@_BARRIER\n{\n?};\n\nvar group = new D3D12_BARRIER_GROUP\n{\n    \
        Type = D3D12_BARRIER_TYPE_@,\n    NumBarriers = 1,\n};\ngroup.p%Barriers = &barrier;\nlist->Barrier(1, &group);",
    member: "    # = ?,\n",
    number: "unchecked((#)?)",
    resource: "resource",
    subresources: ("Subresources", "new D3D12_BARRIER_SUBRESOURCE_RANGE { IndexOrFirstMipLevel = uint.MaxValue }"),
    size: "ulong.MaxValue",
};

const WINDOWS: Form = Form {
    whole: "let barrier = D3D12_@_BARRIER {\n?};\n\nlet group = D3D12_BARRIER_GROUP {\n    \
        Type: D3D12_BARRIER_TYPE_@,\n    NumBarriers: 1,\n    \
        Anonymous: D3D12_BARRIER_GROUP_0 { p%Barriers: &barrier },\n};\nunsafe { list.Barrier(&[group]) };",
    member: "    #: ?,\n",
    number: "#(?u32 as i32)",
    // The member is a `ManuallyDrop`, so a clone would leak a reference.
    resource: "unsafe { std::mem::transmute_copy::<ID3D12Resource, _>(&resource) }",
    subresources: (
        "Subresources",
        "D3D12_BARRIER_SUBRESOURCE_RANGE { IndexOrFirstMipLevel: u32::MAX, ..Default::default() }",
    ),
    size: "u64::MAX",
};

impl ComposedBarrier {
    /// For all of a resource that is called `resource`, on a command list that is called `list`.
    pub fn code(&self, binding: Binding) -> String {
        let form = match binding {
            Binding::Cpp => CPP,
            Binding::D3dx12 => D3DX12,
            Binding::TerraFx => TERRA_FX,
            Binding::Windows => WINDOWS,
            Binding::Scenario => return print::line(&self.statement(&self.values)),
        };
        let values = self.named_values().into_iter();
        let values: Vec<_> = values.map(|(member, name, _)| (name, self.expression(member, &form))).collect();
        let mut members: Vec<(&str, &str)> = values.iter().map(|(name, value)| (&**name, &**value)).collect();
        let resource = ("pResource", form.resource);
        let flag =
            if self.values.discards { "D3D12_TEXTURE_BARRIER_FLAG_DISCARD" } else { "D3D12_TEXTURE_BARRIER_FLAG_NONE" };
        match self.values.kind {
            BarrierType::Texture => members.extend([resource, form.subresources, ("Flags", flag)]),
            BarrierType::Buffer if binding == Binding::D3dx12 => members.push(resource),
            BarrierType::Buffer => members.extend([resource, ("Offset", "0"), ("Size", form.size)]),
            BarrierType::Global => {}
        }
        let members: String =
            members.into_iter().map(|(name, value)| form.member.replace('#', name).replace('?', value)).collect();
        let members = if binding == Binding::D3dx12 { members.trim_end_matches([',', '\n']) } else { &members };
        let kind = self.values.kind.name();
        let capitalised = [&kind[..1], &kind[1..].to_ascii_lowercase()].concat();
        form.whole.replace('@', kind).replace('%', &capitalised).replace('?', members)
    }

    fn expression(&self, member: Member, form: &Form) -> String {
        let (parts, rest) = self.parts(member);
        let mut terms: Vec<String> = parts.iter().map(|part| part.0.full_name()).collect();
        if rest != 0 {
            terms.push(form.number.replace('#', member.family.type_name()).replace('?', &format!("{rest:#X}")));
        }
        terms.join(" | ")
    }
}
