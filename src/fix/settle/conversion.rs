//! Converting a whole scenario: its missing barriers first, then the conversion, then what that leaves.

use super::{Goal, Settler};
use crate::d3d12::Target;
use crate::finding::{Finding, Rule, rules};
use crate::fix::Rewrite;
use crate::fix::convert::{Scope, convert};
use crate::simulate::{Analysis, check};
use crate::syntax::{Edit, Keyword, Parser};

impl Settler {
    /// `Err` has the key of the words that say why it cannot be done.
    pub(super) fn convert(&mut self, goals: &[Goal]) -> Result<(), &'static str> {
        if self.result.checked.scenario.target != Target::Pc {
            return Err("convert/xbox");
        }
        // A fault that is shown on purpose is a legacy one, and the converted frame has no place for it.
        let is_fixable = |finding: &Finding| finding.is_expected && Goal::InsertBarriers.wants(finding);
        let findings = self.result.checked.report.findings.iter();
        let shown: Vec<Rule> = findings.filter(|found| is_fixable(found)).map(|found| found.rule).collect();
        self.remove_excuses(&|keyword, rule, _| keyword == Keyword::ExpectFault && shown.contains(&rule));
        let repairs: Vec<Goal> = goals.iter().copied().filter(|&goal| goal != Goal::RemoveWaste).collect();
        self.pursue(&repairs);

        let scenario = &self.result.checked.scenario;
        if scenario.is_damaged {
            return Err("convert/unreadable");
        }
        self.apply(convert(scenario, &Scope::whole(scenario), self.limits).ok_or("convert/too-large")?);
        let is_idle = |found: &&Finding| [rules::EXPECTED_FAULT_MISSING, rules::NEEDLESS_ALLOW].contains(&found.rule);
        let idle: Vec<u32> =
            self.result.checked.report.diagnostics().filter(is_idle).map(|it| it.statement.start).collect();
        self.remove_excuses(&|_, _, start| idle.binary_search(&start).is_ok());
        self.pursue(goals);
        Ok(())
    }

    /// The `allow` and `expect_fault` lines with a rule that is unwanted, given also the offset of the line.
    fn remove_excuses(&mut self, is_unwanted: &dyn Fn(Keyword, Rule, u32) -> bool) {
        let scenario = &self.result.checked.scenario;
        let (mut parser, mut rewrite) = (Parser::new(&scenario.text), Rewrite::new(scenario));
        while let Some(statement) = parser.next_statement() {
            if let Some(keyword @ (Keyword::Allow | Keyword::ExpectFault)) = statement.keyword() {
                let slugs = statement.operands().flat_map(|term| statement.value(term).items());
                if slugs
                    .filter_map(|slug| Rule::from_slug(slug.as_str()))
                    .any(|rule| is_unwanted(keyword, rule, statement.span.start))
                {
                    rewrite.delete_alone(statement.span);
                }
            }
        }
        self.apply(rewrite.finish());
    }

    pub(super) fn apply(&mut self, edits: Vec<Edit>) {
        if !edits.is_empty() {
            let Analysis { scenario, .. } = &self.result.checked;
            self.result.edits = Edit::compose(&self.result.edits, &scenario.text, &edits);
            self.result.checked = check(Edit::apply(&edits, &scenario.text), self.limits);
        }
    }
}
