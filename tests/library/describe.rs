//! Prints library symbols in the format in which `fixtures/library/Describe.kt` prints kotlinc's.

use firlens::internals::fir::*;

/// Repeats each query, `class kotlin/Any` or `callable kotlin/let`, with its symbols below it.
pub fn describe(store: &Store, queries: &str) -> String {
    let printer = Printer(store);
    let mut text = String::new();
    for query in queries.lines() {
        let (kind, path) = query.split_once(' ').expect("a kind and a name");
        let id = store.class_named(path);
        let ClassName { package, name, .. } = store.class_name(id);
        let mut lines =
            if kind == "class" { printer.class(id) } else { printer.callables(store.library_top_level(package, name)) };
        lines.insert(0, query.to_owned());
        text += &(lines.join("\n  ") + "\n");
    }
    text
}

fn words(words: &[(&str, bool)]) -> String {
    words.iter().filter(|word| word.1).map(|word| format!("{} ", word.0)).collect()
}

fn between(open: &str, items: impl Iterator<Item = String>, close: &str) -> String {
    let items: Vec<_> = items.collect();
    if items.is_empty() { String::new() } else { format!("{open}{}{close}", items.join(", ")) }
}

fn lowercase(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").to_lowercase()
}

fn variance(variance: Variance) -> String {
    words(&[("in", variance == Variance::In), ("out", variance == Variance::Out)])
}

struct Printer<'a>(&'a Store);

