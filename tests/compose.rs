//! Pasted values, their verdicts and repairs, the code for them, and `barrier-lab decode`.

mod support;

use std::process::Command;

use barrier_lab::assist::compose::{Composition, Field, Language, Resource, Standing};
use barrier_lab::d3d12::Family::{Flags, Gds, HeapFlags, States};
use barrier_lab::d3d12::Target::{Pc, XboxOne};
use barrier_lab::d3d12::{Choice, Family, Surface, Target};
use fastrand::Rng;
use support::random::pick;

fn compose(family: Family, target: Target, text: &str) -> Composition {
    Composition::new(family, target).with_text(text)
}

fn rules(composition: &Composition) -> Vec<&'static str> {
    composition.findings().iter().map(|finding| finding.rule.slug()).collect()
}

fn repairs(composition: &Composition) -> Vec<String> {
    composition.repairs().iter().map(|repair| repair.title.plain()).collect()
}

fn names(composition: &Composition) -> Vec<&'static str> {
    composition.constants().iter().map(|constant| constant.name.as_str()).collect()
}

fn said(composition: &Composition) -> String {
    composition.verdict().remarks.iter().map(|remark| remark.message.plain()).collect()
}

fn described(settings: &[(&str, &str)]) -> Composition {
    Composition::from_parameters(&|key| match key {
        "enum" => Some("flags".into()),
        _ => settings.iter().find(|setting| setting.0 == key).map(|setting| setting.1.into()),
    })
}

/// A few bits of an enum, now and then with one that has no name, on any target and kind of resource.
fn random_composition(rng: &mut Rng) -> Composition {
    let mut composition = Composition::new(pick(rng, Family::ALL), pick(rng, Target::ALL));
    let constants: Vec<_> = composition.family().constants_on(composition.target()).collect();
    let stray = if rng.u8(..6) == 0 { 1 << rng.u32(..32) } else { 0 };
    let value = (0..rng.u8(..5)).fold(stray, |value, _| value | pick(rng, &constants).value);
    if rng.u8(..3) == 0 {
        composition = composition.with_surface(Some(pick(rng, Surface::ALL)));
    }
    if composition.family() == Flags && rng.bool() {
        let fields: Vec<Field> = Field::all().collect();
        let change = |resource: Resource, _| {
            let field = pick(rng, &fields);
            resource.with(field, rng.usize(..field.options().len()))
        };
        composition = composition.with_resource(Some((0..3).fold(Resource::default(), change)));
    }
    composition.with_value(value)
}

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
        (Pc, "1.5", "makes no sense", None),
        (Pc, "COPY_DEST |", "ends too soon", None),
        (Pc, " ", "no value yet", None),
        (Pc, &deep, "makes no sense", None),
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

#[test]
fn a_number_means_what_its_target_and_resource_say() {
    assert_eq!([Pc, XboxOne].map(|target| compose(States, target, "GENERIC_READ").value()), [0xAC3, 0x8C3]);
    assert_eq!(rules(&compose(States, Pc, "0x400080")), ["invalid-state-combination"]);
    let shared = compose(States, XboxOne, "0x400080");
    assert_eq!(shared.verdict().summary.unwrap().plain(), "read-only, stays compressed");
    assert_eq!(names(&shared)[1..], ["PRESERVE_COMPRESSED_COLOR", "PRESERVE_COMPRESSED_DEPTH"]);
    assert_eq!(names(&shared.with_surface(Some(Surface::Depth)))[1..], ["PRESERVE_COMPRESSED_DEPTH"]);
    assert_eq!(names(&compose(States, XboxOne, "0x400020"))[1..], ["PRESERVE_COMPRESSED_DEPTH"]);
    assert_eq!(rules(&shared.with_surface(Some(Surface::Buffer))), ["meaningless-preserve-bit"]);
    let story = shared.bits().iter().find(|bit| bit.index == 22).unwrap().story.plain();
    assert!(["RAYTRACING", "COMPRESSED_COLOR", "COMPRESSED_DEPTH"].iter().all(|name| story.contains(name)), "{story}");
    let depth_on = |surface| compose(States, Pc, "DEPTH_READ").with_surface(Some(surface)).verdict().standing;
    assert_eq!([Surface::Depth, Surface::Buffer].map(depth_on), [Standing::Valid, Standing::Invalid]);
}

