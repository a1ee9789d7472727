//! The names of types, overloads and clones in a rewritten program.

use super::{Doc, Printer};
use crate::fir::*;
use crate::generics::{self, Strategy};
use crate::render::spelling;

/// The operators that are named for their operands even if they have no other overload.
const SYMBOLIC: [Name; 10] = {
    use Name as N;
    [N::PLUS, N::MINUS, N::TIMES, N::DIV, N::REM, N::UNARY_PLUS, N::UNARY_MINUS, N::INC, N::DEC, N::COMPARE_TO]
};

impl<'a> Printer<'a> {
    fn settled(&self, ty: Type) -> Type {
        let m = self.module;
        let Some(rewriting) = self.rewriting else { return ty };
        let is_kept = |parameter: TypeParameterId| m[parameter].is_reified || rewriting.holder(parameter).is_some();
        rewriting.settled(self.environment, generics::canonical(m, ty, &is_kept))
    }

    /// Erased under boxing, and with the names of clones under expansion.
    pub(super) fn compiled_type(&self, ty: Type) -> String {
        self.settled_type(self.settled(ty))
    }

    fn settled_type(&self, ty: Type) -> String {
        let (m, data) = (self.module, &self.module[ty]);
        let mark = if data.nullable { "?" } else { "" };
        let argument = |it: &Projection| match it.variance {
            Variance::Star => "*".to_owned(),
            variance => format!("{}{}", spelling::variance(variance), self.settled_type(it.ty)),
        };
        let class = match data.kind {
            TypeKind::Class(class) => class,
            TypeKind::Intersection if self.follows(Strategy::Boxing) => generics::erasure(m, ty),
            TypeKind::Intersection => return data.arguments.iter().map(argument).collect::<Vec<_>>().join(" & "),
            _ => return m.readable(ty),
        };
        let name = m.readable_class(class);
        match data.arguments.split_last() {
            _ if self.follows(Strategy::Boxing) && class != ClassId::ARRAY => name + mark,
            _ if self.has_clone(class, ty) => name + &self.clone_suffix(self.own_arguments(ty)) + mark,
            Some((result, parameters)) if m.function_family(ty) == Some(FunctionFamily::Plain) => {
                let text = format!("({}) -> {}", spelling::commas(parameters, argument), argument(result));
                if data.nullable { format!("({text})?") } else { text }
            }
            _ => name + &spelling::angled(&data.arguments[..self.own_arguments(ty).count()], argument) + mark,
        }
    }

    fn own_arguments(&self, ty: Type) -> impl Iterator<Item = Type> {
        let own = self.module.class_of(ty).and_then(|it| self.module.class(it)).map(|it| it.own_type_parameters);
        self.module.arguments(ty).iter().take(own.unwrap_or(usize::MAX)).map(|argument| argument.ty)
    }

    fn has_clone(&self, class: ClassId, ty: Type) -> bool {
        let (m, arguments) = (self.module, self.module.arguments(ty));
        let Some((rewriting, source)) = self.rewriting.zip(m.class(class).and_then(|it| it.source)) else {
            return false;
        };
        rewriting.clones(source, Default::default()).any(|clone| {
            let wanted =
                m.type_parameters_of(class).iter().map(|&it| rewriting.argument(clone, it).map(Projection::from));
            wanted.eq(arguments.iter().copied().map(Some))
        })
    }

    /// `$Int$List_String`
    fn clone_suffix(&self, arguments: impl Iterator<Item = Type>) -> String {
        let arguments = arguments.filter(|_| self.follows(Strategy::Expansion));
        arguments.map(|ty| format!("${}", self.word(self.settled(ty), true))).collect()
    }

    /// A type as part of a name.
    fn word(&self, ty: Type, is_whole: bool) -> String {
        let (m, data) = (self.module, &self.module[self.module.lower_bound(ty)]);
        let head = match m.head(ty) {
            TypeKind::Parameter(parameter) => m[parameter].name,
            _ => m.class_name(generics::erasure(m, ty)).name,
        };
        let head: String = m.text(head).chars().filter(|c| c.is_alphanumeric()).collect();
        if !is_whole || data.kind == TypeKind::Intersection {
            return head;
        }
        let argument =
            |it: &Projection| if it.is_star() { "_Star".into() } else { format!("_{}", self.word(it.ty, true)) };
        let arguments: String = data.arguments.iter().map(argument).collect();
        format!("{}{head}{arguments}", if data.nullable { "Nullable" } else { "" })
    }

