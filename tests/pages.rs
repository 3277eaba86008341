//! `check` on documentation pages.

mod support;

use barrier_lab::internals::syntax::Lines;
use serde_json::{Value, json};
use support::{command, saved};

const STALE: &str = "texture t state=COPY_DEST\nexecute direct {\n  barrier t COPY_SOURCE -> COMMON\n}";

/// The line that holds `FIGURE` becomes the lines of the scenario, each with what stands before that word.
fn page(form: &str, scenario: &str) -> String {
    let line = |line: &str| match line.strip_suffix("FIGURE") {
        Some(margin) => scenario.lines().map(|line| format!("{margin}{line}\n")).collect(),
        None => format!("{line}\n"),
    };
    format!("Title\n\n{}\nThe end.\n", form.lines().map(line).collect::<String>())
}

fn report(name: &str, page: &str) -> Value {
    command(&["check", "--format", "json", &saved(name, page)], "").json_lines().remove(0)
}

fn place_of(page: &str, word: &str) -> (u32, u32) {
    let position = Lines::new(page).position(page, page.find(word).unwrap() as u32);
    (position.line, position.column)
}

const FORMS: &[(&str, &str)] = &[
    ("md", "```d3ds step=2 editable\nFIGURE\n```"),
    ("MD", "~~~~ D3DS\nFIGURE\n~~~~~"),
    ("md", "```d3ds{step=2}\nFIGURE\n```"),
    ("md", "``` { #one .d3ds }\nFIGURE\n```"),
    ("md", "> > ```d3ds,editable\n> > FIGURE\n> > ```"),
    ("md", "1. Step\n   - ```d3ds\n     FIGURE\n     ```"),
    ("md", "- > ```d3ds\n  > FIGURE\n  > ```"),
    ("md", "??? tip \"More\"\n\n\t=== \"Xbox\"\n\n\t\t```d3ds\n\t\tFIGURE\n\t\t```"),
    ("mdx", "<Tabs>\n  <TabItem>\n    ```d3ds\n    FIGURE\n    ```\n  </TabItem>\n</Tabs>"),
    ("mdx", ":::note[Look]\n```d3ds\nFIGURE\n```\n:::"),
    ("mdx", "<barrier-lab>{`\nFIGURE\n`}</barrier-lab>"),
    ("md", "::::{tab-set}\n:::{d3ds}\n:step: 1\n:editable:\nFIGURE\n:::\n::::"),
    ("md", "`````{tip}\n````{note}\n```{d3ds}\n---\nstep: 1\n---\nFIGURE\n```\n````\n`````"),
    ("md", "```{note}\nText\n```\n```{code-block} d3ds\nFIGURE\n```"),
    ("md", "```{eval-rst}\n.. d3ds::\n\n   FIGURE\n```"),
    ("md", "If a <b, write `<barrier-lab>`.\n\n> <barrier-lab step=\"1\"><pre>\n> FIGURE\n> </pre></barrier-lab>"),
    ("md", "````markdown\n```d3ds\nnonsense\n```\n````\n<!--\n```d3ds\nnonsense\n```\n-->\n```d3ds\nFIGURE\n```"),
    ("html", "<BARRIER-LAB title='a > b'>\n  FIGURE\n</BARRIER-LAB>"),
    ("html", "<barrier-lab>Needs script. <script type=\"text/d3ds\">\n# <b> &amp;\nFIGURE\n</script></barrier-lab>"),
    (
        "htm",
        "<!-- <barrier-lab>x</barrier-lab> --><script>'<barrier-lab>'</script><pre><code class=\"language-d3ds\">\nFIGURE\n</code></pre>",
    ),
    ("html", "<div class=\"highlight-d3ds\"><div><button>Copy</button><pre><span></span>\nFIGURE\n</pre></div></div>"),
    ("rst", ".. note::\n\n   .. d3ds::\n      :step: 1\n      :editable:\n\n      FIGURE\n\n   Text."),
    (
        "rst",
        "So::\n\n   .. d3ds::\n\n      nonsense\n\n..\n   .. d3ds::\n\n      nonsense\n\n- .. code-block:: d3ds\n\n     FIGURE",
    ),
    ("rst", ".. highlight:: d3ds\n\nLook::\n\n   FIGURE"),
    ("rst", ".. raw:: html\n\n   <barrier-lab>\n   FIGURE\n   </barrier-lab>"),
];

#[test]
fn every_form_of_figure_is_checked_in_the_pages_own_lines_and_columns() {
    for (extension, form) in FORMS {
        for (mark, ending) in [("", "\n"), ("\u{FEFF}", "\r\n"), ("", "\r")] {
            let page = [mark, &page(form, STALE).replace('\n', ending)].concat();
            let report = report(&format!("form.{extension}"), &page);
            let ((line, column), (declared, _)) = (place_of(&page, "COPY_SOURCE"), place_of(&page, "texture t"));
            let all = report["diagnostics"].as_array().unwrap();
            let places: Vec<_> =
                all.iter().map(|found| json!([found["line"], found["column"], found["related"]])).collect();
            assert_eq!(places, [json!([line, column, [declared]])], "{page}");
            assert_eq!((&report["figures"], &report["skipped"]), (&json!(1), &json!([])), "{page}");
            assert!(all[0]["message"].as_str().unwrap().contains(&format!("line {declared}")), "{page}");
            let range = json!({ "line": line, "column": column, "end_line": line, "end_column": column + 11 });
            assert_eq!(all[0]["fixes"][0]["edits"], json!([{ "range": range, "text": "COPY_DEST" }]), "{page}");
        }
    }
}

