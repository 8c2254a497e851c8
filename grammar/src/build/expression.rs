//! Gives the flat list of an expression its shape, by C's rules of precedence.

use pest::iterators::Pairs;

use super::{Builder, Built, Children, Node, literal};
use crate::ast::{BinaryOp, Expr, ExprKind, Literal, UnaryOp};
use crate::error::RawError;
use crate::syntax::Rule;

const ASSIGNMENT: u8 = 1;
const CHOICE: u8 = 2;

/// What stands between two operands.
enum Infix {
    Binary(BinaryOp),
    Assign(Option<BinaryOp>),
    /// `? then :`
    Choice(Box<Expr>),
}

impl Infix {
    /// How tightly it holds the operand on its left, and the one on its right.
    fn binding(&self) -> (u8, u8) {
        match self {
            Infix::Binary(op) => (precedence(*op), precedence(*op)),
            Infix::Assign(_) => (ASSIGNMENT, ASSIGNMENT - 1),
            Infix::Choice(_) => (CHOICE, ASSIGNMENT - 1),
        }
    }

    fn join(self, left: Expr, right: Expr) -> Expr {
        let span = left.span.to(right.span);
        let (left, right) = (Box::new(left), Box::new(right));
        let kind = match self {
            Infix::Binary(op) => ExprKind::Binary { op, left, right },
            Infix::Assign(op) => ExprKind::Assign { op, target: left, value: right },
            Infix::Choice(then) => ExprKind::Conditional { condition: left, then, otherwise: right },
        };
        Expr { kind, span }
    }
}

impl Builder {
    /// Pratt parsing with a stack of its own, so that a long chain needs no recursion.
    pub fn expression(self, node: Node<'_>) -> Built<Expr> {
        let mut parts = node.clone().into_inner();
        let is_operator = |part: &Node<'_>| {
            use Rule::{arguments, cast, choice, index, infix, member, prefix, step};
            matches!(part.as_rule(), infix | choice | prefix | cast | arguments | index | member | step)
        };
        let inner = self.below(&node, 1 + parts.clone().filter(is_operator).count())?;
        let mut waiting: Vec<(Expr, Infix)> = Vec::new();
        loop {
            let mut operand = inner.operand(&mut parts)?;
            let next = parts.next().map(|operator| inner.infix(operator)).transpose()?;
            let pull = next.as_ref().map_or(0, |infix| infix.binding().0);
            while let Some((left, infix)) = waiting.pop_if(|(_, infix)| infix.binding().1 >= pull) {
                operand = infix.join(left, operand);
            }
            match next {
                Some(infix) => waiting.push((operand, infix)),
                None => return Ok(operand),
            }
        }
    }

    /// The children of `node`, each an expression.
    pub(super) fn expressions(self, node: Node<'_>) -> Built<Vec<Expr>> {
        let children = node.into_inner();
        let mut expressions = Vec::with_capacity(children.len());
        for child in children {
            expressions.push(self.expression(child)?);
        }
        Ok(expressions)
    }

    pub(super) fn sequence(self, node: Node<'_>) -> Built<Expr> {
        let mut children = node.clone().into_inner();
        if children.len() == 1 {
            return self.expression(children.required());
        }
        Ok(Expr { span: self.span(&node), kind: ExprKind::Sequence(self.below(&node, 1)?.expressions(node)?) })
    }

    fn infix(self, node: Node<'_>) -> Built<Infix> {
        if node.as_rule() == Rule::choice {
            return Ok(Infix::Choice(Box::new(self.expression(node.into_inner().required())?)));
        }
        let text = node.as_str();
        Ok(match binary_op(text) {
            Some(op) => Infix::Binary(op),
            None => Infix::Assign(text.strip_suffix('=').and_then(binary_op)),
        })
    }

    fn operand(self, parts: &mut Pairs<'_, Rule>) -> Built<Expr> {
        let mut prefixes = Vec::new();
        let mut first = parts.required();
        while matches!(first.as_rule(), Rule::prefix | Rule::cast) {
            prefixes.push(std::mem::replace(&mut first, parts.required()));
        }
        let mut operand = self.primary(first, parts)?;
        while parts.peek().is_some_and(|next| !matches!(next.as_rule(), Rule::infix | Rule::choice)) {
            operand = self.postfix(operand, parts.required())?;
        }
        Ok(prefixes.into_iter().rfold(operand, |operand, prefix| self.prefix(prefix, operand)))
    }

    fn prefix(self, node: Node<'_>, operand: Expr) -> Expr {
        let span = self.span(&node).to(operand.span);
        let operand = Box::new(operand);
        let kind = match node.as_str() {
            "+" => ExprKind::Unary { op: UnaryOp::Plus, operand },
            "-" => ExprKind::Unary { op: UnaryOp::Minus, operand },
            "!" => ExprKind::Unary { op: UnaryOp::Not, operand },
            "~" => ExprKind::Unary { op: UnaryOp::Complement, operand },
            step @ ("++" | "--") => ExprKind::Step { up: step == "++", prefix: true, target: operand },
            _ => ExprKind::Cast { ty: self.type_name(node.into_inner().required()), operand },
        };
        Expr { kind, span }
    }

    pub(super) fn postfix(self, base: Expr, node: Node<'_>) -> Built<Expr> {
        let own = self.span(&node);
        let span = base.span.to(own);
        let base = Box::new(base);
        let kind = match node.as_rule() {
            Rule::arguments => ExprKind::Call { callee: base, arguments: self.expressions(node)?, argument_list: own },
            Rule::index => ExprKind::Index { base, index: Box::new(self.expression(node.into_inner().required())?) },
            Rule::member => ExprKind::Member { base, name: self.name(&node.into_inner().required()) },
            _ => ExprKind::Step { up: node.as_str() == "++", prefix: false, target: base },
        };
        Ok(Expr { kind, span })
    }

    fn primary(self, node: Node<'_>, rest: &mut Pairs<'_, Rule>) -> Built<Expr> {
        let mut span = self.span(&node);
        let checked = |value: Result<Literal, &str>| value.map_err(|message| RawError::new(span.start, message));
        let kind = match node.as_rule() {
            Rule::name => match rest.optional(Rule::scoped) {
                Some(scoped) => {
                    span = span.to(self.span(&scoped));
                    ExprKind::Scoped { scope: self.name(&node), name: self.name(&scoped.into_inner().required()) }
                }
                None => ExprKind::Name(self.name(&node)),
            },
            Rule::string => {
                let mut bytes = literal::unquote(node.as_str());
                while let Some(adjacent) = rest.optional(Rule::string) {
                    bytes.extend(literal::unquote(adjacent.as_str()));
                    span = span.to(self.span(&adjacent));
                }
                ExprKind::Literal(Literal::String(bytes))
            }
            Rule::integer => ExprKind::Literal(checked(literal::integer(node.as_str()))?),
            Rule::float => ExprKind::Literal(checked(literal::float(node.as_str()))?),
            Rule::character => ExprKind::Literal(checked(literal::character(node.as_str()))?),
            Rule::dollar => ExprKind::Dollar(self.name(&node)),
            Rule::new => {
                let mut parts = node.into_inner();
                let ty = self.type_name(parts.required());
                let arguments = parts.next().map(|list| self.expressions(list)).transpose()?.unwrap_or_default();
                ExprKind::New { ty, arguments }
            }
            _ => self.sequence(node.into_inner().required())?.kind,
        };
        Ok(Expr { kind, span })
    }
}