#[test]
fn a_gds_value_is_an_operation_and_a_flag() {
    assert_eq!(names(&compose(Gds, Pc, "11")), ["WRITE_COPY_DATA_TO_CB", "COMPUTE"]);
    assert_eq!(compose(Gds, Pc, "READ_AT_EOS | READ_AT_TOP").verdict().standing, Standing::Doubtful);
    let is_valid = |value: &u64| Composition::new(Gds, Pc).with_value(*value).verdict().standing == Standing::Valid;
    assert_eq!((0..32).filter(is_valid).collect::<Vec<_>>(), [0, 1, 2, 3, 4, 8, 9, 10, 11, 12]);
    let operations = &compose(Gds, Pc, "READ_AT_EOS | COMPUTE").groups()[0].offers;
    assert_eq!(operations.iter().map(|offer| offer.clicked.value()).collect::<Vec<_>>(), [8, 9, 10, 11, 12]);
}

#[test]
fn repairs_are_the_smallest_changes() {
    assert_eq!(
        repairs(&compose(States, Pc, "RENDER_TARGET | 0xC0")),
        ["remove RENDER_TARGET", "remove NON_PIXEL_SHADER_RESOURCE and PIXEL_SHADER_RESOURCE"]
    );
    assert!(repairs(&compose(States, Pc, "0x4000C0")).contains(&"read it as an Xbox One value".into()));
    assert!(repairs(&compose(Flags, Pc, "DENY_SHADER_RESOURCE")).contains(&"add ALLOW_DEPTH_STENCIL".into()));
    assert_eq!(
        repairs(&described(&[("value", "ALLOW_DEPTH_STENCIL"), ("dimension", "2D")])),
        ["remove ALLOW_DEPTH_STENCIL", "set format=D32_FLOAT"]
    );
    let across = repairs(&described(&[("value", "ALLOW_CROSS_ADAPTER"), ("dimension", "2D")]));
    assert!(
        across.contains(&"set placement=placed, and set heap_flags=SHARED|SHARED_CROSS_ADAPTER".into()),
        "{across:?}"
    );
}

#[test]
fn every_invalid_value_has_a_repair_and_every_repair_works() {
    let rng = &mut Rng::with_seed(2);
    let extremes = Family::ALL.iter().map(|&family| compose(family, Pc, "-1"));
    for composition in extremes.chain((0..200).map(|_| random_composition(rng))) {
        let repairs = composition.repairs();
        assert!(composition.verdict().standing != Standing::Invalid || !repairs.is_empty(), "{composition:?}");
        for repair in repairs {
            let reread = repair.result.with_text(repair.result.text());
            assert!(reread.verdict().standing < composition.verdict().standing, "{}: {composition:?}", repair.title);
        }
    }
}

#[test]
fn a_chip_warns_exactly_when_its_click_would_spoil_a_valid_value() {
    let rng = &mut Rng::with_seed(3);
    let valid = (0..200).map(|_| random_composition(rng)).filter(|each| each.verdict().standing == Standing::Valid);
    for offer in valid.flat_map(|composition| composition.groups()).flat_map(|group| group.offers) {
        let clicked = offer.clicked.with_text(offer.clicked.text());
        assert_eq!(offer.caution.is_some(), clicked.verdict().standing != Standing::Valid, "{offer:?}");
    }
}

#[test]
fn facts_follow_the_rules() {
    let facts = |text| -> Vec<String> {
        let facts = compose(States, Pc, text).facts().into_iter().flat_map(|section| section.facts);
        facts.map(|fact| format!("{}: {}", fact.label, fact.words.plain())).collect()
    };
    for (text, fact) in [
        ("GENERIC_READ", "Queues: a barrier can name it on direct queues"),
        ("UNORDERED_ACCESS", "Queues: a barrier can name it on direct and compute queues"),
        ("UNORDERED_ACCESS", "Resource flags: needs ALLOW_UNORDERED_ACCESS"),
        ("DEPTH_READ", "From COMMON: never promoted"),
        ("0xC0", "Sync: NON_PIXEL_SHADING | PIXEL_SHADING"),
        ("INDEX_BUFFER", "Layout: none: buffers have no layout"),
    ] {
        assert!(facts(text).contains(&fact.into()), "{:?}", facts(text));
    }
    assert!(facts("RENDER_TARGET | COPY_SOURCE").is_empty());
}

