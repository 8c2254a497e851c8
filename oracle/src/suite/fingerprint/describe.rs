//! One item as text, with the items that its behaviour depends on.
//!
//! Equal fingerprints are taken as proof that nothing changed. So what the IR leaves out is described by its source
//! text, and where it is open which code will run, all that might is counted.

use std::fmt::Write;

use indexmap::IndexSet;
use semipure_grammar::ast::Span;
use semipure_purify::{Origin, UNDECLARED};
use semipure_runtime::ir::{Argument, Base, Callee, Function, Instruction, Place, Program, Step};
use semipure_runtime::{ClassId, Data, FunctionId, GlobalId, ModuleId, Type};
use semipure_translator::Translation;

use super::dispatch::{Method, Receiver, method_calls};
use super::names::{Names, words};

/// The built-ins that run or look up what a string names. So do all those that connect a callback.
const BY_NAME: [&str; 7] =
    ["callFunction", "evalScript", "execScript", "startThread", "timedFunc", "enumKeys", "enumValues"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Item {
    Function(FunctionId),
    /// A method with the overrides that it may call on an object of this class, or of a class that derives from it.
    /// They are no part of the method itself, or each class would depend on all its siblings through their base.
    Dispatched(ClassId, FunctionId),
    /// A method with its whole class, whose constructor and other methods make the objects that it is tested on.
    Tested(ClassId, FunctionId),
    Global(GlobalId),
    Class(ClassId),
    /// The text of a module outside any function that did not parse.
    Unparsed(ModuleId),
}

impl Item {
    /// All that a call of the function may run, whatever its object is.
    pub(super) fn call_of(translation: &Translation, id: FunctionId) -> Item {
        translation.project().signature(id).receiver.map_or(Item::Function(id), |class| Item::Dispatched(class, id))
    }
}

#[derive(Default)]
pub(super) struct Description {
    pub text: String,
    /// The functions that it calls by their ids, and the globals that it uses.
    pub direct: IndexSet<Item>,
    pub indirect: IndexSet<Item>,
}

pub(super) fn describe(translation: &Translation, names: &Names, item: Item) -> Description {
    let mut describer = Describer { translation, names, description: Description::default() };
    match item {
        Item::Function(id) => describer.function(id),
        Item::Dispatched(class, id) => describer.dispatched(class, id),
        Item::Tested(class, id) => {
            describer.description.direct.extend([Item::Dispatched(class, id), Item::Class(class)])
        }
        Item::Global(id) => describer.global(id),
        Item::Class(id) => describer.class(id),
        Item::Unparsed(id) => {
            for span in &translation.project().module(id).script.tree.skipped {
                describer.source(id, *span);
            }
        }
    }
    describer.description
}

struct Describer<'t> {
    translation: &'t Translation,
    names: &'t Names<'t>,
    description: Description,
}

