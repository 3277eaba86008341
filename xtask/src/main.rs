//! The project's chores, as `cargo xtask COMMAND`. It has no dependencies, so that it starts at once on a fresh clone.

mod bench;
mod checks;
mod process;
mod site;
mod tools;

use std::process::ExitCode;

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  serve [--dev] [TRUNK OPTIONS]   build the site, open it and rebuild on change; --dev skips optimisation
  dist                            write the finished site to dist/
  test                            run every check and test
  bench [OPTIONS]                 measure the product beside its peers
  lint                            run only the formatters, linters and type checks
  build [--embed]                 build the site quickly into target/web/; --embed adds barrier-lab.js
  browser [--embed] [NAME...]     build quickly, then run tests/browser/NAME.test.js (all of them by default)
  test-dist [NAME...]             run tests/dist/NAME.test.js against dist/ as it stands";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> process::Result {
    match arguments {
        ["serve", options @ ..] => {
            let (dev, options) = take_flag(options, "--dev");
            site::serve(dev, &options)
        }
        ["dist"] => site::dist(),
        ["test"] => checks::all(),
        ["bench", options @ ..] => bench::run_all(options),
        ["lint"] => checks::lint(),
        ["build"] => site::build_quickly(false),
        ["build", "--embed"] => site::build_quickly(true),
        ["browser", options @ ..] => {
            let (embed, names) = take_flag(options, "--embed");
            site::build_quickly(embed || names.is_empty())?;
            process::run(&mut checks::node_tests("browser", &names, &site::quick_folder())?)
        }
        ["test-dist", names @ ..] => checks::dist_tests(names),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => Err(format!("error: `{}` is not a command.\n\n{USAGE}", arguments.join(" "))),
    }
}

/// Whether `flag` is among the arguments, and the others.
fn take_flag<'a>(arguments: &[&'a str], flag: &str) -> (bool, Vec<&'a str>) {
    (arguments.contains(&flag), arguments.iter().copied().filter(|argument| *argument != flag).collect())
}
