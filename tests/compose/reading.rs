//! The reader of pasted values.

use super::*;

#[test]
fn values_are_read_as_people_paste_them() {
    let forms: &[(u32, &[&str])] = &[
        (
            0x400,
            &["0x400", "1024", "&H400", "$400", "400h", "0X0400UL", "0b100_0000_0000", "0o2000", "&O2000", "1,024"],
        ),
        (
            0x400,
            &[
                "0x400'i32",
                "1024_i32",
                "0x4'00u",
                "&H400&",
                "&H400UI",
                "%10000000000",
                "1 << 10",
                "1 shl 10",
                "０ｘ４００",
            ],
        ),
        (
            0x400,
            &[
                "copy_dest",
                "ResourceStates.CopyDest",
                "Vortice.Direct3D12.ResourceStates.CopyDest",
                "c.D3D12_RESOURCE_STATE_COPY_DEST",
            ],
        ),
        (
            0x400,
            &[
                "D3D12_RESOURCE_STATES::D3D12_RESOURCE_STATE_COPY_DEST",
                r"D3D12\_RESOURCE\_STATE\_COPY\_DEST",
                "**`COPY_DEST`**",
                "(**COPY_DEST**) /** after the upload **/",
            ],
        ),
        (
            0x400,
            &[
                "\u{FEFF}\tCOPY_DEST\u{A0}\r\n",
                "(D3D12_RESOURCE_STATES)0x400",
                "static_cast<D3D12_RESOURCE_STATES>(1024)",
            ],
        ),
        (
            0x400,
            &[
                "D3D12_RESOURCE_STATES(1024)",
                "COPY_DEST.0 as u32",
                "CType(&H400, D3D12_RESOURCE_STATES)",
                "@as(i32, 0x400)",
            ],
        ),
        (
            0x400,
            &[
                "0x400: D3D12_RESOURCE_STATE_COPY_DEST",
                "D3D12_RESOURCE_STATE_COPY_DEST(0x400)",
                "(0x400)",
                "0x400 (COPY_DEST)",
            ],
        ),
        (
            0x400,
            &[
                "COPY_DEST(0x400, For COPY command list)",
                "<D3D12_RESOURCE_STATES.COPY_DEST: 1024>",
                "StateAfter: COPY_DEST,",
            ],
        ),
        (
            0x400,
            &[
                "barrier.Transition.StateAfter = COPY_DEST; // was 4",
                "#define global D3D12_RESOURCE_STATE_COPY_DEST 0x400",
            ],
        ),
        (0xC0, &["192", "64+128", "64 Or 128", "NonPixelShaderResource, PixelShaderResource", r"0x40 \| 0x80", "0C0"]),
        (
            0xC0,
            &[
                "(0xC0: NON_PIXEL_SHADER_RESOURCE|PIXEL_SHADER_RESOURCE)",
                "NON_PIXEL_SHADER_RESOURCE | PIXEL_SHADER_RESOURCE (192)",
            ],
        ),
        (
            0xC0,
            &[
                "0x40 | // compute\r\n  0x80 /* pixel */",
                "0x40 Or _\n 0x80",
                "NON_PIXEL_SHADER_RESOURCE\nPIXEL_SHADER_RESOURCE",
            ],
        ),
        (0x80, &["Missing State: 0x80: D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE.", "Before state (0x80)"]),
        (0x8C3, &["GENERIC_READ & ~INDIRECT_ARGUMENT", "GENERIC_READ and not PREDICATION"]),
        (0, &["0", "PRESENT", "D3D12_RESOURCE_STATE_[COMMON|PRESENT]", "0x0: D3D12_RESOURCE_STATE_[COMMON|PRESENT]"]),
        (0x8000_0000, &["-2147483648", "0xFFFFFFFF80000000", "unchecked((ResourceStates)0x80000000)"]),
        (u32::MAX, &["-1", "~0", "4,294,967,295"]),
    ];
    for (value, text) in forms.iter().flat_map(|(value, texts)| texts.iter().map(move |text| (*value, text))) {
        let composition = compose(States, Pc, text);
        assert!(composition.is_readable(), "{text}: {}", said(&composition));
        assert_eq!(composition.number(), Some(value), "{text}");
        assert!(!said(&composition).contains("also gives"), "{text}");
    }
}

