//! Reading scenarios: as people write them, and when they slip.

mod support;

use barrier_lab::internals::finding::Limits;
use barrier_lab::internals::simulate::analyze;
use barrier_lab::internals::syntax::{Edit, Highlight, Span, Utf16Cursor, highlight, print};
use support::{assert_marked, diagnostics, faults, files};

fn message(text: &str) -> String {
    let found = diagnostics(text);
    assert_eq!(found.len(), 1, "{found:#?}");
    found[0].message.clone()
}

#[test]
fn saved_and_pasted_forms_give_the_same_result() {
    let forms: [fn(&str) -> String; 7] = [
        |text| format!("\u{FEFF}{text}"),
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| text.replace("  ", "\t"),
        |text| text.replace(' ', "\u{A0}"),
        |text| text.replace('\n', " \t\n").trim_end().into(),
        |text| {
            text.replace("->", "→")
                .replace('|', " | ")
                .replace('=', " = ")
                .replace("+ = ", " += ")
                .replace("- = ", " -= ")
        },
    ];
    for (path, text) in files("tests/cases", ".d3ds") {
        for (index, form) in forms.iter().enumerate() {
            assert_eq!(faults(&form(&text)), faults(&text), "form {index} of {}", path.display());
        }
    }
}

#[test]
fn keywords_keys_and_constants_ignore_letter_case_but_names_do_not() {
    assert_marked(
        "TARGET PC
         Texture Scene FORMAT=dxgi_format_r8g8b8a8_unorm Flags=allow_render_target STATE=d3d12_resource_state_render_target
         buffer data SIZE=64 kb
         EXECUTE DIRECT {
           Barrier Scene 0X4U -> (pixel_shader_resource | 64) BEGIN
           BARRIER Scene 4 -> all_shader_resource End
           draw PS=scene  #: unknown-name
         }",
    );
}

#[test]
fn statements_continue_over_lines_and_blocks_fit_on_one() {
    assert_marked(
        "texture a state=COPY_DEST
         texture \"b c\" state=COPY_DEST
         execute direct
         {
           barrier a,  // both of them

             \"b c\" COPY_DEST ->
             PIXEL_SHADER_RESOURCE |
             COPY_SOURCE
           batch { barrier a COPY_SOURCE -> COPY_DEST }  #: stale-before-state
         }",
    );
}

#[test]
fn keywords_are_contextual_and_declared_names_win() {
    assert_marked(
        "heap upload
         buffer copy heap=upload
         buffer 影
         buffer cpu  #: duplicate-name
         execute copy {
           copy 影 -> copy
         }",
    );
}

#[test]
fn the_target_holds_wherever_it_is_set() {
    assert_marked("buffer args state=GENERIC_READ\nexpect args state=0x8C3\ntarget xbox-one");
    assert_marked("target pc\ntarget xbox-one  #: repeated-key");
    assert!(message("texture t state=PRESERVE_COMPRESSED_COLOR").contains("means `RAYTRACING_ACCELERATION_STRUCTURE`"));
    assert!(
        message("target xbox-one\ntexture t state=SHADING_RATE_SOURCE")
            .contains("means `PRESERVE_INDIRECT_COLOR_CLEAR`")
    );
}

#[test]
fn slips_get_a_suggestion() {
    for (text, meant) in [
        ("textrue t", "texture"),
        ("texture t flag=NONE", "flags"),
        ("texture t state=COPY_DST", "COPY_DEST"),
        ("texture t state=D3D12_RESOURCE_STATE_PIXEL_SHADER", "PIXEL_SHADER_RESOURCE"),
        ("texture t state=CopyDest", "COPY_DEST"),
        ("texture t flags=RENDER_TARGET", "ALLOW_RENDER_TARGET"),
        ("texture t format=R8G8B8A8_UNROM", "R8G8B8A8_UNORM"),
        ("texture scene\nexpect scnee state=COMMON", "scene"),
        ("execute drect {\n}", "direct"),
        ("texture t\nexecute direct {\ndraw srv=t\n}", "ps"),
        ("feature ResourceHeapTeir=1", "ResourceHeapTier"),
        ("allow missing-uav-barier\ntexture t", "missing-uav-barrier"),
        ("target xbox", "xbox-one"),
        (
            "target xbox-one\nbuffer b\nexecute direct {\nread_gds gds[0] -> b op=READ_PIPELINED_AT_EOS\n}",
            "READ_AT_EOS",
        ),
    ] {
        assert!(message(text).contains(&format!("Did you mean `{meant}`?")), "{}", message(text));
    }
}

