//! The choices of target and device, each with the edit that selects it.

use super::BUILDER;
use crate::d3d12::{Console, Feature, Level, Target};
use crate::finding::{Limits, Severity};
use crate::fix::Rewrite;
use crate::scenario::Scenario;
use crate::simulate::check;
use crate::syntax::Edit;
use crate::wording::Wording;

/// One version from before each change that the rules know of, and the versions that made those changes.
const SDK_VERSIONS: [u32; 4] = [619, 608, 606, 602];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    pub label: String,
    pub is_chosen: bool,
    pub edits: Vec<Edit>,
}

impl Setting {
    pub fn targets(scenario: &Scenario) -> Vec<Self> {
        let choices = [
            ("target/pc", Target::Pc, Console::One),
            ("target/one", Target::XboxOne, Console::One),
            ("target/one-x", Target::XboxOne, Console::OneX),
        ];
        let setting = |(label, target, console): (&'static str, Target, Console)| {
            let (mut rewrite, is_xbox) = (Rewrite::new(scenario), target == Target::XboxOne);
            let other_console = is_xbox && console != scenario.console;
            if target != scenario.target {
                rewrite.set_target(target);
            }
            if other_console {
                rewrite.set_console(console);
            }
            let is_chosen = target == scenario.target && !other_console;
            Self { label: BUILDER.of(scenario.locale).text(label).into(), is_chosen, edits: rewrite.finish() }
        };
        choices.map(setting).into()
    }

    pub fn heap_tiers(scenario: &Scenario) -> Vec<Self> {
        Self::levels(scenario, Feature::ResourceHeapTier, "device/heap-tier", &[2, 1])
    }

    pub fn sdk_versions(scenario: &Scenario) -> Vec<Self> {
        Self::levels(scenario, Feature::SdkVersion, "device/sdk", &SDK_VERSIONS)
    }

    fn levels(scenario: &Scenario, feature: Feature, label: &str, usual: &[u32]) -> Vec<Self> {
        let (current, mut levels) =
            (scenario.device.level(feature), usual.iter().map(|&level| Level(level, 0)).collect::<Vec<_>>());
        if !levels.contains(&current) {
            levels.insert(levels.partition_point(|&level| level > current), current);
        }
        let setting = |level: Level| {
            let mut rewrite = Rewrite::new(scenario);
            if level != current {
                rewrite.set_feature(feature, level);
            }
            let label = BUILDER.of(scenario.locale).sentence(label, &[("level", level.to_string().into())]).plain();
            Self { label, is_chosen: level == current, edits: rewrite.finish() }
        };
        levels.into_iter().map(setting).collect()
    }

    /// "2 errors, 1 warning": what the scenario would give with this setting.
    pub fn outcome(&self, scenario: &Scenario, limits: Limits) -> String {
        let report = check(Edit::apply(&self.edits, &scenario.text), limits).report;
        Wording::new(scenario).summary([
            report.count(Severity::Error) as u64,
            report.count(Severity::Warning) as u64,
            0,
        ])
    }
}
