//! `barrier-lab decode`

use serde::Serialize;

use super::{Format, Outcome, Output, Status, choice, locale, words};
use crate::compose::{Composition, Remark, Standing, Verdict};
use crate::d3d12::{Choice, Constant, Family, Surface, Target};
use crate::problem::Diagnostic;

#[derive(clap::Args)]
pub(super) struct Options {
    #[arg(value_name = "ENUM", value_parser = choice::<Family>())]
    family: Family,
    #[arg(required = true, allow_negative_numbers = true)]
    expression: Vec<String>,
    #[arg(long, default_value = "pc", value_parser = choice::<Target>())]
    target: Target,
    #[arg(long, value_parser = choice::<Surface>())]
    on: Option<Surface>,
}

#[derive(Serialize)]
struct Decoded {
    #[serde(rename = "enum")]
    family: &'static str,
    target: &'static str,
    value: Option<u32>,
    names: Vec<String>,
    aliases: Vec<String>,
    valid: bool,
    diagnostics: Vec<Diagnostic>,
    fixes: Vec<Fix>,
}

#[derive(Serialize)]
struct Fix {
    title: String,
    expression: String,
}

pub(super) fn run(options: &Options, output: &mut Output) -> Outcome {
    let composition = Composition::new(options.family, options.target, locale()).with_surface(options.on);
    let composition = composition.with_text(&options.expression.join(" "));
    let verdict = composition.verdict();
    if verdict.standing == Standing::Unreadable {
        let reasons: Vec<String> = verdict.remarks.iter().map(|remark| remark.message.to_string()).collect();
        return Err(std::io::Error::other(reasons.join(" ")));
    }
    match output.format {
        Format::Json => output.json(&decoded(&composition, &verdict))?,
        Format::Text => write_text(&composition, &verdict, output)?,
    }
    Ok(Status::of(verdict.standing == Standing::Invalid))
}

fn full_names(constants: Vec<&Constant>) -> Vec<String> {
    constants.into_iter().map(Constant::full_name).collect()
}

fn decoded(composition: &Composition, verdict: &Verdict) -> Decoded {
    let diagnostic = |remark: &Remark| Diagnostic {
        rule: remark.rule.map(|(rule, ..)| rule.slug()),
        severity: remark.severity.name(),
        message: remark.message.to_string(),
        help: remark.help.as_ref().map(ToString::to_string),
        basis: remark.rule.map(|(_, basis, _)| basis.name()),
        source: remark.rule.and_then(|(.., source)| source.url()),
        source_title: remark.rule.and_then(|(.., source)| source.is_page().then_some(source.title)),
        d3d12_ids: remark.d3d12_ids,
        ..Diagnostic::default()
    };
    let repairs = composition.repairs().into_iter();
    Decoded {
        family: composition.family().type_name(),
        target: composition.target().name(),
        value: composition.number(),
        names: full_names(composition.constants()),
        aliases: full_names(composition.aliases()),
        valid: verdict.standing != Standing::Invalid,
        diagnostics: verdict.remarks.iter().map(diagnostic).collect(),
        fixes: repairs
            .map(|repair| Fix { title: repair.title.to_string(), expression: repair.result.text().into() })
            .collect(),
    }
}

fn write_text(composition: &Composition, verdict: &Verdict, output: &mut Output) -> std::io::Result<()> {
    let number = composition
        .number()
        .map_or(words().text("decode/no-number").into(), |number| format!("{number:#010X} ({number})"));
    let (family, target) = (composition.family().type_name(), composition.target().name());
    writeln!(
        output,
        "{}",
        words().plain("decode/heading", &[("family", &family), ("target", &target), ("number", &number)])
    )?;
    for constant in composition.constants() {
        let number = constant.number().map(|number| format!("{number:#010X}")).unwrap_or_default();
        writeln!(output, "  {number:10}  {}", constant.full_name())?;
    }
    for alias in composition.aliases() {
        writeln!(output, "  {:>10}  {}", words().text("decode/alias"), alias.full_name())?;
    }
    let summary = verdict.summary.as_ref().map(|summary| format!(": {summary}")).unwrap_or_default();
    writeln!(output, "\n{}{summary}", composition.words().name("standing/", verdict.standing))?;
    for remark in &verdict.remarks {
        let rule = remark
            .rule
            .map(|(rule, basis, _)| format!("[{}, {}]", rule.slug(), words().name("basis/", basis)))
            .unwrap_or_default();
        writeln!(output, "  {}{rule}: {}", words().name("severity/", remark.severity), remark.message)?;
    }
    for repair in composition.repairs() {
        writeln!(output, "  {}: {}", words().text("fix"), repair.title)?;
    }
    for section in composition.facts() {
        writeln!(output, "\n{}", section.title)?;
        for fact in section.facts {
            let key = if fact.is_assumed { "decode/assumed-fact" } else { "decode/fact" };
            writeln!(output, "  {:14} {}", fact.label, words().plain(key, &[("words", &fact.words)]))?;
        }
    }
    Ok(())
}
