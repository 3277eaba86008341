//! Pasted values, their verdicts and repairs, the code for them, and `barrier-lab decode`.

#[path = "compose/agreement.rs"]
mod agreement;
#[path = "compose/barrier.rs"]
mod barrier;
#[path = "compose/code.rs"]
mod code;
#[path = "compose/enhanced.rs"]
mod enhanced;
#[path = "compose/reading.rs"]
mod reading;
mod support;

use barrier_lab::Locale;
use barrier_lab::internals::compose::{Composition, Field, Language, Resource, Standing};
use barrier_lab::internals::d3d12::Family::{Flags, Gds, HeapFlags, States};
use barrier_lab::internals::d3d12::Target::{Pc, XboxOne};
use barrier_lab::internals::d3d12::{Choice, Family, Surface, Target};
use fastrand::Rng;
use support::random::pick;

fn compose(family: Family, target: Target, text: &str) -> Composition {
    Composition::new(family, target, Locale::English).with_text(text)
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
    Composition::from_parameters(
        &|key| match key {
            "enum" => Some("flags".into()),
            _ => settings.iter().find(|setting| setting.0 == key).map(|setting| setting.1.into()),
        },
        Locale::English,
    )
}

/// A few bits of an enum, now and then with one that has no name, on any target and kind of resource.
fn random_composition(rng: &mut Rng) -> Composition {
    let mut composition = Composition::new(pick(rng, Family::ALL), pick(rng, Target::ALL), Locale::English);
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
    let is_valid = |value: &u64| {
        Composition::new(Gds, Pc, Locale::English).with_value(*value).verdict().standing == Standing::Valid
    };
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
        ["set format=D32_FLOAT", "remove ALLOW_DEPTH_STENCIL"]
    );
    assert_eq!(
        repairs(&compose(States, XboxOne, "DEPTH_READ | PRESERVE_COMPRESSED_COLOR"))[0],
        "replace PRESERVE_COMPRESSED_COLOR with PRESERVE_COMPRESSED_DEPTH"
    );
    assert!(repairs(&compose(States, Pc, "GENERIC_READ | COPY_DEST")).contains(&"keep only COPY_DEST".into()));
    let across = repairs(&described(&[("value", "ALLOW_CROSS_ADAPTER"), ("dimension", "2D")]));
    assert!(across.contains(&"set placement=placed; set heap_flags=SHARED|SHARED_CROSS_ADAPTER".into()), "{across:?}");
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
fn beside_a_fault_only_the_chips_that_add_to_it_warn() {
    let warns = |composition: Composition, name: &str| {
        let mut offers = composition.groups().into_iter().flat_map(|group| group.offers);
        offers.find(|offer| offer.constant.name == name).unwrap().caution.is_some()
    };
    assert!(warns(compose(States, Pc, "RENDER_TARGET | COPY_SOURCE"), "COPY_DEST"));
    assert!(!warns(compose(States, Pc, "RENDER_TARGET | COPY_SOURCE"), "COMMON"));
    assert!(!warns(compose(Flags, Pc, "ALLOW_DEPTH_STENCIL | ALLOW_SIMULTANEOUS_ACCESS"), "DENY_SHADER_RESOURCE"));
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
        ("UNORDERED_ACCESS", "Flags needed: ALLOW_UNORDERED_ACCESS"),
        ("DEPTH_READ", "From COMMON: never promoted"),
        ("0xC0", "Sync: PIXEL_SHADING | NON_PIXEL_SHADING"),
        ("INDEX_BUFFER", "Layout: none: buffers have no layout"),
    ] {
        assert!(facts(text).contains(&fact.into()), "{:?}", facts(text));
    }
    assert!(facts("RENDER_TARGET | COPY_SOURCE").is_empty());
}

