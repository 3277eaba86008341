//! Statements and expressions alike are nodes. Long chains are lists, so only brackets make the tree deep.

use crate::syntax::Span;

pub struct Program<'s> {
    pub body: Vec<Node<'s>>,
    pub functions: Vec<Function<'s>>,
    /// The first place where brackets nest too deeply to be read.
    pub too_deep: Option<Span>,
}

#[derive(Default)]
pub struct Node<'s> {
    pub kind: Kind<'s>,
    pub span: Span,
}

#[derive(Default)]
pub enum Kind<'s> {
    /// Something that has no value we could use.
    #[default]
    Opaque,
    Number(i64),
    Word(&'s str),
    Chain(Box<Node<'s>>, Vec<Step<'s>>),
    /// An initialiser, array or tuple.
    Group(Vec<Argument<'s>>),
    /// Operators of one precedence, from left to right.
    Binary(Box<Node<'s>>, Vec<(&'s str, Node<'s>)>),
    Unary(&'s str, Box<Node<'s>>),
    Cast(&'s str, Box<Node<'s>>),
    Assign(Box<Node<'s>>, &'s str, Box<Node<'s>>),
    Declare(Vec<Declaration<'s>>),
    Block(Vec<Node<'s>>),
    /// The body of a class, module or namespace, whose names outlast it.
    Members(Vec<Node<'s>>),
    /// `if`, `?:`, a case of a `switch`, or a closure that something else runs.
    Branches(Vec<Arm<'s>>),
    Loop(Box<Loop<'s>>),
    Return(Box<Node<'s>>),
    Break,
    Continue,
    /// The definition of this entry of `Program::functions`.
    Function(usize),
    Gap,
}

pub struct Step<'s> {
    pub kind: StepKind<'s>,
    /// Where the chain ends, up to and including this step.
    pub end: u32,
}

pub enum StepKind<'s> {
    /// After `.` or `->`, or in a path after `::`.
    Member {
        name: &'s str,
        is_path: bool,
    },
    Call(Vec<Argument<'s>>),
    /// `Type { .. }`.
    Initialise(Vec<Argument<'s>>),
    Index(Node<'s>),
    Increment(i64),
}

pub struct Argument<'s> {
    /// Of `name: value`, `Name = value` or `.Outer.Name = value`.
    pub name: Option<&'s str>,
    pub value: Node<'s>,
}

pub struct Arm<'s> {
    /// `None` for `else`.
    pub condition: Option<Node<'s>>,
    pub body: Node<'s>,
}

/// Of a variable, or of a parameter with its default value.
#[derive(Default)]
pub struct Declaration<'s> {
    pub name: &'s str,
    pub span: Span,
    /// The type with its qualifiers. That of a parameter takes in its name.
    pub type_span: Span,
    pub is_array: bool,
    pub is_reference: bool,
    pub is_constant: bool,
    pub value: Option<Node<'s>>,
}

pub enum Loop<'s> {
    Counted(Counted<'s>),
    Each { variable: &'s str, items: Node<'s>, body: Node<'s> },
}

#[derive(Default)]
pub struct Counted<'s> {
    pub start: Node<'s>,
    pub condition: Node<'s>,
    pub advance: Node<'s>,
    pub body: Node<'s>,
}

pub struct Function<'s> {
    pub name: &'s str,
    pub parameters: Vec<Declaration<'s>>,
    pub body: Node<'s>,
    pub span: Span,
}
