//! Copied code, given to its compiler.

use std::process::Command;

use super::*;

/// One name, several, and bits with no name, the sign bit among them.
fn samples() -> Vec<Composition> {
    let texts =
        [(Flags, "0"), (Flags, "5"), (Flags, "0x200"), (Flags, "0x80000201"), (States, "0xAC3"), (HeapFlags, "0xC1")];
    texts
        .into_iter()
        .chain([(States, "RESERVED_INTERNAL_80000000")])
        .map(|(family, text)| compose(family, Pc, text))
        .collect()
}

/// Of all four enums. On Xbox One the flags have members without a number.
fn definitions(language: Language) -> String {
    let targets = [(States, Pc), (Flags, XboxOne), (HeapFlags, Pc), (Gds, XboxOne)];
    targets.map(|(family, target)| Composition::new(family, target, Locale::English).definition(language)).concat()
}

/// Gives the source to the first of the programs that is installed.
pub(super) fn assert_accepted(programs: &[&str], arguments: &[&str], file: &str, source: &str) {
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
    let source = definitions(Language::C);
    let body =
        checks(Language::C, |code, name, value| format!("{{ constexpr {code} static_assert({name} == {value}); }}\n"));
    let arguments = ["-std=c++17", "-fsyntax-only", "-Wall", "-Werror"];
    assert_accepted(&["c++", "clang++"], &arguments, "composed.cpp", &format!("{source}int main() {{\n{body}}}\n"));
}

#[test]
fn the_rust_compiles_to_the_value() {
    let source = definitions(Language::Rust);
    let body = checks(Language::Rust, |code, name, value| {
        format!("const _: () = {{ {code} assert!({name} == {value}); }};\n")
    });
    assert_accepted(&["rustc"], &["--crate-type=lib", "--emit=metadata"], "composed.rs", &(source + &body));
}

#[test]
fn the_python_runs_to_the_value() {
    let source = definitions(Language::Python);
    // Python's integers have no width, so its flags are unsigned.
    let body =
        checks(Language::Python, |code, name, value| format!("{code}\nassert {name} == {}\n", value.cast_unsigned()));
    assert_accepted(&["python3", "python"], &[], "composed.py", &(source + &body));
}

#[test]
fn each_member_of_a_definition_reads_back_to_its_value() {
    for (&family, &language) in
        Family::ALL.iter().flat_map(|family| Language::ALL.iter().map(move |each| (family, each)))
    {
        for composition in Target::ALL.iter().map(|&target| Composition::new(family, target, Locale::English)) {
            let definition = composition.definition(language);
            for constant in family.constants_on(composition.target()) {
                let names_it = |line: &&str| line.split([' ', '\t', ':', '*']).any(|word| word == constant.full_name());
                let line = definition.lines().find(names_it).unwrap();
                let number = composition.with_text(line.rsplit(' ').next().unwrap());
                assert_eq!(number.number().filter(|_| number.is_readable()), constant.number(), "{line}");
            }
        }
    }
}
