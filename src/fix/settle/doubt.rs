//! What unreadable text leaves in doubt. The checker carries on with what was probably meant, and a fix that built on
//! that would write the guess into the scenario.

use rustc_hash::FxHashSet;

use crate::d3d12::Choice;
use crate::finding::{Finding, Severity, rules};
use crate::fix::{Survey, language};
use crate::scenario::WorkKind;
use crate::syntax::{Keyword, Lexer, Place, TokenKind};

#[derive(Default)]
pub(super) struct Doubt<'a> {
    has_unreadable_text: bool,
    /// A block, a queue, a fence or a setting could not be read, and any line may depend on those.
    is_everywhere: bool,
    names: FxHashSet<&'a str>,
}

impl<'a> Doubt<'a> {
    pub fn new(survey: &Survey<'a>) -> Self {
        let (scenario, mut doubt) = (survey.scenario, Self::default());
        let mut last_read = None;
        for finding in survey.report.findings.iter().filter(|found| found.is_error() && language::is_unreadable(found))
        {
            doubt.has_unreadable_text = true;
            let meant = finding.meant.as_deref().unwrap_or_default();
            doubt.names.insert(meant.trim_matches('"'));
            if last_read.replace(finding.statement) == Some(finding.statement) {
                continue;
            }
            let parsed = scenario.reparse(finding.statement);
            let keyword = parsed.keyword().or(Keyword::from_name(meant));
            doubt.is_everywhere |= parsed.brace.is_some()
                || parsed.head.kind == TokenKind::CloseBrace
                || keyword.is_some_and(|keyword| !concerns_only_its_resources(keyword));
            // A draw or dispatch with an unknown name keeps its other resources.
            let is_one_binding = |found: &Finding| found.rule == rules::UNKNOWN_NAME || !language::is_unreadable(found);
            if keyword.and_then(WorkKind::of).is_some_and(WorkKind::runs_shaders)
                && survey.findings_on(finding.statement).all(is_one_binding)
            {
                continue;
            }
            let names = Lexer::within(&scenario.text, finding.statement).filter_map(|token| token.name(&scenario.text));
            doubt.names.extend(names.map(|name| name.of(&scenario.text)));
        }
        doubt
    }

    pub fn covers(&self, survey: &Survey<'_>, finding: &Finding) -> bool {
        if !self.has_unreadable_text || language::is_unreadable(finding) {
            return false;
        }
        let scenario = survey.scenario;
        let resource = survey.resource_of(finding);
        self.is_everywhere
            || finding.severity == Severity::Advice
            || resource.is_some_and(|resource| self.names.contains(scenario[resource].name.of(&scenario.text)))
    }
}

fn concerns_only_its_resources(keyword: Keyword) -> bool {
    use Keyword::*;
    let is_in_list = matches!(keyword.place(), Place::CommandList | Place::Anywhere) && !keyword.opens_block();
    let declares = matches!(keyword, Buffer | Texture | Swapchain | Resource);
    is_in_list || declares || matches!(keyword, Present | Map | WriteSubresource | ReadSubresource | Release)
}