#[test]
fn one_slip_gives_one_error() {
    let frame = "texture scene flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
execute direct {
  draw rtv=scene
  barrier scene RENDER_TARGET -> NON_PIXEL_SHADER_RESOURCE
}
signal direct drawn 1
wait compute drawn 1
execute compute {
  dispatch srv=scene
}
expect scene state=NON_PIXEL_SHADER_RESOURCE";
    assert_eq!(faults(frame), []);
    for (right, wrong, line) in [
        ("flags=ALLOW", "flags=ALOW", 1),
        ("flags=", "flags ", 1),
        ("texture", "texure", 1),
        ("execute direct {", "execute direct", 2),
        ("barrier scene", "barier scene", 4),
        ("barrier scene", "barrier scen", 4),
        ("barrier scene", "barrier scene[", 4),
        ("-> NON_PIXEL", "-> NONPIXL", 4),
        (" -> ", " ", 4),
        ("RESOURCE\n}", "RESOURCE;\n}", 4),
        ("}\nsignal", "signal", 5),
        ("}\nsignal", "}\n}\nsignal", 6),
        ("drawn 1\nwait", "drawn\nwait", 6),
        ("scene\n}\nexpect", "scene\nexpect", 8),
    ] {
        let lines: Vec<u32> = faults(&frame.replacen(right, wrong, 1)).iter().map(|fault| fault.0).collect();
        assert_eq!(lines, [line], "{wrong}");
    }
}

#[test]
fn statements_keep_to_their_places() {
    assert_marked("texture t\nbarrier t COMMON -> COPY_DEST  #: misplaced-statement\ndraw ps=t");
    assert_marked("execute direct {\n  signal direct f 1  #: misplaced-statement\n}");
    assert_marked("repeat 2 {\n  repeat 2 {  #: misplaced-statement\n  }\n}");
    assert_marked("execute direct {\n  batch {\n    draw  #: misplaced-statement\n  }\n}");
    assert_marked("execute direct {\n  wait_idle  #: wrong-target\n}");
    assert_marked("d3ds 2  #: invalid-value\ntexture t size=4x4 size=8x8  #: repeated-key");
}

#[test]
fn loops_count_and_pick() {
    assert_marked(
        "texture history count=2 mips=4 state=COPY_DEST
         repeat 1 {
           execute direct {
             for m in 3..1 {
               barrier history@frame-2[mip=2*(m-1)-m+2] COPY_DEST -> COPY_SOURCE
             }
           }
         }
         repeat 0 {
           expect history state=COMMON
         }
         expect history@0 state=COPY_DEST
         expect history@1[0] state=COPY_DEST
         expect history@1[mip=1..3] state=COPY_SOURCE",
    );
    assert_marked("texture pair count=2\nexecute direct {\n  draw ps=pair  #: invalid-value\n}");
}

#[test]
fn a_swap_chain_advances_when_it_is_presented() {
    assert_marked(
        "swapchain back buffers=2
         present back
         execute direct {
           barrier back PRESENT -> RENDER_TARGET
         }
         expect back@0 state=PRESENT
         expect back@1 state=RENDER_TARGET",
    );
}

#[test]
fn allow_and_expect_fault_cover_the_next_statement() {
    assert_marked(
        "allow initial-state-ignored
         buffer a state=COPY_DEST
         buffer b state=COPY_DEST  #: initial-state-ignored
         texture t state=COPY_DEST
         execute direct {
           expect_fault stale-before-state
           barrier t COPY_SOURCE -> COMMON
           allow stale-before-state  #: needless-allow
           barrier t DEPTH_READ -> COPY_DEST  #: state-needs-flag
           expect_fault wrong-state  #: expected-fault-missing
           copy a -> t
         }",
    );
    let announced = analyze("expect_fault invalid-size\ntexture t size=0x4", Limits::BROWSER).report;
    assert!(!announced.has_errors() && announced.findings[0].is_expected);
}

