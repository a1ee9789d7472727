//! The checks that need a resolved tree. They change nothing in it. `docs/errors.md` lists them.
//!
//! A false error is worse than a missed one, so a check says nothing where resolution has failed.

mod annotations;
mod calls;
mod classes;
mod comparisons;
mod conflicts;
mod constants;
mod control;
mod exposure;
mod features;
mod functions;
mod initialization;
mod inlining;
mod modifiers;
mod overrides;
mod properties;
mod supertypes;
mod types;

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Module;
use super::resolver::File;
use crate::diagnostic::Diagnostic;
use crate::fir::*;
use crate::source::Span;

/// Where a declaration stands.
#[derive(Clone, Copy)]
enum Place<'a> {
    File,
    Class(&'a ClassDeclaration),
    Block,
}

impl<'a> Place<'a> {
    fn class(self) -> Option<&'a ClassDeclaration> {
        if let Self::Class(class) = self { Some(class) } else { None }
    }

    /// Whether a subclass can override a member that stands here.
    fn can_override(self, member: Status) -> bool {
        matches!(member.modality, Modality::Open | Modality::Abstract)
            && self.class().is_some_and(|class| class.header.status.modality != Modality::Final)
    }

    fn is_in(self, kind: ClassKind) -> bool {
        self.class().is_some_and(|class| class.kind == kind)
    }
}

/// Something that the walk is inside of.
#[derive(Clone, Copy, PartialEq)]
enum Frame {
    Function { function: FunctionId, is_suspend: bool },
    Class(ClassId),
    Loop(ExprId),
}

struct Checker<'a> {
    module: &'a Module,
    tree: &'a Tree,
    file: FileId,
    diagnostics: &'a mut Vec<Diagnostic>,
    frames: Vec<Frame>,
    /// The targets of the assignments to properties that [`initialization`] has judged.
    judged_assignments: FxHashSet<ExprId>,
    /// Every annotation, with the code that it covers.
    annotated: OnceCell<Vec<(Span, ExprId)>>,
    /// Kept only for its allocation.
    names: FxHashMap<Name, Span>,
}

pub(super) fn check(module: &Module, file: &mut File) {
    let tree = &file.tree;
    let mut checker = Checker {
        module,
        tree,
        file: file.id,
        diagnostics: &mut file.diagnostics,
        frames: Vec::new(),
        judged_assignments: FxHashSet::default(),
        annotated: OnceCell::new(),
        names: FxHashMap::default(),
    };
    checker.check_imports();
    checker.members(tree.top_level(), Place::File);
    checker.check_written_types();
    checker.drop_suppressed();
}

impl<'a> Checker<'a> {
    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    fn error(&mut self, code: &'static str, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(code, span, message));
    }

    fn error_if(&mut self, is_wrong: bool, code: &'static str, span: Span, message: &str) {
        if is_wrong {
            self.error(code, span, message);
        }
    }

    fn span(&self, expr: ExprId) -> Span {
        self.tree[expr].origin.span
    }

    fn is_script(&self) -> bool {
        self.tree.script().is_some()
    }

    fn is_known(&self, ty: Type) -> bool {
        ty != Type::UNKNOWN && !self.module.contains(ty, Contents::ERROR | Contents::VARIABLE)
    }

    fn without_smart_cast(&self, expr: ExprId) -> ExprId {
        if let ExprKind::SmartCast { value, .. } = self.tree[expr].kind { value } else { expr }
    }

    /// The node of a property of this file.
    fn property_of(&self, callable: CallableId) -> Option<VariableId> {
        match self.module[self.module.original(callable)].provenance {
            Provenance::Source(Declared { file, declaration: Declaration::Variable(property) }) => {
                (file == self.file).then_some(property)
            }
            _ => None,
        }
    }

    fn within(&mut self, frame: Frame, walk: impl FnOnce(&mut Self)) {
        self.frames.push(frame);
        walk(self);
        self.frames.pop();
    }

    fn members(&mut self, members: List<Declaration>, place: Place<'a>) {
        let members = &self.tree[members];
        self.check_property_initialization(members, place);
        for &member in members {
            self.declaration(member, place);
        }
    }

    fn declaration(&mut self, declaration: Declaration, place: Place<'a>) {
        let tree = self.tree;
        self.check_modifiers(declaration, place);
        self.check_name(declaration, place);
        self.check_annotations(declaration, place);
        match declaration {
            Declaration::Class(class) => self.class(&tree[class], place),
            Declaration::Function(id) => {
                let function = &tree[id];
                if let Some(symbol) = function.symbol.filter(|_| function.header.origin.sugar == Sugar::None) {
                    self.check_function(function, symbol, place);
                    self.check_member(declaration, &function.header, symbol, place);
                }
                self.function(id, function.header.status.is(Modifiers::SUSPEND));
            }
            Declaration::Variable(variable) => self.variable(variable, place),
            Declaration::Initializer(block) => {
                let message = "an interface has no state to initialize";
                let in_interface = place.is_in(ClassKind::Interface);
                self.error_if(in_interface, "ANONYMOUS_INITIALIZER_IN_INTERFACE", self.span(block), message);
                self.expr(block);
            }
            Declaration::Script(_) => {}
        }
    }

