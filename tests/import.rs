//! C++, C# and Rust into scenarios, and faults and fixes back into that code.

mod support;

use barrier_lab::Locale;
use barrier_lab::internals::d3d12::QueueKind;
use barrier_lab::internals::finding::Limits;
use barrier_lab::internals::import::code::{Import, import, review};
use barrier_lab::internals::problem::Problem;
use barrier_lab::internals::syntax::Edit;
use fastrand::Rng;
use support::barriers::transitions;
use support::random::{mutated, pick};
use support::{command, faults, files};

fn spelt_out(code: &str) -> String {
    let words = code.split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let spelt = |word: &str| match word.strip_prefix("S_") {
        Some(state) => format!("D3D12_RESOURCE_STATE_{state}"),
        None if word == "T(" => "CD3DX12_RESOURCE_BARRIER::Transition(".into(),
        None => word.into(),
    };
    words.map(spelt).collect()
}

/// The title, the code and the expected lines of each.
fn shapes() -> Vec<(&'static str, String, &'static str)> {
    let section = |section: &'static str| {
        let (title, rest) = section.split_once('\n').unwrap();
        let (code, expected) = rest.split_once("\n--\n").unwrap();
        (title, spelt_out(code), expected)
    };
    include_str!("cases/import/shapes.txt").split("\n== ").skip(1).map(section).collect()
}

fn outline(imported: &Import) -> Vec<String> {
    let is_plain =
        |line: &&str| ["resource ", "#", "}", "batch", "execute direct"].iter().any(|start| line.starts_with(start));
    let statements =
        imported.scenario.lines().map(|line| line.trim().trim_end_matches(" {")).filter(|line| !is_plain(line));
    let warnings = imported.warnings.iter().map(|warning| format!("! {}", imported.lines.line_of(warning.span.start)));
    statements.map(String::from).chain(warnings).collect()
}

#[test]
fn each_snippet_gives_its_transitions_and_no_fault() {
    for (path, expected) in files("tests/cases/import", ".json") {
        let code =
            ["cpp", "cs", "rs"].iter().find_map(|ending| std::fs::read_to_string(path.with_extension(ending)).ok());
        let imported = import(&code.unwrap(), QueueKind::Direct, Locale::English);
        let found: Vec<[u32; 2]> = transitions(&imported.scenario).iter().map(|transition| transition.1).collect();
        let expected: serde_json::Value = serde_json::from_str(&expected).unwrap();
        assert_eq!(serde_json::json!(found), expected["transitions"], "{path:?}");
        assert_eq!((faults(&imported.scenario), imported.warnings), (vec![], vec![]), "{path:?}");
    }
}

