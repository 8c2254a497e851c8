//! The support library. CTRL cannot write through variadic arguments portably, so each pattern of read and written
//! arguments gets a small function that packs them for the model.

use std::collections::BTreeSet;

use semipure_runtime::Type;

use super::Twins;
use crate::environment::models;
use crate::sema::bind::mentions::Adapter;
use crate::sema::project::{Project, UNDECLARED};

impl Adapter {
    fn text(&self, project: &Project) -> String {
        let module = project.module(self.model.module);
        let signature = project.signature(self.model);
        let own = module.syntax(self.model.index).map_or(&[][..], |syntax| &syntax.parameters);
        let (mut parameters, mut passed) = (Vec::new(), Vec::new());
        for (syntax, declared) in own.iter().zip(&signature.parameters) {
            match &*syntax.name.text {
                "access" => passed.push(format!("\"{}\"", self.access)),
                "arguments" => passed.push("arguments".to_owned()),
                name => {
                    parameters.push(format!("{} {}{name}", declared.ty, if syntax.by_reference { "&" } else { "" }));
                    passed.push(name.to_owned());
                }
            }
        }
        let (mut packed, mut copies) = (Vec::new(), String::new());
        for (position, access) in (1..).zip(self.access.chars()) {
            parameters.push(format!("anytype {}a{position}", if access == 'w' { "&" } else { "" }));
            packed.push(format!("a{position}"));
            if access == 'w' {
                copies += &format!("  a{position} = arguments[{position}];\n");
            }
        }
        let returns = signature.returns.ty;
        let (keep, give) = match returns {
            Type::Void => (String::new(), ""),
            _ => (format!("{returns} answer = "), "  return answer;\n"),
        };
        format!(
            "\n{returns} {}({})\n{{\n  dyn_mixed arguments = makeDynMixed({});\n  {keep}{}({});\n{copies}{give}}}\n",
            self.name(project),
            parameters.join(", "),
            packed.join(", "),
            module.function_name(self.model.index),
            passed.join(", ")
        )
    }
}

impl Twins<'_> {
    pub(super) fn support_library(&self) -> String {
        let project = self.project();
        let all = || {
            self.analysis
                .modules
                .values()
                .flat_map(|module| module.functions.iter().map(|(mentions, _)| mentions).chain(&module.globals))
        };
        let mut text = "// Written by semipure: what the twins need besides the models.\n\n".to_owned();
        for (name, _) in models::FILES {
            text += &format!("#uses \"{}/{}\"\n", models::FOLDER, name.trim_end_matches(".ctl"));
        }
        let undeclared =
            all().flat_map(|mentions| &mentions.globals).map(|used| used.global).filter(|id| id.module == UNDECLARED);
        let undeclared: BTreeSet<_> = undeclared.collect();
        // A test gives these values of any type, one after another.
        let declared = |id| match project.global_type(id).ty {
            Type::Any => Type::Mixed,
            ty => ty,
        };
        let variables: BTreeSet<_> =
            undeclared.into_iter().map(|id| (self.global_name(id), declared(id).to_string())).collect();
        if !variables.is_empty() {
            text += "\n// Variables that the scripts use and none declares.\n";
        }
        for (name, ty) in variables {
            text += &format!("{ty} {name};\n");
        }
        let adapters: BTreeSet<&Adapter> = all().flat_map(|mentions| &mentions.adapters).collect();
        text + &adapters.into_iter().map(|adapter| adapter.text(project)).collect::<String>()
    }
}