    fn check_member(&mut self, declaration: Declaration, header: &Header, symbol: CallableId, place: Place) {
        self.check_conflicts(header, symbol, place);
        self.check_exposed_signature(declaration, header, place);
        if let Some(class) = place.class().filter(|_| header.name != Name::INIT) {
            self.check_override(declaration, header, symbol, class);
            self.check_member_variance(declaration, header, class);
        }
    }

    fn class(&mut self, class: &'a ClassDeclaration, place: Place<'a>) {
        // A class whose name was taken has not been resolved.
        let source = self.module.class(class.id).and_then(|symbol| symbol.source);
        let is_this_one = |source: Declared| {
            source.file == self.file
                && matches!(source.declaration, Declaration::Class(id) if std::ptr::eq(&self.tree[id], class))
        };
        if !source.is_some_and(is_this_one) {
            return;
        }
        self.check_bounds(class.type_parameters, class.kind == ClassKind::TypeAlias);
        if class.kind == ClassKind::TypeAlias {
            return;
        }
        self.check_class(class, place);
        self.check_supertypes(class);
        self.check_inherited_members(class);
        self.within(Frame::Class(class.id), |this| this.members(class.members, Place::Class(class)));
    }

    fn variable(&mut self, id: VariableId, place: Place<'a>) {
        let tree = self.tree;
        let variable = &tree[id];
        if variable.kind == VariableKind::Local {
            self.check_local_variable(variable);
        } else if let Some(symbol) = variable.symbol
            && matches!(variable.header.origin.sugar, Sugar::None | Sugar::ConstructorProperty)
        {
            match place.class().filter(|_| variable.kind == VariableKind::EnumEntry) {
                Some(class) => self.check_enum_entry(variable, class),
                None => self.check_property(id, place),
            }
            self.check_member(Declaration::Variable(id), &variable.header, symbol, place);
        }
        if let Some(value) = variable.initializer.or(variable.delegate) {
            self.expr(value);
        }
        for accessor in [variable.getter, variable.setter].into_iter().flatten() {
            if tree[accessor].header.origin.sugar == Sugar::None {
                self.function(accessor, false);
            }
        }
    }

    fn function(&mut self, function: FunctionId, is_suspend: bool) {
        let tree = self.tree;
        self.check_parameter_names(&tree[function]);
        self.within(Frame::Function { function, is_suspend }, |this| {
            tree.for_each_body(Declaration::Function(function), &mut |body| this.expr(body));
        });
    }

    fn expr(&mut self, expr: ExprId) {
        let (m, tree) = (self.module, self.tree);
        match tree[expr].kind {
            ExprKind::Literal(_) => return,
            ExprKind::Access(access) | ExprKind::Call(Call { callee: access, .. }) => match access.target {
                Target::Resolved(resolution) => self.check_use(expr, &access, &tree[resolution]),
                Target::Error | Target::Unresolved => return,
                _ => {}
            },
            ExprKind::Qualifier { class: Some(class), .. } => self.check_class_use(class, self.span(expr)),
            ExprKind::Declaration(declaration) => return self.declaration(declaration, Place::Block),
            ExprKind::Object(class) => return self.class(&tree[class], Place::Block),
            ExprKind::Function { function, .. } => {
                self.check_anonymous_function(&tree[function]);
                let is_suspend = m.function_family(tree[expr].ty).is_none_or(FunctionFamily::is_suspend);
                return self.function(function, is_suspend);
            }
            ExprKind::Loop { .. } => {
                return self.within(Frame::Loop(expr), |this| tree.for_each_child(expr, |child| this.expr(child)));
            }
            ExprKind::Block(statements) => {
                self.check_local_conflicts(&tree[statements]);
                self.check_local_initialization(&tree[statements]);
            }
            ExprKind::GetClass(operand) => self.check_class_literal(operand),
            ExprKind::CallableReference { access, .. } => self.check_reference(&access),
            ExprKind::Assignment { target, .. } => self.check_assignment(target),
            ExprKind::Equality { operator, left, right } => self.check_equality(expr, operator, left, right),
            ExprKind::TypeOperation { operator: TypeOperator::Is | TypeOperator::IsNot, operand, ty } => {
                self.check_instance_test(operand, &tree[ty]);
            }
            ExprKind::When { subject, branches, .. } if tree[expr].origin.sugar != Sugar::If => {
                self.check_branches(subject, &tree[branches]);
            }
            ExprKind::Try { catches, .. } => tree[catches].iter().for_each(|catch| self.check_catch(catch)),
            ExprKind::Return { target, label: None, .. } | ExprKind::Return { target: target @ Some(_), .. }
                if tree[expr].origin.sugar == Sugar::None =>
            {
                self.check_return(expr, target);
            }
            ExprKind::Jump { target: Some(target), .. } => self.check_jump(expr, target),
            _ => {}
        }
        tree.for_each_child(expr, |child| self.expr(child));
    }
}
