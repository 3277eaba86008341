//! The text that puts a scenario into someone's page. The scenario stays text in every form.

use crate::d3d12::Choice;
use crate::figure::View;
use crate::web::query::encode;
use crate::web::share::link::{Link, Moment};

/// An attribute of the element. Those with no value are switches.
pub type Setting = (&'static str, Option<String>);

/// The attributes that open a figure on a moment.
pub fn settings(moment: &Moment) -> Vec<Setting> {
    let view = moment.view.filter(|view| *view != View::default()).map(|view| ("view", Some(view.name().to_owned())));
    view.into_iter().chain(moment.step.map(|step| ("step", Some(step.to_string())))).collect()
}

/// The script tag and the element. `site` is the address of the folder that holds `barrier-lab.js`.
pub fn element(site: &str, settings: &[Setting], text: &str) -> String {
    let attributes = words(settings, |value| format!("\"{}\"", escape(value)));
    format!(
        "<script src=\"{}barrier-lab.js\" async></script>\n<barrier-lab{attributes}><pre>\n{}\n</pre></barrier-lab>\n",
        escape(&folder(site)),
        escape(text.trim_end())
    )
}

pub fn iframe(site: &str, settings: &[Setting], link: &Link) -> String {
    let fields =
        settings.iter().map(|(name, value)| format!("{name}={}&", encode(value.as_deref().unwrap_or_default())));
    let scenario = link.write(&Moment::default());
    let address = format!("{}embed.html#?{}{}", folder(site), fields.collect::<String>(), &scenario[1..]);
    format!(
        "<iframe src=\"{}\" title=\"Barrier Lab figure\" width=\"100%\" height=\"720\" frameborder=\"0\" \
         loading=\"lazy\" allow=\"clipboard-write\"></iframe>\n",
        escape(&address)
    )
}

pub fn markdown(settings: &[Setting], text: &str) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}d3ds{}\n{}\n{fence}\n", words(settings, str::to_owned), text.trim_end())
}

fn words(settings: &[Setting], quote: impl Fn(&str) -> String) -> String {
    let word = |(name, value): &Setting| match value {
        Some(value) => format!(" {name}={}", quote(value)),
        None => format!(" {name}"),
    };
    settings.iter().map(word).collect()
}

fn folder(site: &str) -> String {
    let site = site.trim();
    if site.is_empty() || site.ends_with('/') { site.to_owned() } else { format!("{site}/") }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fence_is_longer_than_any_in_the_text() {
        let settings = [("step", Some("3".to_owned())), ("editable", None)];
        assert_eq!(markdown(&settings, "buffer a\n"), "```d3ds step=3 editable\nbuffer a\n```\n");
        assert_eq!(markdown(&[], "# ````\n"), "`````d3ds\n# ````\n`````\n");
    }

    #[test]
    fn markup_in_the_text_or_the_address_stays_text() {
        let snippet = element("\"><b>", &[], "# </pre><script>&lt;");
        assert!(snippet.starts_with("<script src=\"&quot;>&lt;b>/barrier-lab.js\""), "{snippet}");
        assert!(snippet.contains("\n# &lt;/pre>&lt;script>&amp;lt;\n"), "{snippet}");
    }
}
