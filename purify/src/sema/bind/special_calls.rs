//! Built-ins whose meaning depends on the code around their call.

use semipure_grammar::Node;
use semipure_grammar::ast::{self, Span};
use semipure_runtime::builtins::{self, Builtin};
use semipure_runtime::ir::Callee;
use semipure_runtime::{Type, Value, format};

use super::calls::Site;
use super::mentions::Cause;
use super::tree::{Expr, ExprKind};
use super::{Binder, Variable, constant};
use crate::sema::project::{Kind, Origin};

/// The types that are held as a string or a number, with the constant that `getType` gives for each.
const DISGUISED: &[(&str, &str)] = &[
    ("file", "FILE"),
    ("shape", "SHAPE"),
    ("dpIdentifier", "DPIDENTIFIER"),
    ("idispatch", "IDISPATCH"),
    ("dbConnection", "CONNHDL"),
    ("dbRecordset", "RECHDL"),
    ("dbCommand", "CMDHDL"),
];

impl Binder<'_> {
    pub(super) fn special_call(&mut self, builtin: &'static Builtin, site: Site) -> Option<Expr> {
        if self.module.origin == Origin::Model {
            return None;
        }
        match builtin.name {
            // A twin keeps this call, as it keeps the one before.
            "getLastError" if self.is_last_error_ours => {
                Some(self.builtin_call(builtins::find("machine.lastError")?, None, site))
            }
            "getErrorStackTrace" if !self.is_closed() => Some(self.fixed_stack_trace(site)),
            "getLastException" if !self.is_closed() && !self.is_in_catch(site.callee) => {
                Some(self.last_exception(builtin, site))
            }
            "getType" | "getTypeName" => {
                let value = self.disguised_type(builtin.name, site.arguments)?;
                self.mentions.replace(site.span(), format::literal(&value)?);
                Some(constant(value, site.span()))
            }
            _ => None,
        }
    }

    /// A twin runs under other names and callers than its original, so a model gives both the same trace.
    fn fixed_stack_trace(&mut self, site: Site) -> Expr {
        const MODEL: &str = "sp_fixedStackTrace";
        let model = self.shipped(MODEL);
        self.mentions.replace(site.callee, MODEL);
        self.mentions.hazards.push((site.callee, Cause::Model(MODEL.to_owned())));
        let (ty, span) = (Type::DYN_STRING, site.span());
        let kind =
            ExprKind::Call { callee: Callee::Function(model), arguments: self.arguments_for(model, site.arguments) };
        Expr { kind: ExprKind::Assumed("the text of a stack trace", Box::new(Expr { kind, ty, span })), ty, span }
    }

    fn is_in_catch(&self, span: Span) -> bool {
        let function = self.function.and_then(|id| self.module.syntax(id.index));
        function.into_iter().flat_map(|function| Node::Function(function).descendants()).any(|node| {
            matches!(node, Node::Stmt(ast::Stmt { kind: ast::StmtKind::Try { catch: Some(block), .. }, .. })
                if (block.span.start..block.span.end).contains(&span.start))
        })
    }

    /// Outside a `catch`, the last exception may be older than the test.
    fn last_exception(&mut self, builtin: &'static Builtin, site: Site) -> Expr {
        const MODEL: &str = "sp_lastException";
        let (model, span) = (self.shipped(MODEL), site.span());
        self.mentions.open(span.start, format!("{MODEL}("));
        self.mentions.close(span.end, ")");
        self.mentions.hazards.push((site.callee, Cause::Model(MODEL.to_owned())));
        self.mentions.modules.insert(model.module);
        // Like a method, it reaches the facts through their variable.
        self.mentions.runs_fixed_signatures = true;
        let arguments = vec![self.builtin_call(builtin, None, site)];
        Expr { kind: ExprKind::Call { callee: Callee::Function(model), arguments }, ty: builtin.returns, span }
    }

    /// What `getType` or `getTypeName` gives for a variable that is declared with one of the [`DISGUISED`] types.
    fn disguised_type(&self, builtin: &str, arguments: &[ast::Expr]) -> Option<Value> {
        let [ast::Expr { kind: ast::ExprKind::Name(variable), .. }] = arguments else { return None };
        let name = &*self.written_type(variable)?.name;
        let element = name.trim_start_matches("dyn_");
        let (_, word) = DISGUISED.iter().find(|(known, _)| *known == element)?;
        if builtin == "getTypeName" {
            return Some(name.into());
        }
        builtins::constant(&format!("{}{word}_VAR", "DYN_".repeat(name.matches("dyn_").count())))
    }

    fn written_type(&self, variable: &ast::Name) -> Option<&ast::TypeName> {
        let Some(Variable::Local(local)) = self.variable(&variable.text) else {
            let is_member = self.own_class().is_some_and(|class| class.fields.contains_key(&variable.text));
            let found = self.project.resolve(self.module.id, Kind::Variable, &variable.text).filter(|_| !is_member)?;
            return self.project.module(found.module).global_syntax(found.index).0.ty.as_ref();
        };
        let function = self.module.syntax(self.function?.index)?;
        let parameters = function.parameters.iter().map(|parameter| (&parameter.name, parameter.ty.as_ref()));
        let lists = Node::Function(function).descendants().filter_map(|node| match node {
            Node::Declaration(list) => Some(list),
            _ => None,
        });
        let locals = lists.flat_map(|list| list.variables.iter().map(|declared| (&declared.name, list.ty.as_ref())));
        let earlier = parameters
            .chain(locals)
            .filter(|(name, _)| name.text == variable.text && name.span.start < variable.span.start);
        let written = earlier.max_by_key(|(name, _)| name.span.start)?.1?;
        // The nearest declaration may be in a block that has ended.
        Some(written).filter(|written| Type::named(&written.name) == Some(self.locals[local as usize].ty))
    }

    /// Hands `sort(Class::compare)` to the machine, as only that can call the method.
    pub(super) fn with_comparing_method(&mut self, mut call: Expr) -> Expr {
        if let ExprKind::Call { callee: Callee::Builtin(builtin), arguments } = &mut call.kind
            && builtin.name == "list.sort"
            && arguments.get(1).is_some_and(|method| method.ty == Type::Function)
        {
            *builtin = builtins::find("machine.sortBy").expect("the machine sorts by methods");
            self.mentions.runs_fixed_signatures = true;
        }
        call
    }
}

/// Whether the machine, where it performs this built-in, keeps the errors that `getLastError` gives.
pub(super) fn leaves_errors(builtin: &str) -> bool {
    builtin == "jsonDecode" || builtin.starts_with("regexp") || builtin.contains("Script")
}
