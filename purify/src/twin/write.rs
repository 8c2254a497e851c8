//! The text of one twin.

use std::collections::BTreeSet;

use semipure_grammar::Node;
use semipure_grammar::ast::{self, Modifier, Span};
use semipure_runtime::{FunctionId, GlobalId, ModuleId, Type};

use super::{Twins, naming, text};
use crate::environment::models::SUPPORT_LIBRARY;
use crate::sema::bind::mentions::{Edit, Gap, Mentions, Role};
use crate::sema::project::{Module, Origin, UNDECLARED, is_public};

impl Twins<'_> {
    /// Writes the twin of an analysed module. Its lines are the original's, followed by some of its own.
    pub fn text(&self, id: ModuleId) -> String {
        let module = self.project().module(id);
        let loaded: BTreeSet<_> = self.project().uses(module).iter().flatten().copied().collect();
        let needed = self.needed_modules(id).into_iter().filter(|needed| !loaded.contains(needed));
        let (late, early): (Vec<_>, Vec<_>) = needed.partition(|library| self.must_load_after(*library, module));

        // A type must be declared before its use, so these come first. They share line 1, which keeps the line numbers.
        let mut twin = format!("{} ", uses(SUPPORT_LIBRARY));
        twin.extend(early.into_iter().map(|library| uses(&self.library(library)) + " "));
        twin += &text::apply(&module.script.text, self.edits(module));
        if !module.script.text.ends_with('\n') {
            twin.push('\n');
        }
        let mut added: String = late.into_iter().map(|library| uses(&self.library(library)) + "\n").collect();
        added += &self.static_locals(module);
        added.extend(module.function_ids().filter_map(|function| self.entry(function)));
        // The vendor's checker rejects a file that ends with a `#uses`.
        if module.function_ids().next().is_none() || added.trim_end().ends_with('"') {
            added += &format!("private const bool sp_loaded_{} = true;\n", naming::short_hash(&self.library(id)));
        }
        if added.is_empty() { twin } else { format!("{twin}\n// Added by semipure.\n{added}") }
    }

    /// Tells whether a library that the module only calls may need the module's types, and so cannot be loaded first.
    fn must_load_after(&self, library: ModuleId, module: &Module) -> bool {
        let (project, tree) = (self.project(), &module.script.tree);
        if tree.classes.is_empty() && tree.enums.is_empty() || !self.analysis.needed_by([library]).contains(&module.id)
        {
            return false;
        }
        let mut types =
            tree.nodes().filter_map(|node| if let Node::Type(name) = node { Some(&name.name) } else { None });
        let mut bases = tree.classes.iter().filter_map(|class| Some(&class.base.as_ref()?.text));
        let is_its_type = |name: &str| project.find_own_type(module.id, name).is_some_and(|(_, home)| home == library);
        !types.any(|name| is_its_type(name)) && !bases.any(|name| is_its_type(name))
    }

    /// Shows what the twin changes as a unified diff, in the whole module or in one function.
    pub fn diff(&self, id: ModuleId, function: Option<FunctionId>) -> String {
        let module = self.project().module(id);
        let (original, twin) = (&module.script.text, text::apply(&module.script.text, self.edits(module)));
        let lines = match function.and_then(|function| module.syntax(function.index)) {
            Some(syntax) => {
                original[..syntax.span.start as usize].matches('\n').count()
                    ..original[..syntax.span.end as usize].lines().count()
            }
            None => 0..usize::MAX,
        };
        // Outside the lines asked for the texts are made equal, which keeps the line numbers.
        let pairs = original.lines().zip(twin.lines()).enumerate();
        let shown: Vec<&str> = pairs.map(|(line, (old, new))| if lines.contains(&line) { new } else { old }).collect();
        let old: Vec<&str> = original.lines().take(shown.len()).collect();
        let context = if function.is_some() { 2 } else { 3 };
        let diff = similar::TextDiff::configure().algorithm(similar::Algorithm::Patience).diff_slices(&old, &shown);
        let mut unified = diff.unified_diff();
        let twin_path = format!("scripts/libs/{}.ctl", self.library(id));
        unified.context_radius(context).missing_newline_hint(false).header(&module.path, &twin_path).to_string()
    }

    /// The modules whose functions, types and variables the twin names, those passed on to callees included.
    fn needed_modules(&self, id: ModuleId) -> BTreeSet<ModuleId> {
        let project = self.project();
        let passed_on = project.module(id).function_ids().filter_map(|function| self.analysis.dependencies(function));
        let mut needed = self.analysis.modules[&id].needs.clone();
        needed.extend(passed_on.flat_map(|needs| needs.globals.keys().map(|global| global.module)));
        needed.retain(|other| *other != id && *other != UNDECLARED && project.module(*other).origin != Origin::Model);
        needed
    }

    fn edits(&self, module: &Module) -> Vec<Edit> {
        let tree = &module.script.tree;
        let mentions = &self.analysis.modules[&module.id];
        let mut outline = Mentions::default();
        let mut edits = Vec::new();
        for (uses, library) in tree.uses.iter().zip(self.project().uses(module)) {
            let text = library.map(|library| self::uses(&self.library(library)));
            outline.replace(uses.span, text.unwrap_or_default());
        }
        for span in tree.skipped.iter().chain(tree.directives.iter().map(|directive| &directive.span)) {
            outline.replace(*span, "");
        }
        for list in &tree.variables {
            remove_modifiers(&mut outline, &list.modifiers, &[Modifier::Private, Modifier::Global]);
        }
        for class in &tree.classes {
            let fields = class.fields.iter().map(|list| (&list.modifiers, list.span));
            for (modifiers, span) in fields.chain(class.methods.iter().map(|method| (&method.modifiers, method.span))) {
                if !is_public(class, modifiers) {
                    remove_modifiers(&mut outline, modifiers, &[Modifier::Private, Modifier::Protected]);
                    outline.open(span.start, "public ");
                }
            }
        }
        self.edit_mentions(&mut edits, &mentions.aliases);
        for (global, mentions) in module.global_ids().zip(&mentions.globals) {
            if !self.is_static_local(global) {
                self.edit_global(&mut outline, module, global);
                self.edit_mentions(&mut edits, mentions);
            }
        }
        for (function, (mentions, _)) in module.function_ids().zip(&mentions.functions) {
            self.edit_head(&mut outline, module, function);
            self.edit_mentions(&mut edits, mentions);
        }
        edits.extend(outline.edits);
        edits
    }

    fn is_static_local(&self, id: GlobalId) -> bool {
        id.module != UNDECLARED && self.project().module(id.module).globals[id.index as usize].function.is_some()
    }

    /// Declares the static local variables as globals, where a test can reach them.
    fn static_locals(&self, module: &Module) -> String {
        let statics: Vec<_> = module.global_ids().filter(|id| self.is_static_local(*id)).collect();
        let list_of = |id: &GlobalId| module.global_syntax(id.index).0;
        let mut lines = String::new();
        for globals in statics.chunk_by(|first, second| list_of(first).span == list_of(second).span) {
            let (list, mut outline, mut edits) = (list_of(&globals[0]), Mentions::default(), Vec::new());
            outline.replace(Span { start: 0, end: list.span.start }, "");
            remove_modifiers(&mut outline, &list.modifiers, &[Modifier::Static]);
            for global in globals {
                self.edit_global(&mut outline, module, *global);
                self.edit_mentions(&mut edits, &self.analysis.modules[&module.id].globals[global.index as usize]);
            }
            edits.extend(outline.edits);
            lines += text::apply(&module.script.text[..list.span.end as usize], edits).trim_start();
            lines.push('\n');
        }
        lines
    }

    /// Whether the twins call it otherwise than the source does.
    fn is_renamed(&self, id: GlobalId) -> bool {
        id.module == UNDECLARED || self.renamed.contains(&id) || self.is_static_local(id)
    }

    fn edit_global(&self, outline: &mut Mentions, module: &Module, id: GlobalId) {
        let project = self.project();
        let (list, variable) = module.global_syntax(id.index);
        if self.is_renamed(id) {
            outline.replace(variable.name.span, self.global_name(id));
        }
        if !project.is_input(id) {
            return;
        }
        remove_modifiers(outline, &list.modifiers, &[Modifier::Const]);
        let ty = project.global_type(id).ty;
        // An anytype would keep the type that the first test gives it.
        let shown = if ty == Type::Any { Type::Mixed } else { ty };
        match &list.ty {
            Some(name) if shown != ty => outline.replace(name.span, shown.to_string()),
            None if list.variables[0].span == variable.span => outline.open(variable.span.start, format!("{shown} ")),
            _ => {}
        }
        if variable.initial.is_some() && !matches!(ty, Type::Class(_)) && !project.has_pure_initializer(id) {
            outline.replace(Span { start: variable.name.span.end, end: variable.span.end }, "");
        }
    }

    fn edit_head(&self, outline: &mut Mentions, module: &Module, id: FunctionId) {
        let Some(syntax) = module.syntax(id.index) else { return };
        let is_free = self.project().class_of(id).is_none();
        let form = self.call_form(id);
        if let ast::Body::Broken(_) = syntax.body {
            let visibility = if is_free { "" } else { "public " };
            let (returns, give) = if self.project().is_constructor(id) { ("", "") } else { ("anytype ", "return ") };
            return outline.replace(
                syntax.span,
                format!("{visibility}{returns}{}(...) {{ {give}sp_untranslated(); }}", form.name),
            );
        }
        if !is_free {
            return;
        }
        remove_modifiers(outline, &syntax.modifiers, &[Modifier::Private]);
        if form.name != *syntax.name.text {
            outline.replace(syntax.name.span, form.name);
        }
        let further = self.further_parameters(id).into_iter();
        let further: Vec<_> =
            further.map(|it| format!("{} {}{}", it.ty, if it.by_reference { "&" } else { "" }, it.name)).collect();
        if !further.is_empty() {
            let spans: Vec<_> =
                syntax.parameters.iter().map(|parameter| parameter.span).chain(syntax.variadic).collect();
            let gap = Gap::after(form.position, &spans, syntax.parameter_list);
            if spans.is_empty() {
                // The list may say `void`.
                outline.replace(syntax.parameter_list, format!("({})", further.join(", ")));
            } else {
                outline.close(gap.offset, gap.filled(&further.join(", ")));
            }
        }
    }

    fn edit_mentions(&self, edits: &mut Vec<Edit>, mentions: &Mentions) {
        let replace = |span, text| Edit { span, text, role: Role::Replace, order: usize::MAX >> 1 };
        edits.extend(mentions.edits.iter().cloned());
        for call in &mentions.calls {
            let form = self.call_form(call.function);
            edits.push(replace(call.name, form.name));
            if !form.further.is_empty() {
                let span = Span { start: call.gap.offset, end: call.gap.offset };
                edits.push(Edit {
                    span,
                    text: call.gap.filled(&form.further.join(", ")),
                    role: Role::Close,
                    order: call.order,
                });
            }
        }
        for used in &mentions.globals {
            if self.is_renamed(used.global) {
                edits.push(replace(used.span, self.global_name(used.global)));
            }
        }
        for (function, span) in &mentions.callbacks {
            edits.extend(span.map(|span| replace(span, format!("sp_pointer({})", self.entry_name(*function)))));
        }
        for (method, span) in &mentions.method_pointers {
            let text = self.project().module(method.module).function_name(method.index);
            edits.push(replace(*span, format!("sp_pointer({text})")));
        }
    }

    fn entry_name(&self, function: FunctionId) -> String {
        format!("{}_entry", self.project().module(function.module).function_name(function.index))
    }

    /// A function with the original's signature that calls the twin, for callers that only know a name or pointer.
    fn entry(&self, id: FunctionId) -> Option<String> {
        let project = self.project();
        let (Some(syntax), None) = (project.module(id.module).syntax(id.index), project.class_of(id)) else {
            return None;
        };
        if !self.callbacks.contains(&id) && !project.is_quoted(&syntax.name.text) {
            return None;
        }
        let (signature, form) = (project.signature(id), self.call_form(id));
        let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
        for (position, (parameter, declared)) in (1..).zip(syntax.parameters.iter().zip(&signature.parameters)) {
            let by_reference = if parameter.by_reference && !parameter.is_const { "&" } else { "" };
            let default =
                parameter.default.as_ref().filter(|default| matches!(default.kind, ast::ExprKind::Literal(_)));
            if parameter.default.is_some() && default.is_none() && position > signature.required {
                break;
            }
            let text = &project.module(id.module).script.text;
            let default = default.map(|default| format!(" = {}", &text[default.span.range()])).unwrap_or_default();
            parameters.push(format!("{} {by_reference}sp_{position}{default}", declared.ty));
            arguments.push(format!("sp_{position}"));
        }
        arguments.splice(form.position..form.position, form.further);
        let returns = signature.returns.ty;
        let give = if returns == Type::Void { "" } else { "return " };
        let (parameters, arguments) = (parameters.join(", "), arguments.join(", "));
        Some(format!("{returns} {}({parameters}) {{ {give}{}({arguments}); }}\n", self.entry_name(id), form.name))
    }
}

/// A name with a dot in it is only known to be found with its extension.
fn uses(library: &str) -> String {
    format!("#uses \"{library}.ctl\"")
}

fn remove_modifiers(outline: &mut Mentions, modifiers: &ast::Modifiers, unwanted: &[Modifier]) {
    for (_, span) in modifiers.0.iter().filter(|(modifier, _)| unwanted.contains(modifier)) {
        outline.replace(*span, "");
    }
}