impl Describer<'_> {
    fn function(&mut self, id: FunctionId) {
        let function = self.translation.function(id);
        self.code(function, id.module);
        if function.variadic {
            self.description.text += "...";
        }
        if function.unsupported().is_some()
            && let Some(syntax) = self.translation.project().module(id.module).syntax(id.index)
        {
            self.source(id.module, syntax.span);
        }
    }

    fn global(&mut self, id: GlobalId) {
        let (global, project) = (self.translation.global(id), self.translation.project());
        self.description.text = format!("{} {}\n", global.name, global.is_input);
        self.ty(global.ty);
        self.code(&global.initializer, id.module);
        if id.module == UNDECLARED {
            self.unparsed_mentions(&global.name);
        } else if !project.has_pure_initializer(id) || global.initializer.unsupported().is_some() {
            // In a test it starts blank, so its IR says nothing of how it starts in the plant.
            self.source(id.module, project.module(id.module).global_syntax(id.index).1.span);
        }
    }

    /// Whoever has an object may call any of its methods, and the generator does so to build it.
    fn class(&mut self, id: ClassId) {
        let class = self.translation.class(id);
        self.description.text = format!("{:?}\n", class.public_fields);
        for ancestor in &class.layout.lineage {
            let name = &self.translation.class(*ancestor).layout.class.name;
            let _ = write!(self.description.text, "{name} ");
            if !self.translation.project().module(ancestor.module).script.tree.skipped.is_empty() {
                self.description.indirect.insert(Item::Unparsed(ancestor.module));
            }
        }
        for (name, ty) in &class.layout.fields {
            self.description.text += name;
            self.ty(*ty);
        }
        let mut methods: Vec<_> = class.methods.iter().collect();
        methods.sort_by_key(|(name, _)| *name);
        let methods = methods.into_iter().map(|(_, id)| *id).chain([class.constructor]);
        self.description.direct.extend(methods.map(Item::Function));
    }

    fn code(&mut self, function: &Function, module: ModuleId) {
        let listing = function.numbered_listing(self.translation);
        self.description.text.extend(listing.split_inclusive('\n').filter(|line| !line.starts_with("  // line ")));
        // Of its own class, a method depends only on what it uses.
        let slots = &function.slots[function.first_parameter()..];
        slots.iter().map(|(_, ty)| *ty).chain([function.returns]).for_each(|ty| self.ty(ty));
        for instruction in function.instructions() {
            self.instruction(function, instruction);
        }
        // Which method a call on `this` runs depends on the object, so that is left to `dispatched`.
        for (receiver, method) in method_calls(self.translation, function) {
            match (receiver, method) {
                (Receiver::This, _) => {}
                (Receiver::Declared(class), _) => self.call_on(class, method),
                (Receiver::Unknown, Method::Named(name)) => self.may_run(self.names.methods(name).iter().copied()),
                (Receiver::Unknown, Method::Fixed(id)) => self.may_run([id]),
            }
        }
        let uses_names = function.instructions().any(|instruction| self.goes_by_name(function, instruction));
        for constant in &function.constants {
            match &constant.data {
                Data::Function(Some(pointer)) => {
                    let named = pointer.function.filter(|id| self.is_users(*id));
                    self.description.indirect.extend(named.map(Item::Function));
                }
                Data::String(text) if module != UNDECLARED => {
                    self.string(module, function.receiver, &String::from_utf8_lossy(text), uses_names)
                }
                Data::Enum(..) => self.ty(constant.ty()),
                _ => {}
            }
        }
    }

    fn instruction(&mut self, function: &Function, instruction: &Instruction) {
        match instruction {
            Instruction::Load { place, .. }
            | Instruction::Store { place, .. }
            | Instruction::Update { place, .. }
            | Instruction::Increment { place, .. }
            | Instruction::Address { place, .. } => self.place(function, place),
            Instruction::Blank { class, .. } => _ = self.description.indirect.insert(Item::Class(*class)),
            Instruction::Convert { ty, .. } | Instruction::Allocate { ty, .. } => self.classes_in(*ty),
            Instruction::Fail(fault) => self.unparsed_mentions(&fault.to_string()),
            Instruction::Call { callee, arguments, .. } => {
                if let Callee::Function(id) = callee
                    && self.is_users(*id)
                {
                    self.description.direct.insert(Item::Function(*id));
                }
                if let Some(call) = function.unmodelled_call(self.translation, instruction) {
                    self.unparsed_mentions(call.name);
                }
                // The object of a method's call is described by that call.
                let has_receiver = match callee {
                    Callee::Function(id) => self.translation.function(*id).receiver.is_some(),
                    Callee::Method(_) => true,
                    Callee::Builtin(_) => false,
                };
                for (position, argument) in arguments.iter().enumerate() {
                    match argument {
                        Argument::Place(Place { base: Base::Slot(_), path })
                            if path.is_empty() && has_receiver && position == 0 => {}
                        Argument::Place(place) => self.place(function, place),
                        Argument::Value(_) => {}
                    }
                }
            }
            _ => {}
        }
    }

    /// Describes a method as called on an object of `class` or of a class that derives from it.
    fn dispatched(&mut self, class: ClassId, id: FunctionId) {
        let function = self.translation.function(id);
        self.description.direct.insert(Item::Function(id));
        for (receiver, method) in method_calls(self.translation, function) {
            if receiver == Receiver::This {
                self.call_on(class, method);
            }
        }
        // A string may name a callback of this object.
        for text in function.constants.iter().filter_map(|constant| str::from_utf8(constant.as_bytes()?).ok()) {
            self.call_on(class, Method::Named(text));
        }
    }

    fn call_on(&mut self, class: ClassId, method: Method) {
        let name = match method {
            Method::Fixed(id) => {
                self.description.indirect.insert(Item::Dispatched(class, id));
                return;
            }
            Method::Named(name) if self.names.methods(name).is_empty() => return,
            Method::Named(name) => name,
        };
        let own = self.translation.class(class).methods.get(name);
        self.description.indirect.extend(own.map(|id| Item::Dispatched(class, *id)));
        let derived = self.translation.derived_classes(class);
        for id in self.names.methods(name) {
            if self.translation.project().class_of(*id).is_some_and(|owner| derived.contains(&owner)) {
                self.may_run([*id]);
            }
        }
    }

    fn goes_by_name(&self, function: &Function, instruction: &Instruction) -> bool {
        let name = match instruction {
            Instruction::Call { callee: Callee::Builtin(builtin), .. } => builtin.name,
            Instruction::Call { callee: Callee::Function(id), .. } if !self.is_users(*id) => {
                let model = self.translation.function(*id).name.trim_start_matches("sp_");
                function.unmodelled_call(self.translation, instruction).map_or(model, |call| call.name)
            }
            _ => return false,
        };
        BY_NAME.contains(&name) || name.contains("Connect")
    }

    /// A string may name a callback. In a function that `uses_names`, it may also be a script, or a piece of a name.
    fn string(&mut self, module: ModuleId, class: Option<ClassId>, text: &str, uses_names: bool) {
        let project = self.translation.project();
        let is_name = words(text).next() == Some(text);
        if is_name {
            self.may_run(project.find_function(module, text));
        }
        if text.contains("main(") || (uses_names && text.contains('(')) {
            self.mentions(module, text);
        }
        if !uses_names || !is_name {
            return;
        }
        if !class.is_some_and(|class| self.translation.class(class).methods.contains_key(text)) {
            self.may_run(self.names.methods(text).iter().copied());
        }
        if let Some(ty @ Type::Enum(_)) = project.find_type(module, text) {
            self.ty(ty);
        }
        if project.is_quoted(text) && project.find_function(module, text).is_none() {
            let own = project.module(module);
            for library in project.uses(own).iter().flatten().map(|id| project.module(*id)).chain([own]) {
                let has_piece = |id: &FunctionId| {
                    library
                        .syntax(id.index)
                        .is_some_and(|it| it.name.text.starts_with(text) || it.name.text.ends_with(text))
                };
                self.may_run(library.function_ids().filter(has_piece));
            }
        }
    }

    /// Describes code that is not understood by its text, and by all that its words could mean.
    fn source(&mut self, module: ModuleId, span: Span) {
        let text = &self.translation.project().module(module).script.text[span.range()];
        text.lines().for_each(|line| _ = write!(self.description.text, "\n{}", line.trim()));
        self.mentions(module, text);
        self.unparsed_mentions(text);
    }

    fn mentions(&mut self, module: ModuleId, text: &str) {
        let project = self.translation.project();
        for word in words(text).collect::<IndexSet<_>>() {
            self.may_run(project.find_function(module, word));
            self.may_run(self.names.methods(word).iter().copied());
            self.description.indirect.extend(project.find_global(module, word).map(Item::Global));
            project.find_type(module, word).into_iter().for_each(|ty| self.ty(ty));
        }
    }

    /// A name that seems undefined may be defined in text that did not parse.
    fn unparsed_mentions(&mut self, text: &str) {
        let modules = words(text).flat_map(|word| self.names.unparsed(word));
        self.description.indirect.extend(modules.copied().map(Item::Unparsed));
    }

    fn is_users(&self, id: FunctionId) -> bool {
        self.translation.project().module(id.module).origin != Origin::Model
    }

    fn may_run(&mut self, functions: impl IntoIterator<Item = FunctionId>) {
        for id in functions {
            if self.is_users(id) {
                self.description.indirect.insert(Item::call_of(self.translation, id));
            }
        }
    }

    fn place(&mut self, function: &Function, place: &Place) {
        match (place.base, function.receiver, place.path.first()) {
            (Base::Global(id), ..) => _ = self.description.direct.insert(Item::Global(id)),
            (Base::Slot(0), Some(class), Some(Step::Field(name))) => {
                match self.translation.class(class).layout.fields.iter().rfind(|(field, _)| **field == **name) {
                    Some((_, ty)) => self.ty(*ty),
                    None => self.description.text += " no such field",
                }
            }
            (Base::Slot(0), Some(class), _) => _ = self.description.indirect.insert(Item::Class(class)),
            _ => {}
        }
    }

    fn ty(&mut self, ty: Type) {
        let _ = write!(self.description.text, " {ty}");
        match ty {
            Type::Dyn(inner) | Type::Vector(inner) | Type::Pointer(inner) => self.ty(*inner),
            Type::Enum(enumeration) => _ = write!(self.description.text, "{:?}", enumeration.variants),
            _ => self.classes_in(ty),
        }
    }

    fn classes_in(&mut self, ty: Type) {
        match ty {
            Type::Dyn(inner) | Type::Vector(inner) | Type::Pointer(inner) => self.classes_in(*inner),
            Type::Class(class) => _ = self.description.indirect.insert(Item::Class(class.id)),
            // A cast shows the enum's name and not its values.
            Type::Enum(_) => self.ty(ty),
            _ => {}
        }
    }
}