#[test]
fn each_shape_gives_its_statements_however_it_was_saved() {
    let mut failures = Vec::new();
    for (title, code, expected) in shapes() {
        let quoted: String = code.lines().map(|line| format!("> {line}\n")).collect();
        for code in
            [code.clone(), format!("\u{FEFF}{}", code.replace('\n', "\r\n")), code.replace(", ", ",\u{A0}"), quoted]
        {
            let imported = import(&code, QueueKind::Direct, Locale::English);
            if outline(&imported) != expected.lines().collect::<Vec<_>>() || !faults(&imported.scenario).is_empty() {
                let warnings = outline(&imported).into_iter().filter(|line| line.starts_with('!'));
                failures.push(format!(
                    "{title}\n{}{:?} {:?}",
                    imported.scenario,
                    Vec::from_iter(warnings),
                    faults(&imported.scenario)
                ));
                break;
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

fn problems(code: &str) -> (String, Import, Vec<Problem>) {
    let code = spelt_out(code);
    let imported = import(&code, QueueKind::Direct, Locale::English);
    let problems = review(&code, &imported, Limits::BROWSER);
    (code, imported, problems)
}

#[test]
fn faults_are_found_on_the_line_of_the_code() {
    let cases = [
        ("Move(a, S_COMMON, S_RENDER_TARGET);\nDraw();\nMove(a, S_COPY_DEST, S_COMMON);", 3, "stale-before-state"),
        (
            "if (x) {\nMove(a, S_COMMON, S_RENDER_TARGET);\n}\nMove(a, S_DEPTH_WRITE, S_COMMON);",
            4,
            "stale-before-state",
        ),
        ("Move(a, S_COMMON, S_RENDER_TARGET);\nMove(a, S_COMMON, S_RENDER_TARGET);", 2, "stale-before-state"),
        ("\nMove(a, S_COMMON, S_PRESENT);", 2, "same-before-and-after"),
        ("Move(a, S_COMMON, S_RENDER_TARGET);\ncmd->CopyResource(b, a);", 2, "wrong-state"),
        ("Move(back, S_PRESENT, S_RENDER_TARGET);\nchain->Present(1, 0);", 2, "wrong-state"),
        (
            "cmd->ResourceBarrier(1, &T(a, S_GENERIC_READ, S_COMMON));\ncomputeQueue->ExecuteCommandLists(1, &cmd);",
            1,
            "state-not-on-queue",
        ),
        (
            "void Flip(R* r, State x, State y) {\nl->ResourceBarrier(1, &T(r, x, y));\n}\nFlip(a, S_COMMON, S_COPY_DEST | S_COPY_SOURCE);",
            4,
            "invalid-state-combination",
        ),
    ];
    for (code, line, rule) in cases {
        let (_, imported, found) = problems(code);
        let found: Vec<_> = found.iter().map(|it| (imported.lines.line_of(it.span.start), it.rule.slug())).collect();
        assert_eq!(found, [(line, rule)], "{code}\n{}", imported.scenario);
    }
}

#[test]
fn a_message_points_at_the_state_and_names_the_line_of_the_cause() {
    let (code, _, found) = problems("\n\n\n\n\n\nMove(a, S_COMMON, S_RENDER_TARGET);\nMove(a, S_COPY_DEST, S_COMMON);");
    assert_eq!(found[0].span.of(&code), "D3D12_RESOURCE_STATE_COPY_DEST");
    assert!(found[0].message.plain().contains("line 7"), "{}", found[0].message);
}

#[test]
fn a_fix_is_written_in_the_language_and_style_of_the_code() {
    let cases = [
        ("Move(a, S_COMMON, S_DEPTH_WRITE);\nMove(a, S_DEPTH_READ, S_COMMON);", "Move(a, S_DEPTH_WRITE, S_COMMON);"),
        ("Barrier(a, 4, 128);\nBarrier(a, 64, 8);", "Barrier(a, 128, 8);"),
        (
            "c.Barrier(a, State::Rt, State::CopySrc);\nc.Barrier(a, State::Rt, State::Uav);",
            "c.Barrier(a, State::CopySrc, State::Uav);",
        ),
        (
            "l.ResourceBarrierTransition(_a, ResourceStates.Common, ResourceStates.RenderTarget);\n\tl.CopyResource(_b, _a);",
            "\tl.ResourceBarrierTransition(_a, ResourceStates.RenderTarget, ResourceStates.CopySource);",
        ),
        (
            "l->ResourceBarrier(1, &T(back.Get(), S_PRESENT, S_RENDER_TARGET));\nchain->Present(1, 0);",
            "l->ResourceBarrier(1, &T(back.Get(), S_RENDER_TARGET, S_PRESENT));",
        ),
        (
            "auto b = T(a.Get(), S_COMMON, S_RENDER_TARGET);\nl->ResourceBarrier(1, &b);\nl->CopyResource(c, a.Get());",
            "{ const auto barrier = T(a.Get(), S_RENDER_TARGET, S_COPY_SOURCE); l->ResourceBarrier(1, &barrier); }",
        ),
        (
            "let b = make(&a, d3d::S_COMMON, d3d::S_DEPTH_WRITE);\nlet c = make(&a, d3d::S_COPY_DEST, d3d::S_COMMON);",
            "let c = make(&a, d3d::S_DEPTH_WRITE, d3d::S_COMMON);",
        ),
    ];
    for (code, line) in cases {
        let (code, _, found) = problems(code);
        let fixed = Edit::apply(&found[0].fixes.first().unwrap_or_else(|| panic!("{code}")).edits, &code);
        assert!(fixed.lines().any(|fixed| fixed == spelt_out(line)), "{fixed}");
        assert!(problems(&fixed).2.is_empty(), "{fixed}");
    }
}

/// The code after each fix of its first problem.
fn fixed(code: &str) -> Vec<String> {
    let (code, _, found) = problems(code);
    found[0].fixes.iter().map(|fix| Edit::apply(&fix.edits, &code)).collect()
}

#[test]
fn a_fix_is_carried_into_the_code_whole_or_not_at_all() {
    let creation = |flags: &str, alignment: u32, state: &str| {
        format!(
            "auto desc = CD3DX12_RESOURCE_DESC::Tex2D(DXGI_FORMAT_R8_UNORM, 64, 64, 1, 1, 1, 0, {flags}, \
             D3D12_TEXTURE_LAYOUT_UNKNOWN, {alignment});\nCD3DX12_HEAP_PROPERTIES heap(D3D12_HEAP_TYPE_DEFAULT);\n\
             d->CreateCommittedResource(&heap, D3D12_HEAP_FLAG_NONE, &desc, {state}, nullptr, IID_PPV_ARGS(&t));"
        )
    };
    let (none, target) = ("D3D12_RESOURCE_FLAG_NONE", "D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET");
    assert_eq!(fixed(&creation(none, 0, "S_RENDER_TARGET")), [spelt_out(&creation(target, 0, "S_RENDER_TARGET"))]);
    // The flag rules out this alignment, and we do not know where the code has that.
    assert_eq!(fixed(&creation(none, 4096, "S_RENDER_TARGET")), [""; 0]);
}

#[test]
fn each_resource_of_an_inserted_list_gets_its_own_barrier() {
    let bindings = "l->SetComputeRootUnorderedAccessView(0, a->GetGPUVirtualAddress());\n\
                    l->SetComputeRootUnorderedAccessView(1, b->GetGPUVirtualAddress());\n";
    let code = &fixed(&format!("{bindings}l->Dispatch(1, 1, 1);\n{bindings}l->Dispatch(1, 1, 1);"))[0];
    assert!(code.contains("::UAV(a);") && code.contains("::UAV(b);"), "{code}");
}

#[test]
fn no_fix_slips_a_statement_under_an_if_without_braces() {
    let (_, _, found) = problems("if (x)\n    Move(a, S_COPY_DEST, S_COPY_DEST);\nDraw();");
    assert!(found[0].fixes.is_empty());
    let (_, _, found) = problems("Draw(); // first\nMove(a, S_COPY_DEST, S_COPY_DEST);");
    assert_eq!(found[0].fixes[0].edits[0].text, "");
}

#[test]
fn the_command_keeps_the_scenario_apart_from_its_remarks() {
    let code = spelt_out("// upload\nMove(a, S_COMMON, S_COPY_DEST);\ncmd->ResourceBarrier(n, theirs);\n");
    let run = command(&["import"], &code);
    assert_eq!((run.status, faults(&run.stdout)), (0, vec![]));
    assert!(run.stdout.contains("# line 3 was not read") && run.stderr.starts_with("-:3: warning"), "{}", run.stderr);
    let json = &command(&["import", "--format", "json"], &code).json_lines()[0];
    let barrier = json["statements"].as_array().unwrap().last().unwrap();
    assert_eq!(barrier, &serde_json::json!({"text": "barrier a COMMON -> COPY_DEST", "line": 3, "source_line": 2}));
    assert_eq!(json["warnings"][0]["line"], 3);

    let pixel = spelt_out("Move(a, S_PIXEL_SHADER_RESOURCE, S_COMMON);");
    assert_eq!(
        [command(&["import"], &pixel).status, command(&["import", "--queue", "compute"], &pixel).status],
        [0, 1]
    );
    let prose = command(&["import"], "Dear diary, today I drew a triangle.");
    assert!(prose.status == 2 && prose.stderr.contains("neither"), "{}", prose.stderr);
}

#[test]
fn damaged_code_always_gives_a_scenario_that_can_be_read() {
    let shapes = shapes();
    let codes: Vec<&str> = shapes.iter().map(|shape| shape.1.as_str()).collect();
    let mut rng = Rng::with_seed(7);
    for _ in 0..std::env::var("FUZZ_ROUNDS").map_or(1500, |rounds| rounds.parse().unwrap()) {
        let (first, second) = (pick(&mut rng, &codes), pick(&mut rng, &codes));
        let code = mutated(&mut rng, first, second);
        let code = &code[code.floor_char_boundary(rng.usize(..8) / 7 * rng.usize(..code.len()))..];
        let imported = import(code, QueueKind::Direct, Locale::English);
        let checked = barrier_lab::internals::simulate::check(imported.scenario.clone(), Limits::BROWSER);
        assert!(!checked.scenario.is_damaged, "{code}\n{}", imported.scenario);
        for fix in review(code, &imported, Limits::BROWSER).iter().flat_map(|problem| &problem.fixes) {
            assert_ne!(Edit::apply(&fix.edits, code), code);
        }
    }
}

#[test]
fn deep_nesting_and_endless_calls_end_with_a_warning() {
    let barrier = spelt_out("cmd->ResourceBarrier(1, &T(a, S_COMMON, S_COPY_DEST));");
    for opener in [
        "(",
        "{",
        "[",
        "if (x) ",
        "f(",
        "a = ",
        "!",
        "x ? ",
        "[&]() {",
        "void f() {",
        "for (;;) ",
        "class A {",
        ". ",
        "|",
    ] {
        let imported = import(&(opener.repeat(20_000) + &barrier), QueueKind::Direct, Locale::English);
        assert!(imported.scenario.contains("barrier a") || !imported.warnings.is_empty(), "{opener}");
    }
    let doubling: String = (0..60).map(|level| format!("void f{level}() {{ f{0}(); f{0}(); }}\n", level + 1)).collect();
    let loops = "for (int i = 0; i < 30; ++i) ".repeat(8) + &barrier;
    for code in [format!("{doubling}void f60() {{ {barrier} }}"), loops] {
        let imported = import(&code, QueueKind::Direct, Locale::English);
        assert!(!imported.warnings.is_empty() && imported.origins.len() < 200_000);
    }
}
