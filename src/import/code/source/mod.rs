//! Pasted C, C++, C# and Rust as one loose syntax tree. Nothing is refused: what makes no sense is stepped over.

mod declarations;
mod expressions;
mod margins;
mod parser;
mod preprocessor;
mod statements;
mod tree;

pub use parser::parse;
pub use preprocessor::tokenize;
pub use tree::{Argument, Arm, Counted, Declaration, Function, Kind, Loop, Node, Program, Step, StepKind};

use crate::d3d12::choices;
use crate::syntax::pasted::Token;

choices! {
    pub enum Language {
        Cpp = "C++",
        CSharp = "C#",
        Rust = "Rust",
    }
}

impl Language {
    /// Decides only how a fix is written: all three are read by one grammar.
    pub fn of(tokens: &[Token<'_>]) -> Self {
        let count = |words: &[&str]| tokens.iter().filter(|token| words.contains(&token.text)).count();
        let rust = count(&["let", "fn", "mut", "self", "ManuallyDrop"]);
        let sharp = count(&["var", "stackalloc", "foreach", "ResourceBarrierTransition", "InitTransition"])
            + tokens.windows(2).filter(|pair| pair[0].text == "ResourceStates" && pair[1].text == ".").count();
        let cpp = count(&["auto", "nullptr", "CD3DX12_RESOURCE_BARRIER", "static_cast", "UINT"]);
        match rust.max(sharp) {
            most if most <= cpp => Self::Cpp,
            most if most == rust => Self::Rust,
            _ => Self::CSharp,
        }
    }
}