    /// `_Int_Double`: the operands of an operator, or what tells any other function from its overloads.
    fn overload_suffix(&self, callable: CallableId) -> String {
        let m = self.module;
        let is_users = |it: CallableId| matches!(m[it].provenance, Provenance::Source(_));
        let base =
            |&it: &CallableId| m.overridden(it).iter().map(|&base| m.original(base)).find(|&base| is_users(base));
        let callable = std::iter::successors(Some(callable), base).last().unwrap_or(callable);
        let symbol = &m[callable];
        let overloads: Vec<_> = match symbol.owner {
            _ if symbol.kind != CallableKind::Function => return String::new(),
            Some(owner) => m.class_members(owner, symbol.name).iter().map(|&it| &m[it]).collect(),
            None => {
                let visible = m.visible_callables(self.file, symbol.name);
                visible.filter(|&it| is_users(it) == is_users(callable)).map(|it| &m[it]).collect()
            }
        };
        let receiver = |it: &Callable| it.receiver.map(|ty| self.word(ty, is_users(callable)));
        let (own, is_operator) = (receiver(symbol), symbol.is(Modifiers::OPERATOR) && SYMBOLIC.contains(&symbol.name));
        let (alike, others): (Vec<_>, Vec<_>) = overloads.into_iter().partition(|it| receiver(it) == own);
        let rivals = alike.iter().filter(|it| it.parameters.len() == symbol.parameters.len()).count();
        let owner = symbol.owner.filter(|_| is_operator).map(|owner| self.word(m.own_type(owner), false));
        let receiver = own.filter(|_| is_operator || !others.is_empty()).or(owner);
        let parameters = symbol.parameters.iter().filter(|_| is_operator || rivals > 1);
        let parameters = parameters.map(|parameter| self.word(parameter.ty, is_users(callable)));
        receiver.into_iter().chain(parameters).map(|word| format!("_{word}")).collect()
    }

    fn compiled_name(&self, name: Name, callable: CallableId, arguments: impl Iterator<Item = Type>) -> Doc<'a> {
        let Some(rewriting) = self.rewriting else { return self.name(name) };
        let arguments = arguments.take(rewriting.call_parameters(callable).len());
        let text = format!("{}{}", self.module.text(name), self.overload_suffix(callable));
        self.text(spelling::name(&text).into_owned() + &self.clone_suffix(arguments))
    }

    /// The name of a function or a property where it is declared.
    pub(super) fn declared_name(&self, name: Name, symbol: Option<CallableId>) -> Doc<'a> {
        let Some(symbol) = symbol else { return self.name(name) };
        let m = self.module;
        self.compiled_name(name, symbol, m[symbol].type_parameters.iter().map(|&it| m.parameter_type(it)))
    }

    pub(super) fn class_name(&self, class: &ClassDeclaration) -> Doc<'a> {
        self.name(class.header.name) + self.clone_suffix(self.own_arguments(class.self_type))
    }

    /// The name in a call, an access or a reference.
    pub(super) fn used_name(&self, id: ExprId, access: Access) -> Doc<'a> {
        let Some((rewriting, resolution)) = self.rewriting.zip(self.resolution(access)) else {
            return self.name(access.name);
        };
        let (m, callable) = (self.module, self.module.original(resolution.callable));
        match rewriting.made_by(self.tree, id).map(|ty| self.settled(ty)) {
            Some(ty) if m.class_of(ty).is_some_and(|class| self.has_clone(class, ty)) => {
                self.name(access.name) + self.clone_suffix(self.own_arguments(ty))
            }
            _ => self.compiled_name(access.name, callable, self.tree[resolution.type_arguments].iter().copied()),
        }
    }

    /// Of a call's type arguments, only those that are reified when it is inlined are left.
    pub(super) fn reified_arguments(&self, access: Access) -> String {
        let (m, Some(rewriting), Some(resolution)) = (self.module, self.rewriting, self.resolution(access)) else {
            return String::new();
        };
        let callable = m.original(resolution.callable);
        let is_reified =
            |&parameter: &TypeParameterId| m[parameter].is_reified && rewriting.holder(parameter).is_none();
        let is_shown =
            rewriting.strategy != Strategy::TypePassing && m[callable].type_parameters.iter().any(is_reified);
        spelling::angled(if is_shown { &self.tree[resolution.type_arguments] } else { &[] }, |&ty| {
            self.compiled_type(ty)
        })
    }
}