#[test]
fn the_names_of_the_dotnet_bindings_are_read() {
    for (family, text, value) in [
        // Vortice
        (HeapFlags, "HeapFlags.AllowOnlyRenderTargetDepthStencilTextures", 0x84),
        (HeapFlags, "HeapFlags.AllowOnlyNonRenderTargetDepthStencilTextures", 0x44),
        (HeapFlags, "DenyRenderTargetDepthStencilTextures | DenyNonRenderTargetDepthStencilTextures", 0xC0),
        (States, "ResourceStates.None", 0),
        // SharpDX
        (HeapFlags, "HeapFlags.AllowOnlyRtDomainShaderTextureS", 0x84),
        (States, "SharpDX.Direct3D12.ResourceStates.CopyDestination", 0x400),
        (States, "ResourceStates.ResolveDestination", 0x1000),
        // Silk.NET
        (HeapFlags, "HeapFlags.HeapFlagDenyNonRTDSTextures", 0x80),
        (HeapFlags, "HeapFlags.AllowOnlyRTDSTextures", 0x84),
    ] {
        let composition = compose(family, Pc, text);
        assert_eq!((composition.is_readable(), composition.value()), (true, value), "{text}");
    }
}

#[test]
fn every_constant_is_read_under_its_full_name_and_in_pascal_case() {
    for &family in Family::ALL {
        for constant in family.constants() {
            let pascal: String =
                constant.name.split('_').map(|word| [&word[..1], &word[1..].to_lowercase()].concat()).collect();
            for text in [constant.full_name(), pascal] {
                let composition = compose(family, constant.only_on.unwrap_or_default(), &text);
                assert_eq!((composition.is_readable(), composition.value()), (true, constant.value), "{text}");
            }
        }
    }
}

#[test]
fn a_name_wins_over_the_number_beside_it_and_says_so() {
    let composition = compose(States, Pc, "0x8: RENDER_TARGET");
    assert_eq!(composition.value(), 4);
    assert!(said(&composition).contains("also gives the number 0x8"));
}

#[test]
fn what_cannot_be_read_is_told_why() {
    let (deep, long) = ("(".repeat(5000), "1|".repeat(5000));
    for (target, text, words, repaired) in [
        (Pc, "COPY_DST | 1", "Did you mean COPY_DEST?", Some(0x401)),
        (Pc, "ResourceStates.RenderTarge", "Did you mean RENDER_TARGET?", Some(4)),
        (Pc, "D3D12_BARRIER_LAYOUT_LEGACY_COPY_DEST", "Did you mean COPY_DEST?", Some(0x400)),
        (Pc, "PRESERVE_COMPRESSED_DEPTH", "is the value of RAYTRACING_ACCELERATION_STRUCTURE", Some(0x40_0000)),
        (XboxOne, "SHADING_RATE_SOURCE", "is the value of PRESERVE_INDIRECT_COLOR_CLEAR", Some(0x100_0000)),
        (Pc, "D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET", "another enum, D3D12_RESOURCE_FLAGS", Some(1)),
        (Pc, "ResourceFlags.RaytracingAccelerationStructure", "another enum, D3D12_RESOURCE_FLAGS", Some(0x100)),
        (Pc, "(D3D12_HEAP_FLAGS)4", "another enum, D3D12_HEAP_FLAGS", Some(4)),
        (Pc, "00000400", "octal, decimal or hexadecimal", Some(0x400)),
        (Pc, "AC3", "not a member", Some(0xAC3)),
        (Pc, "1 || 2", "logical or", None),
        (Pc, "0x100000000", "32 bits", None),
        (Pc, "1 << 32", "32 bits", None),
        (Pc, "-2147483649", "32 bits", None),
        (Pc, "1.5", "is not valid here", None),
        (Pc, "COPY_DEST |", "ends too soon", None),
        (Pc, " ", "no value yet", None),
        (Pc, &deep, "is not valid here", None),
        (Pc, &long, "longer than 8KB", None),
    ] {
        let composition = compose(States, target, text);
        assert_eq!(composition.verdict().standing, Standing::Unreadable, "{text}");
        assert!(said(&composition).contains(words), "{text}: {}", said(&composition));
        let result = composition.repairs().pop().map(|repair| repair.result);
        assert_eq!(result.filter(Composition::is_readable).and_then(|result| result.number()), repaired, "{text}");
    }
    assert!(said(&compose(Gds, Pc, "D3D12XBOX_GDS_OPERATION_READ_PIPELINED_AT_EOS")).contains("mean READ_AT_EOS?"));
}

#[test]
fn no_text_causes_a_panic() {
    let pieces = "| & ~ << + - ( ) [ ] < > : :: . , ; = ' \\ # @ $ % &H 0x 0 9 4294967296 h é 字 \0 \n // /* */ or as int \
                  COPY_DEST ALLOW_DCC COMPUTE ResourceStates";
    let (pieces, rng) = (pieces.split(' ').chain([" "]).collect::<Vec<_>>(), &mut Rng::with_seed(1));
    for _ in 0..3000 {
        let text: String = (0..rng.u8(..7)).map(|_| pick(rng, &pieces)).collect();
        let composition = compose(pick(rng, Family::ALL), pick(rng, Target::ALL), &text);
        let verdict = composition.verdict();
        assert!(verdict.summary.is_some() || !verdict.remarks.is_empty(), "{text}");
    }
}