fn errors_in(composition: &Composition) -> Vec<String> {
    let diagnostics = support::diagnostics(&composition.scenario()).into_iter();
    diagnostics.filter(|diagnostic| diagnostic.severity == "error").map(|diagnostic| diagnostic.message).collect()
}

#[test]
fn every_constant_has_a_scenario_that_agrees_with_its_verdict() {
    for (&family, &target) in
        Family::ALL.iter().flat_map(|family| Target::ALL.iter().map(move |target| (family, target)))
    {
        for constant in family.constants_on(target) {
            let composition = compose(family, target, &constant.name);
            let (errors, is_invalid) = (errors_in(&composition), composition.verdict().standing == Standing::Invalid);
            assert_eq!(!errors.is_empty(), is_invalid, "{}{errors:?}", composition.scenario());
            assert_eq!(composition.facts().is_empty(), is_invalid, "{}", constant.name);
        }
    }
}

#[test]
fn the_simulator_agrees_with_the_verdict() {
    let rng = &mut Rng::with_seed(4);
    for composition in (0..1500).map(|_| random_composition(rng)) {
        let (errors, is_invalid) = (errors_in(&composition), composition.verdict().standing == Standing::Invalid);
        // Compressed data can be a valid state and still be of no use to the command that follows.
        let is_about_tiles = !errors.is_empty() && errors.iter().all(|error| error.contains("still holds"));
        assert!(
            is_about_tiles || errors.is_empty() != is_invalid,
            "{}{errors:?} {}",
            composition.scenario(),
            said(&composition)
        );
    }
}

#[test]
fn links_and_code_read_back_to_the_same_value() {
    let rng = &mut Rng::with_seed(5);
    for composition in (0..200).map(|_| random_composition(rng)) {
        let parameters = composition.parameters();
        let get =
            |key: &str| parameters.iter().find(|parameter| parameter.0 == key).map(|parameter| parameter.1.into());
        assert_eq!(Composition::from_parameters(&get), composition.with_text(composition.text()));
        for &language in Language::ALL {
            let reread = composition.with_text(&composition.code(language));
            assert!(reread.is_readable(), "{}: {}", composition.code(language), said(&reread));
            assert_eq!(reread.value(), composition.value(), "{}", composition.code(language));
        }
    }
}

/// One name, several, and bits with no name, the sign bit among them.
fn samples() -> Vec<Composition> {
    let texts =
        [(Flags, "0"), (Flags, "5"), (Flags, "0x200"), (Flags, "0x80000201"), (States, "0xAC3"), (HeapFlags, "0xC1")];
    texts.into_iter().map(|(family, text)| compose(family, Pc, text)).collect()
}

/// The definitions of the three PC enums: `frame` round one `line` a member.
fn definitions(frame: impl Fn(&str, String) -> String, line: impl Fn(String, i32) -> String) -> String {
    let define = |family: Family| {
        let members = family.constants_on(Pc).map(|constant| line(constant.full_name(), constant.value as i32));
        frame(family.type_name(), members.collect())
    };
    [States, Flags, HeapFlags].map(define).concat()
}

/// Gives the source to the first of the programs that is installed.
fn assert_accepted(programs: &[&str], arguments: &[&str], file: &str, source: &str) {
    let folder = env!("CARGO_TARGET_TMPDIR");
    std::fs::write(std::path::Path::new(folder).join(file), source).unwrap();
    let is_installed =
        |program: &&&str| Command::new(program).arg("--version").output().is_ok_and(|run| run.status.success());
    let Some(program) = programs.iter().find(is_installed) else {
        assert!(std::env::var_os("CI").is_none(), "CI must have one of {programs:?}");
        return eprintln!("{file} was not checked: none of {programs:?} is installed");
    };
    let run = Command::new(program).args(arguments).arg(file).current_dir(folder).output().unwrap();
    assert!(run.status.success(), "{source}\n{}", String::from_utf8_lossy(&run.stderr));
}

