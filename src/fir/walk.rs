//! Ways through a tree that do not depend on the kind of each node.

use super::*;

impl Tree {
    pub fn script(&self) -> Option<Script> {
        if let [Declaration::Script(script)] = self[self.declarations] { Some(self[script]) } else { None }
    }

    /// The declarations of a file, or those of its script.
    pub fn top_level(&self) -> List<Declaration> {
        self.script().map_or(self.declarations, |script| script.declarations)
    }

    pub fn header(&self, declaration: Declaration) -> Option<&Header> {
        match declaration {
            Declaration::Class(class) => Some(&self[class].header),
            Declaration::Function(function) => Some(&self[function].header),
            Declaration::Variable(variable) => Some(&self[variable].header),
            Declaration::Initializer(_) | Declaration::Script(_) => None,
        }
    }

    pub fn symbol(&self, declaration: Declaration) -> Option<CallableId> {
        match declaration {
            Declaration::Function(function) => self[function].symbol,
            Declaration::Variable(variable) => self[variable].symbol,
            _ => None,
        }
    }

    /// Visits the expressions directly inside one, in the order in which they run. Declarations are looked through.
    pub fn for_each_child(&self, expr: ExprId, mut visit: impl FnMut(ExprId)) {
        match self[expr].kind {
            ExprKind::Access(access) | ExprKind::CallableReference { access, .. } => {
                access.receiver.into_iter().for_each(visit)
            }
            ExprKind::Call(Call { callee, arguments, .. }) => {
                callee.receiver.into_iter().for_each(&mut visit);
                self[arguments].iter().copied().for_each(visit);
            }
            ExprKind::Template(parts)
            | ExprKind::Annotation { arguments: parts, .. }
            | ExprKind::DelegatedConstructorCall { arguments: parts, .. }
            | ExprKind::Block(parts)
            | ExprKind::ArrayLiteral(parts)
            | ExprKind::Vararg(parts) => self[parts].iter().copied().for_each(visit),
            ExprKind::GetClass(operand)
            | ExprKind::NotNull(operand)
            | ExprKind::Throw(operand)
            | ExprKind::Spread(operand)
            | ExprKind::SamConversion(operand)
            | ExprKind::Comparison { call: operand, .. }
            | ExprKind::TypeOperation { operand, .. }
            | ExprKind::Increment { target: operand, .. }
            | ExprKind::Return { value: operand, .. }
            | ExprKind::NamedArgument { value: operand, .. }
            | ExprKind::SmartCast { value: operand, .. } => visit(operand),
            ExprKind::SafeCall { receiver: first, selector: second }
            | ExprKind::Elvis { left: first, right: second }
            | ExprKind::Logic { left: first, right: second, .. }
            | ExprKind::Equality { left: first, right: second, .. }
            | ExprKind::Assignment { target: first, value: second }
            | ExprKind::AugmentedAssignment { target: first, value: second, .. }
            | ExprKind::IndexedAugmentedAssignment { get: first, value: second, .. }
            | ExprKind::Loop { condition: first, body: second, is_do_while: false, .. }
            | ExprKind::Loop { body: first, condition: second, .. } => [first, second].into_iter().for_each(visit),
            ExprKind::When { subject, branches, .. } => {
                subject.and_then(|subject| self[subject].initializer).into_iter().for_each(&mut visit);
                self[branches]
                    .iter()
                    .flat_map(|branch| branch.condition.into_iter().chain([branch.result]))
                    .for_each(visit);
            }
            ExprKind::Try { body, catches, finally } => {
                [body].into_iter().chain(self[catches].iter().map(|catch| catch.body)).chain(finally).for_each(visit)
            }
            ExprKind::Declaration(declaration) => self.for_each_body(declaration, &mut visit),
            ExprKind::Function { function, .. } => self.for_each_body(Declaration::Function(function), &mut visit),
            ExprKind::Object(class) => self.for_each_body(Declaration::Class(class), &mut visit),
            _ => {}
        }
    }

    /// Visits the outermost expressions of a declaration and of its members: defaults, initializers and bodies.
    pub fn for_each_body(&self, declaration: Declaration, visit: &mut dyn FnMut(ExprId)) {
        match declaration {
            Declaration::Class(class) => {
                self[self[class].members].iter().for_each(|&member| self.for_each_body(member, visit))
            }
            Declaration::Script(script) => {
                self[self[script].declarations].iter().for_each(|&member| self.for_each_body(member, visit))
            }
            Declaration::Initializer(block) => visit(block),
            Declaration::Function(function) => {
                let function = &self[function];
                let defaults = self[function.parameters].iter().filter_map(|&parameter| self[parameter].initializer);
                defaults.chain(function.delegation).chain(function.body).for_each(visit);
            }
            Declaration::Variable(variable) => {
                let variable = &self[variable];
                variable.initializer.into_iter().chain(variable.delegate).for_each(&mut *visit);
                for accessor in variable.getter.into_iter().chain(variable.setter) {
                    self.for_each_body(Declaration::Function(accessor), visit);
                }
            }
        }
    }
}

impl ExprKind {
    /// The name that this reads, calls or refers to.
    pub fn access(mut self) -> Option<Access> {
        self.access_mut().copied()
    }

    pub fn access_mut(&mut self) -> Option<&mut Access> {
        match self {
            Self::Access(access) | Self::Call(Call { callee: access, .. }) | Self::CallableReference { access, .. } => {
                Some(access)
            }
            _ => None,
        }
    }

    pub fn arguments(mut self) -> Option<List<ExprId>> {
        self.arguments_mut().copied()
    }

    pub fn arguments_mut(&mut self) -> Option<&mut List<ExprId>> {
        match self {
            Self::Call(Call { arguments, .. })
            | Self::Annotation { arguments, .. }
            | Self::DelegatedConstructorCall { arguments, .. } => Some(arguments),
            _ => None,
        }
    }

    #[inline]
    pub fn resolution(&self) -> Option<Id<Resolution>> {
        match *self {
            Self::Annotation { resolution, .. } | Self::DelegatedConstructorCall { resolution, .. } => resolution,
            Self::Access(Access { target: Target::Resolved(resolution), .. })
            | Self::Call(Call { callee: Access { target: Target::Resolved(resolution), .. }, .. })
            | Self::CallableReference { access: Access { target: Target::Resolved(resolution), .. }, .. } => {
                Some(resolution)
            }
            _ => None,
        }
    }

    /// Whether it has no value.
    pub fn is_statement(self) -> bool {
        matches!(self, Self::Declaration(_) | Self::Assignment { .. } | Self::Loop { .. })
    }
}