fn binary_op(text: &str) -> Option<BinaryOp> {
    Some(match text {
        "+" => BinaryOp::Add,
        "-" => BinaryOp::Subtract,
        "*" => BinaryOp::Multiply,
        "/" => BinaryOp::Divide,
        "%" => BinaryOp::Remainder,
        "&" => BinaryOp::BitAnd,
        "|" => BinaryOp::BitOr,
        "^" => BinaryOp::BitXor,
        "<<" => BinaryOp::ShiftLeft,
        ">>" => BinaryOp::ShiftRight,
        "==" => BinaryOp::Equal,
        "!=" => BinaryOp::NotEqual,
        "<" => BinaryOp::Less,
        "<=" => BinaryOp::LessOrEqual,
        ">" => BinaryOp::Greater,
        ">=" => BinaryOp::GreaterOrEqual,
        "&&" => BinaryOp::And,
        "||" => BinaryOp::Or,
        _ => return None,
    })
}

fn precedence(op: BinaryOp) -> u8 {
    match op {
        BinaryOp::Or => 3,
        BinaryOp::And => 4,
        BinaryOp::BitOr => 5,
        BinaryOp::BitXor => 6,
        BinaryOp::BitAnd => 7,
        BinaryOp::Equal | BinaryOp::NotEqual => 8,
        BinaryOp::Less | BinaryOp::LessOrEqual | BinaryOp::Greater | BinaryOp::GreaterOrEqual => 9,
        BinaryOp::ShiftLeft | BinaryOp::ShiftRight => 10,
        BinaryOp::Add | BinaryOp::Subtract => 11,
        BinaryOp::Multiply | BinaryOp::Divide | BinaryOp::Remainder => 12,
    }
}