#[test]
fn entities_and_tags_move_no_column() {
    let page = "<barrier-lab><pre>texture &quot;a&lt;b&#34; state=COPY_DEST<br>execute direct &#x7B;\n\
                <b>barrier</b> \"a&#60;b\" COPY_DEST -&gt; <i>NONSENSE</i>\n}</pre></barrier-lab>";
    let found = &report("entities.html", page)["diagnostics"][0];
    let (line, column) = place_of(page, "NONSENSE");
    let place = json!([found["rule"], found["line"], found["column"], found["end_column"]]);
    assert_eq!(place, json!(["unknown-constant", line, column, column + 8]));
    let text = command(&["check", &saved("entities.html", page)], "").stdout;
    assert!(text.contains(&format!("entities.html:{line}:{column}")) && text.contains("1 error in 1 figure"), "{text}");
}

#[test]
fn a_fix_keeps_the_margin_of_its_block() {
    let page = page("> ```d3ds\n> FIGURE\n> ```", "texture t state=COPY_DEST\nexecute direct {\n  draw ps=t\n}");
    let edit = &report("margin.md", &page)["diagnostics"][0]["fixes"][0]["edits"][0];
    assert_eq!(edit["text"], "barrier t COPY_DEST -> PIXEL_SHADER_RESOURCE\n>   ");
}

#[test]
fn a_figure_in_another_file_is_followed() {
    saved("named.d3ds", STALE);
    for (extension, form) in [
        ("html", "<barrier-lab src=\"named.d3ds?v=2\"></barrier-lab>"),
        ("mdx", "<barrier-lab src=\"./named.d3ds\" />"),
        ("md", "```d3ds\n{{#include named.d3ds}}\n```"),
        ("rst", ".. literalinclude:: named.d3ds\n   :language: d3ds"),
    ] {
        let run = command(&["check", &saved(&format!("naming.{extension}"), form)], "");
        assert!(run.status == 1 && run.stdout.contains("named.d3ds:3:13"), "{form}\n{}", run.stdout);
    }
}

#[test]
fn a_check_that_skipped_something_says_so() {
    let ending = |name, page: &[u8]| {
        let file = saved(name, page);
        command(&["check", &file], "").stdout.lines().last().unwrap().strip_prefix(&file).unwrap().to_owned()
    };
    let clean = "```d3ds\nbuffer b\n```\n";
    assert_eq!(ending("skips.md", clean.repeat(2).as_bytes()), ": no errors in 2 figures");
    assert_eq!(ending("skips.md", b"# Caf\xE9\n"), ": no figure was found, so nothing was checked");
    for skipped in [
        &b"```d3ds VIEW='compose'\n0x80\n```"[..],
        b"```{d3ds}\n:view: compose\n0x80\n```",
        b"<barrier-lab view=compose value=0x80></barrier-lab>",
        b"<barrier-lab src=\"https://example.com/a.d3ds\"></barrier-lab>",
        b"<barrier-lab src=\"absent.d3ds\"></barrier-lab>",
        b"<barrier-lab></barrier-lab>",
        b"<barrier-lab><pre>buffer b",
        b"<iframe src=\"lab/embed.html#?z=abc\"></iframe>",
        b"```d3ds\n{{#include a.d3ds:2:4}}\n```",
        b"```d3ds\nbuffer \"caf\xE9\"\n```",
        b"```cpp\nint x;\n\n```d3ds\nbuffer b\n```",
    ] {
        let page = [clean.as_bytes(), skipped].concat();
        assert_eq!(
            ending("skips.md", &page),
            ": no errors in 1 figure; 1 figure was not checked",
            "{}",
            skipped.escape_ascii()
        );
    }
    assert_eq!(ending("empty.d3ds", b"\r\n"), ": the file is empty, so nothing was checked");
    let unclosed = "<div class=language-d3ds>".repeat(5000);
    assert_eq!(
        ending("unclosed.html", unclosed.as_bytes()),
        ": 5000 figures were not checked, and there are no others"
    );
    let queues: String = (0..20).map(|index| format!("queue q{index} copy\n")).collect();
    assert!(ending("stopped.d3ds", queues.as_bytes()).ends_with("a limit stopped the check before the end"));
}

#[test]
fn no_page_makes_it_crash() {
    let rng = &mut fastrand::Rng::with_seed(5);
    let pages = (0..600).map(|index| {
        let [(extension, form), (_, other)] = [0; 2].map(|_| support::random::pick(rng, FORMS));
        let mutated = support::random::mutated(rng, &page(form, STALE), &page(other, STALE));
        saved(&format!("mutated{index}.{extension}"), mutated)
    });
    let pages: Vec<String> = pages.collect();
    for format in ["text", "json"] {
        let arguments: Vec<&str> =
            ["check", "--format", format].into_iter().chain(pages.iter().map(String::as_str)).collect();
        let run = command(&arguments, "");
        assert_eq!((run.status, run.stderr.as_str()), (1, ""));
    }
}