fn checks(language: Language, check: impl Fn(&str, &str, i32) -> String) -> String {
    let variable = |composition: &Composition| if composition.family() == States { "state" } else { "flags" };
    samples().iter().map(|each| check(&each.code(language), variable(each), each.value() as i32)).collect()
}

#[test]
fn the_cpp_compiles_to_the_value() {
    let source = definitions(
        |name, members| format!("typedef enum {name} : int {{\n{members}}} {name};\n"),
        |name, value| format!("  {name} = {value},\n"),
    );
    let body =
        checks(Language::C, |code, name, value| format!("{{ constexpr {code} static_assert({name} == {value}); }}\n"));
    let arguments = ["-std=c++17", "-fsyntax-only", "-Wall", "-Werror"];
    assert_accepted(&["c++", "clang++"], &arguments, "composed.cpp", &format!("{source}int main() {{\n{body}}}\n"));
}

#[test]
fn the_rust_compiles_to_the_value() {
    let source = definitions(|_, members| members, |name, value| format!("pub const {name}: i32 = {value};\n"));
    let body = checks(Language::Rust, |code, name, value| {
        format!("const _: () = {{ {code} assert!({name} == {value}); }};\n")
    });
    assert_accepted(&["rustc"], &["--crate-type=lib", "--emit=metadata"], "composed.rs", &(source + &body));
}

#[test]
fn the_python_runs_to_the_value() {
    // Python's integers have no width, so its flags are unsigned.
    let source = definitions(
        |name, members| format!("class {name}(enum.IntFlag):\n{members}"),
        |name, value| format!("    {name} = {}\n", value.cast_unsigned()),
    );
    let body =
        checks(Language::Python, |code, name, value| format!("{code}\nassert {name} == {}\n", value.cast_unsigned()));
    assert_accepted(&["python3", "python"], &[], "composed.py", &format!("import enum\n{source}{body}"));
}

#[test]
fn decode_gives_value_names_and_verdict() {
    let decode = |arguments: &[&str]| support::command(&[&["decode", "--format", "json"], arguments].concat(), "");
    let run = decode(&["states", "0x400080", "--target", "xbox-one", "--on", "depth"]);
    let names = ["D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE", "D3D12XBOX_RESOURCE_STATE_PRESERVE_COMPRESSED_DEPTH"];
    assert_eq!((run.status, &run.json_lines()[0]["value"]), (0, &0x40_0080.into()));
    assert_eq!(run.json_lines()[0]["names"], serde_json::json!(names));
    let unnumbered = &decode(&["flags", "ALLOW_RENDER_TARGET|ALLOW_DCC", "--target", "xbox-one"]).json_lines()[0];
    assert!(unnumbered["value"].is_null() && unnumbered["names"][1] == "D3D12XBOX_RESOURCE_FLAG_ALLOW_DCC");
    for (arguments, status) in [
        (&["heap-flags", "0x44"][..], 0),
        (&["heap-flags", "ALLOW_DISPLAY"], 0),
        (&["heap-flags", "SHARED_CROSS_ADAPTER"], 1),
        (&["flags", "ALLOW_CROSS_ADAPTER"], 0),
        (&["flags", "3"], 1),
        (&["flags", "32", "--on", "buffer"], 1),
        (&["states", "-2147483648"], 1),
        (&["gds", "9"], 0),
        (&["gds", "5"], 1),
        (&["states", "nonsense"], 2),
    ] {
        assert_eq!(decode(arguments).status, status, "{arguments:?}");
    }
    let text = support::command(&["decode", "states", "RENDER_TARGET", "|", "COPY_SOURCE"], "").stdout;
    assert!(text.contains("0x00000804 (2052)") && text.contains("fix: remove `RENDER_TARGET`"), "{text}");
    assert!(support::command(&["decode", "states", "COPY_DST"], "").stderr.contains("Did you mean `COPY_DEST`?"));
}