impl Printer<'_> {
    fn class(&self, id: ClassId) -> Vec<String> {
        let store = self.0;
        let Some(class) = store.class(id) else { return Vec::new() };
        let status = self.status(class.status, class.markers.get().expect("libraries fill markers"));
        let supertypes = between(" : ", class.supertypes().iter().map(|&ty| self.ty(ty)), "");
        let head = status + &lowercase(class.kind) + &self.type_parameters(&class.type_parameters) + &supertypes;
        let mut names = store.library().member_names(store, id);
        names.sort_by_key(|&name| store.text(name));
        [head]
            .into_iter()
            .chain(names.into_iter().flat_map(|it| self.callables(store.library_members(id, it))))
            .collect()
    }

    fn callables(&self, ids: &[CallableId]) -> Vec<String> {
        let mut callables: Vec<_> = ids.iter().map(|&id| &self.0[id]).collect();
        callables.retain(|it| !it.status().is_private() && it.status().visibility != Visibility::Package);
        // kotlinc makes the properties of a record's components later, in its member scope.
        callables.retain(|it| !matches!(it.provenance, Provenance::Accessors { .. }));
        callables.sort_by_key(|it| !it.is_variable());
        callables.into_iter().map(|it| self.callable(it)).collect()
    }

    fn callable(&self, callable: &Callable) -> String {
        let mut text =
            self.status(callable.status(), &callable.markers) + &self.type_parameters(&callable.type_parameters);
        text.extend(callable.receiver.map(|receiver| self.ty(receiver) + "."));
        text += self.0.text(callable.name);
        if !callable.is_variable() {
            text += &format!("({})", between("", callable.parameters.iter().map(|it| self.parameter(it)), ""));
        }
        text += &format!(": {}", self.ty(*callable.return_type.get().expect("libraries fill return types")));
        let constant = callable.constant.filter(|_| callable.is(Modifiers::CONST));
        text.extend(constant.map(|constant| format!(" = {}", self.literal(constant))));
        text + &between(" [", callable.contract.get().into_iter().flatten().map(|it| self.effect(it)), "]")
    }

    fn parameter(&self, parameter: &Parameter) -> String {
        let modifiers = words(&[
            ("vararg", parameter.vararg.is_some()),
            ("crossinline", parameter.modifiers.contains(Modifiers::CROSSINLINE)),
            ("noinline", parameter.modifiers.contains(Modifiers::NOINLINE)),
        ]);
        let default = if parameter.has_default { " = ..." } else { "" };
        format!("{modifiers}{}: {}{default}", self.0.text(parameter.name), self.ty(parameter.ty))
    }

    fn literal(&self, literal: Literal) -> String {
        match literal {
            Literal::Null => "null".into(),
            Literal::Boolean(value) => value.to_string(),
            Literal::Char(code) => code.to_string(),
            Literal::Integer(IntegerKind::UByte, bits) => (bits as i8).to_string(),
            Literal::Integer(IntegerKind::UShort, bits) => (bits as i16).to_string(),
            Literal::Integer(IntegerKind::UInt, bits) => (bits as i32).to_string(),
            Literal::Integer(_, value) => value.to_string(),
            Literal::Float(value) => (value.to_bits() as i32).to_string(),
            Literal::Double(value) => (value.to_bits() as i64).to_string(),
            Literal::String(text) => self.0.text(text).replace('\0', "\\0").replace('\n', "\\n"),
        }
    }

    fn status(&self, status: Status, markers: &Markers) -> String {
        let deprecation = markers.deprecation.map(|it| format!("deprecated({}) ", lowercase(it.level)));
        let visibility = lowercase(status.visibility).replace("andpackage", "");
        let shown = status.modifiers - Modifiers::EXTERNAL - Modifiers::TAILREC - Modifiers::EXPECT;
        let modifiers: String = shown.iter_names().map(|(name, _)| name.to_lowercase() + " ").collect();
        format!("{}{visibility} {} {modifiers}", deprecation.unwrap_or_default(), lowercase(status.modality))
    }

    fn type_parameters(&self, ids: &[TypeParameterId]) -> String {
        let parameters = ids.iter().map(|&id| &self.0[id]).map(|it| {
            let bounds: Vec<_> = it.bounds().iter().map(|&bound| self.ty(bound)).collect();
            let modifiers = words(&[("reified", it.is_reified)]) + &variance(it.variance);
            format!("{modifiers}{} : {}", self.0.text(it.name), bounds.join(" + "))
        });
        between("<", parameters, ">")
    }

    fn class_name(&self, id: ClassId) -> String {
        let ClassName { package, outer, name, .. } = self.0.class_name(id);
        let prefix = outer.map_or_else(|| format!("{}/", self.0.text(package)), |outer| self.class_name(outer) + ".");
        prefix.trim_start_matches('/').to_owned() + self.0.text(name)
    }

    fn ty(&self, ty: Type) -> String {
        let (store, data) = (self.0, &self.0[ty]);
        let name = match data.kind {
            TypeKind::Flexible { lower, upper, is_raw } => {
                return format!("{}({}..{})", if is_raw { "raw" } else { "" }, self.ty(lower), self.ty(upper));
            }
            TypeKind::DefinitelyNotNull(original) => return self.ty(original) + " & Any",
            TypeKind::Class(class) => self.class_name(class),
            TypeKind::Parameter(parameter) => store.text(store[parameter].name).to_owned(),
            other => lowercase(other),
        };
        let attributes = store.attributes(ty);
        let mut text = words(&[
            ("@Extension", attributes.marks.contains(Marks::EXTENSION_FUNCTION)),
            ("@Enhanced", attributes.marks.contains(Marks::ENHANCED_NULLABILITY)),
            ("@NoInfer", attributes.marks.contains(Marks::NO_INFER)),
            ("@Exact", attributes.marks.contains(Marks::EXACT)),
            ("@Unsafe", attributes.marks.contains(Marks::UNSAFE_VARIANCE)),
        ]);
        text.extend(attributes.annotations.iter().map(|&class| format!("@{} ", self.class_name(class))));
        text.extend(attributes.parameter_name.map(|name| format!("{}: ", store.text(name))));
        text.extend(attributes.abbreviation.map(|alias| format!("{{{}}} ", self.ty(alias))));
        let argument =
            |it: &Projection| if it.is_star() { "*".into() } else { variance(it.variance) + &self.ty(it.ty) };
        text + &name + &between("<", data.arguments.iter().map(argument), ">") + if data.nullable { "?" } else { "" }
    }

    fn effect(&self, effect: &Effect) -> String {
        match effect {
            Effect::CallsInPlace { subject: lambda, kind } => format!("calls {} {}", subject(*lambda), lowercase(kind)),
            Effect::Returns { value, implies } => {
                let condition = implies.as_ref().map(|it| format!(" implies {}", self.condition(it)));
                format!("returns {}{}", lowercase(value).replace("anything", "wildcard"), condition.unwrap_or_default())
            }
        }
    }

    fn condition(&self, condition: &Condition) -> String {
        match condition {
            Condition::Constant(value) => value.to_string(),
            Condition::IsTrue(value) => subject(*value),
            Condition::IsNull(value) => format!("({} == null)", subject(*value)),
            Condition::IsInstance(value, ty) => format!("({} is {})", subject(*value), self.ty(*ty).to_lowercase()),
            Condition::Not(operand) => format!("!{}", self.condition(operand)),
            Condition::And(both) => format!("({} && {})", self.condition(&both[0]), self.condition(&both[1])),
            Condition::Or(both) => format!("({} || {})", self.condition(&both[0]), self.condition(&both[1])),
        }
    }
}

fn subject(subject: Subject) -> String {
    match subject {
        Subject::Receiver => "this".into(),
        Subject::Parameter(index) => format!("#{index}"),
    }
}