#[test]
fn a_fragment_gets_no_error_for_what_it_does_not_show() {
    assert_marked(
        "resource target
         resource data state=COPY_DEST
         execute direct {
           draw rtv=target
           barrier target[37] RENDER_TARGET -> PIXEL_SHADER_RESOURCE end
           uav_barrier data
           alias_barrier target -> data
           barrier target[37] RENDER_TARGET -> COPY_SOURCE  #: stale-before-state
         }
         execute direct {
           barrier data COMMON -> UNORDERED_ACCESS
         }",
    );
}

#[test]
fn a_message_uses_the_spelling_of_the_text_and_columns_count_scalars() {
    let found = diagnostics(
        "swapchain \"😀\"\nexecute direct {\n  barrier \"😀\" D3D12_RESOURCE_STATE_RENDER_TARGET -> COPY_DEST\n}",
    );
    assert!(
        found[0].message.contains("from `D3D12_RESOURCE_STATE_RENDER_TARGET`, but `\"😀\"` is in `PRESENT`"),
        "{found:?}"
    );
    assert_eq!((found[0].line, found[0].columns, &found[0].related[..]), (3, [15, 49], &[1][..]));
}

#[test]
fn any_name_can_be_printed_and_read_back() {
    for name in ["plain", "two words", "gds", "1st", "a#b//c", "<b>\"x\"</b>", "影", "a\nb", "x→y"] {
        let name = print::name(name);
        assert_eq!(faults(&format!("buffer {name}\nexpect {name} state=COMMON")), [], "{name}");
    }
}

#[test]
fn highlighting_knows_states_from_names() {
    let text = "barrier copy[mip=1] COPY_DEST -> COPY_SOURCE|PRESERVE_COMPRESSED_COLOR end # why";
    let marks: Vec<(&str, Highlight)> = highlight(text).into_iter().map(|(span, kind)| (span.of(text), kind)).collect();
    let expected = [
        ("barrier", Highlight::Keyword),
        ("mip", Highlight::Key),
        ("1", Highlight::Number),
        ("COPY_DEST", Highlight::WriteState),
        ("->", Highlight::Arrow),
        ("COPY_SOURCE", Highlight::ReadState),
        ("PRESERVE_COMPRESSED_COLOR", Highlight::Modifier),
        ("end", Highlight::Keyword),
        ("# why", Highlight::Comment),
    ];
    assert_eq!(marks, expected);
}

#[test]
fn offsets_and_edits_survive_any_characters() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut text = || -> String {
        (0..rng.usize(..12)).map(|_| support::random::pick(&mut rng, &['a', 'é', 'è', '漢', '😀', '😁'])).collect()
    };
    for _ in 0..500 {
        let (old, new) = (text(), text());
        assert_eq!(Edit::apply(&[Edit::between(&old, &new)], &old), new);
        let mut cursor = Utf16Cursor::new(&old);
        for (byte, _) in old.char_indices().chain(old.char_indices().rev()) {
            let unit = Span::new(0, byte).of(&old).encode_utf16().count() as u32;
            assert_eq!((cursor.byte_at(unit), cursor.unit_at(byte as u32)), (byte as u32, unit));
        }
    }
}

#[test]
fn a_repeated_line_is_judged_where_it_stands() {
    assert_marked(
        "texture t mips=2 state=COPY_DEST
         execute direct {
           barrier t[0] COPY_DEST -> COPY_SOURCE
           for m in 1..1 {
             draw ps=t[m]  #: wrong-state
           }
           draw ps=t[m]  #: unknown-name
           expect_fault stale-before-state
           barrier t[0] COPY_DEST -> COPY_SOURCE
         }",
    );
    // A comment at the end of a line, different each time, makes each line new to the reader.
    let rng = &mut fastrand::Rng::with_seed(3);
    for (path, text) in files("tests/cases", ".d3ds") {
        let mut lines: Vec<&str> = text.lines().map(|line| line.split('#').next().unwrap().trim_end()).collect();
        for _ in 0..6 {
            lines.insert(rng.usize(..=lines.len()), lines[rng.usize(..lines.len())]);
        }
        let numbered: Vec<String> =
            lines.iter().enumerate().map(|(number, line)| format!("{line} #{number}")).collect();
        assert_eq!(diagnostics(&lines.join("\n")), diagnostics(&numbered.join("\n")), "{}", path.display());
    }
}