#[test]
fn a_state_must_be_of_some_use_on_its_kind_of_resource() {
    let on = |surface, text| rules(&compose(States, Pc, text).with_surface(Some(surface)));
    assert_eq!(on(Surface::Depth, "VERTEX_AND_CONSTANT_BUFFER"), ["buffer-needed"]);
    assert_eq!(on(Surface::Color, "INDEX_BUFFER | INDIRECT_ARGUMENT"), ["buffer-needed"]);
    assert_eq!(on(Surface::Buffer, "SHADING_RATE_SOURCE"), ["shading-rate-image"]);
    assert_eq!(
        repairs(&compose(States, Pc, "INDEX_BUFFER").with_surface(Some(Surface::Depth))),
        ["use it on a buffer", "remove INDEX_BUFFER"]
    );
    assert!(on(Surface::Color, "SHADING_RATE_SOURCE").is_empty() && on(Surface::Depth, "GENERIC_READ").is_empty());
}

#[test]
fn a_flag_for_buffers_is_judged_on_a_buffer() {
    let verdict = compose(Flags, XboxOne, "D3D12XBOX_RESOURCE_FLAG_PREFER_INDIRECT_BUFFER").verdict();
    assert_eq!((verdict.standing, verdict.summary.unwrap().plain().as_str()), (Standing::Valid, "on a buffer"));
}

#[test]
fn a_preserve_value_says_what_its_readers_need() {
    let on = |surface, text| said(&compose(States, XboxOne, text).with_surface(Some(surface)));
    let both = on(Surface::Color, "0x1400080");
    assert!(both.contains("FORCE_TEXTURE_COMPATIBILITY") && both.contains("decodes the CMask"), "{both}");
    assert!(on(Surface::Color, "COPY_SOURCE | PRESERVE_INDIRECT_COLOR_CLEAR").starts_with("No command in COPY_SOURCE"));
    assert!(on(Surface::Depth, "0x4000A0").starts_with("It is safe only if the target is texture compatible"));
    assert_eq!(on(Surface::Depth, "DEPTH_READ | PRESERVE_COMPRESSED_DEPTH"), "");
    let idle = compose(States, XboxOne, "PIXEL_SHADER_RESOURCE | PRESERVE_EXPANDED_COLOR");
    assert_eq!(rules(&idle), ["needless-preserve-bit"]);
    assert_eq!(idle.verdict().summary.unwrap().plain(), "read-only");
}

#[test]
fn the_target_and_the_flags_outlast_a_visit_elsewhere() {
    for &target in Target::ALL {
        let gds = Composition::sample(States, target, Locale::English).switched(Gds, None);
        assert_eq!(gds.switched(Flags, None).target(), target);
        assert_eq!(
            gds.switched(Flags, Some(&Composition::sample(Flags, target.other(), Locale::English))).target(),
            target
        );
    }
    let console = compose(Flags, XboxOne, "ALLOW_RENDER_TARGET | ALLOW_DCC");
    assert_eq!(console.with_target(Pc).with_target(XboxOne), console);
    assert!(said(&console.with_target(Pc)).contains("ALLOW_DCC exists only on Xbox One"));
    assert_eq!(repairs(&console.with_target(Pc)), ["read it as an Xbox One value", "remove ALLOW_DCC"]);
}

#[test]
fn a_verdict_names_the_capabilities_that_it_rests_on() {
    for (composition, setting) in [
        (compose(Flags, XboxOne, "ALLOW_RENDER_TARGET | ALLOW_DCC"), "console=one-x"),
        (described(&[("value", "0x5"), ("samples", "4")]), "WriteableMSAATexturesSupported=true"),
        (compose(Flags, Pc, "USE_TIGHT_ALIGNMENT"), "TightAlignmentSupportTier=1"),
        (compose(HeapFlags, Pc, "NONE"), "ResourceHeapTier=2"),
    ] {
        assert!(said(&composition).contains(&format!("a device with {setting}.")), "{}", said(&composition));
    }
    assert_eq!(said(&Composition::sample(Flags, Pc, Locale::English)), "");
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
