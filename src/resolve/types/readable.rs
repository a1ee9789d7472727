//! Types and signatures as a Kotlin programmer writes them, for messages.

use super::integers::possible_types;
use crate::fir::*;

impl Store {
    pub(crate) fn readable(&self, ty: Type) -> String {
        let data = &self[ty];
        let mark = if data.nullable { "?" } else { "" };
        match data.kind {
            TypeKind::Class(_)
                if self.function_family(ty).is_some_and(|family| !family.is_reflect())
                    && !data.arguments.is_empty() =>
            {
                let function = self.readable_function_type(ty);
                if data.nullable { format!("({function})?") } else { function }
            }
            TypeKind::Class(class) if data.arguments.is_empty() => format!("{}{mark}", self.readable_class(class)),
            TypeKind::Class(class) => {
                format!("{}<{}>{mark}", self.readable_class(class), self.readable_list(&data.arguments, ", "))
            }
            TypeKind::Parameter(parameter) => format!("{}{mark}", self.text(self[parameter].name)),
            TypeKind::Flexible { lower, .. } => format!("{}!", self.readable(lower)),
            TypeKind::DefinitelyNotNull(original) => format!("{} & Any", self.readable(original)),
            TypeKind::Intersection => self.readable_list(&data.arguments, " & "),
            TypeKind::Captured(captured) => {
                format!("Captured({}){mark}", self.readable_list(&[self[captured].projection], ""))
            }
            TypeKind::IntegerLiteral(types) => {
                format!("{}{mark}", self.readable(possible_types(types).next().unwrap_or(Type::INT)))
            }
            TypeKind::Variable(_) | TypeKind::Error | TypeKind::Unknown => "_".into(),
        }
    }

    pub(crate) fn readable_class(&self, class: ClassId) -> String {
        let name = self.class_name(class);
        match name.outer {
            Some(outer) => format!("{}.{}", self.readable_class(outer), self.text(name.name)),
            None => self.text(name.name).into(),
        }
    }

    fn readable_list(&self, arguments: &[Projection], separator: &str) -> String {
        let readable = |argument: &Projection| match argument.variance {
            Variance::Star => "*".into(),
            Variance::In => format!("in {}", self.readable(argument.ty)),
            Variance::Out => format!("out {}", self.readable(argument.ty)),
            Variance::Invariant => self.readable(argument.ty),
        };
        arguments.iter().map(readable).collect::<Vec<_>>().join(separator)
    }

    fn readable_function_type(&self, ty: Type) -> String {
        let (inputs, result) = self.arguments(ty).split_at(self.arguments(ty).len() - 1);
        let (receiver, parameters) =
            inputs.split_at(usize::from(self.has_mark(ty, Marks::EXTENSION_FUNCTION)).min(inputs.len()));
        let suspend = if self.function_family(ty).is_some_and(FunctionFamily::is_suspend) { "suspend " } else { "" };
        let dot = if receiver.is_empty() { "" } else { "." };
        let [receiver, parameters, result] = [receiver, parameters, result].map(|list| self.readable_list(list, ", "));
        format!("{suspend}{receiver}{dot}({parameters}) -> {result}")
    }

    /// One indented line for each.
    pub(crate) fn readable_signatures(&self, callables: &[CallableId]) -> String {
        /// More than this help nobody.
        const MAX_LISTED: usize = 8;
        let (listed, rest) = callables.split_at(callables.len().min(MAX_LISTED));
        let mut lines: Vec<_> =
            listed.iter().map(|&callable| format!("  {}", self.readable_signature(callable))).collect();
        lines.extend((!rest.is_empty()).then(|| format!("  and {} more", rest.len())));
        lines.join("\n")
    }

    /// `fun <T> List<T>.take(n: Int): List<T>`.
    pub(crate) fn readable_signature(&self, callable: CallableId) -> String {
        let symbol = &self[callable];
        let names: Vec<&str> =
            symbol.type_parameters.iter().map(|&parameter| self.text(self[parameter].name)).collect();
        let generics = if names.is_empty() { String::new() } else { format!("<{}> ", names.join(", ")) };
        let receiver = symbol.receiver.map(|ty| self.readable(ty) + ".").unwrap_or_default();
        let result = symbol.return_type.get().map(|&ty| format!(": {}", self.readable(ty))).unwrap_or_default();
        let parameter = |parameter: &Parameter| {
            let vararg = if parameter.vararg.is_some() { "vararg " } else { "" };
            let default = if parameter.has_default { " = ..." } else { "" };
            format!(
                "{vararg}{}: {}{default}",
                self.text(parameter.name),
                self.readable(parameter.vararg.unwrap_or(parameter.ty))
            )
        };
        let parameters = symbol.parameters.iter().map(parameter).collect::<Vec<_>>().join(", ");
        let name = self.text(symbol.name);
        match symbol.kind {
            CallableKind::Function => format!("fun {generics}{receiver}{name}({parameters}){result}"),
            CallableKind::Constructor => format!("constructor({parameters}){result}"),
            _ => format!(
                "{} {generics}{receiver}{name}{result}",
                if symbol.is(Modifiers::MUTABLE) { "var" } else { "val" }
            ),
        }
    }
}
