//! The `barrier-lab` command. Each subcommand is a file with its `Options` and a `run`.

mod check;
mod decode;
mod exercise;
mod explain;
mod export;
mod fix;
mod import;
mod input;
mod page;
mod place;
mod render;
mod snippets;
mod trace;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::OnceLock;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};

use crate::d3d12::Choice;
use crate::finding::Limits;
use crate::locale::Locale;
use crate::problem::Problem;
use crate::wording::{Catalogue, Wording};

static WORDS: Catalogue = Catalogue::new(&[include_str!("../wording/en/command-line.txt")]);

const LIMITS: Limits = Limits::COMMAND_LINE;

/// Set once the arguments are read.
static LOCALE: OnceLock<Locale> = OnceLock::new();

fn locale() -> Locale {
    LOCALE.get().copied().unwrap_or_default()
}

fn words() -> Wording<'static> {
    WORDS.of(locale())
}

#[derive(Parser)]
#[command(name = "barrier-lab", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[arg(long, global = true, value_enum, default_value_t)]
    format: Format,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Options),
    Fix(fix::Options),
    Trace(trace::Options),
    Decode(decode::Options),
    Explain(explain::Options),
    Import(import::Options),
    Export(export::Options),
    Render(render::Options),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

/// The exit status, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Clean,
    ErrorsFound,
    CouldNotRun,
}

impl Status {
    fn of(has_errors: bool) -> Self {
        if has_errors { Self::ErrorsFound } else { Self::Clean }
    }
}

/// An error means that the command could not run.
type Outcome = io::Result<Status>;

/// Standard output, buffered. Colours are dropped unless it is a terminal.
struct Output {
    format: Format,
    is_coloured: bool,
    stream: io::BufWriter<Box<dyn Write>>,
}

impl Output {
    fn json(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.stream, value)?;
        writeln!(self.stream)
    }

    /// Past the handling of colours, which would take UTF-16 for control codes.
    fn bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream.flush()?;
        let mut stdout = io::stdout().lock();
        stdout.write_all(bytes).and_then(|()| stdout.flush())
    }

    fn write_fmt(&mut self, text: std::fmt::Arguments<'_>) -> io::Result<()> {
        self.stream.write_fmt(text)
    }
}

/// Parses an argument that is one of a closed set.
fn choice<C: Choice + Send + Sync>() -> impl TypedValueParser<Value = C> {
    choice_among(C::ALL)
}

fn choice_among<C: Choice + Send + Sync>(choices: &[C]) -> impl TypedValueParser<Value = C> + use<C> {
    PossibleValuesParser::new(choices.iter().map(|choice| choice.name()))
        .try_map(|name| C::from_name(&name).ok_or("not a choice"))
}

/// The catalogue describes each command, and each argument that needs it.
fn with_help(command: clap::Command, words: Wording<'_>) -> clap::Command {
    let key = ["help/", command.get_name()].concat();
    let describe = |argument: clap::Arg| match words.entry(&format!("{key}/{}", argument.get_id())) {
        Some(help) => argument.help(help),
        None => argument,
    };
    command.about(words.text(&key)).mut_args(describe).mut_subcommands(|command| with_help(command, words))
}

/// `error[wrong-state]`
fn heading(problem: &Problem) -> String {
    format!("{}[{}]", words().name("severity/", problem.severity), problem.rule.slug)
}

fn complain(error: &io::Error) -> Status {
    // A reader such as `head` may stop listening at any time.
    if error.kind() != io::ErrorKind::BrokenPipe {
        anstream::eprintln!("barrier-lab: {error}");
    }
    Status::CouldNotRun
}

pub fn main() -> ExitCode {
    let help = WORDS.of(Locale::of_tag(&sys_locale::get_locale().unwrap_or_default()));
    let described = with_help(Arguments::command(), help).after_help(help.text("help/status"));
    let Arguments { command, format } =
        Arguments::from_arg_matches(&described.get_matches()).unwrap_or_else(|error| error.exit());
    // Programs read JSON, so it is the same everywhere.
    LOCALE.get_or_init(|| if format == Format::Json { Locale::English } else { help.locale });
    let is_coloured = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    let stream: Box<dyn Write> = if is_coloured { Box::new(anstream::stdout()) } else { Box::new(io::stdout().lock()) };
    let output = &mut Output { format, is_coloured, stream: io::BufWriter::new(stream) };
    let outcome = match command {
        Command::Check(options) => check::run(&options, output),
        Command::Fix(options) => fix::run(&options, output),
        Command::Trace(options) => trace::run(&options, output),
        Command::Decode(options) => decode::run(&options, output),
        Command::Explain(options) => explain::run(&options, output),
        Command::Import(options) => import::run(&options, output),
        Command::Export(options) => export::run(&options, output),
        Command::Render(options) => render::run(&options, output),
    };
    let status =
        outcome.and_then(|status| output.stream.flush().map(|()| status)).unwrap_or_else(|error| complain(&error));
    ExitCode::from(status as u8)
}
