//! Integers and loop variables joined by `+`, `-` and `*`.

use crate::finding::Limits;

/// The value of each enclosing loop, outermost first.
pub type Variables = [i64; Limits::NESTING];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expr(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Node {
    Constant(i64),
    Variable(usize),
    Add(Expr, Expr),
    Subtract(Expr, Expr),
    Multiply(Expr, Expr),
}

#[derive(Debug, Default)]
pub struct Expressions(Vec<Node>);

impl Expressions {
    pub(super) fn add(&mut self, node: Node) -> Expr {
        self.0.push(node);
        Expr(self.0.len() as u32 - 1)
    }

    /// Saturates instead of overflowing; such a value is out of every range that uses it.
    pub fn value(&self, expr: Expr, variables: &Variables) -> i64 {
        let value = |expr| self.value(expr, variables);
        match self.0[expr.0 as usize] {
            Node::Constant(constant) => constant,
            Node::Variable(depth) => variables[depth],
            Node::Add(left, right) => value(left).saturating_add(value(right)),
            Node::Subtract(left, right) => value(left).saturating_sub(value(right)),
            Node::Multiply(left, right) => value(left).saturating_mul(value(right)),
        }
    }

    /// `None` if it depends on a loop.
    pub fn constant(&self, expr: Expr) -> Option<i64> {
        (!self.depends_on(expr, &|_| true)).then(|| self.value(expr, &Variables::default()))
    }

    /// As C writes it, with a text for each loop variable.
    pub fn spell(&self, expr: Expr, variable: &dyn Fn(usize) -> String) -> String {
        let factor = |expr: Expr| match self.0[expr.0 as usize] {
            Node::Add(..) | Node::Subtract(..) => format!("({})", self.spell(expr, variable)),
            _ => self.spell(expr, variable),
        };
        match self.0[expr.0 as usize] {
            Node::Constant(constant) => constant.to_string(),
            Node::Variable(depth) => variable(depth),
            Node::Add(left, right) => format!("{} + {}", self.spell(left, variable), self.spell(right, variable)),
            Node::Subtract(left, right) => format!("{} - {}", self.spell(left, variable), factor(right)),
            Node::Multiply(left, right) => format!("{} * {}", factor(left), factor(right)),
        }
    }

    pub fn depends_on(&self, expr: Expr, is_wanted: &dyn Fn(usize) -> bool) -> bool {
        match self.0[expr.0 as usize] {
            Node::Constant(_) => false,
            Node::Variable(depth) => is_wanted(depth),
            Node::Add(left, right) | Node::Subtract(left, right) | Node::Multiply(left, right) => {
                self.depends_on(left, is_wanted) || self.depends_on(right, is_wanted)
            }
        }
    }

    /// Bounds on the value, given the least and greatest value of each variable.
    pub(super) fn bounds(&self, expr: Expr, variables: &dyn Fn(usize) -> (i64, i64)) -> (i64, i64) {
        let combine = |left, right, operation: fn(i64, i64) -> i64| {
            let ((a, b), (c, d)) = (self.bounds(left, variables), self.bounds(right, variables));
            let corners = [operation(a, c), operation(a, d), operation(b, c), operation(b, d)];
            (corners.into_iter().fold(i64::MAX, i64::min), corners.into_iter().fold(i64::MIN, i64::max))
        };
        match self.0[expr.0 as usize] {
            Node::Constant(constant) => (constant, constant),
            Node::Variable(depth) => variables(depth),
            Node::Add(left, right) => combine(left, right, i64::saturating_add),
            Node::Subtract(left, right) => combine(left, right, i64::saturating_sub),
            Node::Multiply(left, right) => combine(left, right, i64::saturating_mul),
        }
    }
}
