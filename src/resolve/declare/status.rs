//! Fills in the visibility and the modality that the source leaves unsaid.

use crate::fir::*;
use crate::resolve::Resolver;
use crate::source::Span;

fn or_default(status: &mut Status, visibility: Visibility, modality: Modality) {
    if status.visibility == Visibility::Unknown {
        status.visibility = visibility;
    }
    if status.modality == Modality::Unknown {
        status.modality = modality;
    }
}

impl Resolver<'_> {
    pub(super) fn settle_class_status(&mut self, class: ClassDeclarationId) {
        let visibility =
            if self.module.class_name(self[class].id).is_local { Visibility::Local } else { Visibility::Public };
        let modality = if self[class].kind == ClassKind::Interface { Modality::Abstract } else { Modality::Final };
        or_default(&mut self[class].header.status, visibility, modality);
    }

    pub(super) fn settle_function_status(&mut self, function: FunctionId, owner: Option<ClassId>) {
        let Function { header, body, kind, .. } = self[function];
        let mut status = header.status;
        if kind != FunctionKind::Named
            && owner
                .and_then(|owner| self.module.class(owner))
                .is_some_and(|owner| owner.status.modality == Modality::Sealed)
        {
            or_default(&mut status, Visibility::Protected, Modality::Final);
        }
        self[function].header.status = self.member_status(status, body.is_some(), owner);
    }

    pub(super) fn settle_property_status(&mut self, property: VariableId, owner: Option<ClassId>) {
        let Variable { header, initializer, getter, setter, .. } = self[property];
        let has_body = initializer.is_some()
            || [getter, setter].into_iter().flatten().any(|accessor| self[accessor].body.is_some());
        self[property].header.status = self.member_status(header.status, has_body, owner);
    }

    fn member_status(&self, mut status: Status, has_body: bool, owner: Option<ClassId>) -> Status {
        let in_interface = owner.is_some_and(|owner| self.module.kind_of(owner) == Some(ClassKind::Interface));
        let is_override = status.is(Modifiers::OVERRIDE) && owner.is_some();
        let modality = match () {
            _ if in_interface && status.is_private() => Modality::Final,
            _ if in_interface && !has_body => Modality::Abstract,
            _ if in_interface || is_override => Modality::Open,
            _ => Modality::Final,
        };
        or_default(&mut status, if is_override { Visibility::Unknown } else { Visibility::Public }, modality);
        status
    }

    /// Accessors are as visible as their property, unless they say otherwise.
    pub(in crate::resolve) fn settle_accessor_status(&mut self, accessor: FunctionId, property: VariableId) {
        let inherited = self[property].header.status;
        or_default(&mut self[accessor].header.status, inherited.visibility, inherited.modality);
    }

    pub(in crate::resolve) fn resolve_statuses(&mut self) {
        self.for_classes_in(self.file.tree.top_level(), |this, class| {
            this.for_nest(class, |this, class| this.ensure_statuses(this[class].id))
        });
    }

    /// Gives overrides the visibility and the modifiers of what they override, supertypes first.
    pub(super) fn ensure_statuses(&mut self, class: ClassId) {
        let m = self.module;
        let Some((symbol, source)) = m.class(class).and_then(|symbol| Some((symbol, symbol.source?))) else { return };
        self.detour(source.file, Span::default(), |this| {
            let Some(state) = this.file.classes.get_mut(&class).filter(|state| !state.statuses_started) else { return };
            state.statuses_started = true;
            let declaration = state.declaration;
            for superclass in symbol.supertypes().iter().filter_map(|&supertype| m.class_of(supertype)) {
                this.ensure_statuses(superclass);
            }
            for member in this[declaration].members.ids() {
                this.inherit_status(this[member]);
            }
        });
    }

    fn inherit_status(&mut self, member: Declaration) {
        let m = self.module;
        let Some(symbol) = self.file.tree.symbol(member).filter(|&symbol| m[symbol].status.get().is_none()) else {
            return;
        };
        let status = match member {
            Declaration::Function(function) => &mut self[function].header.status,
            Declaration::Variable(property) => &mut self[property].header.status,
            _ => return,
        };
        let bases = || m.overridden(symbol).iter().map(|&base| m[base].status());
        status.modifiers |= bases().fold(Modifiers::empty(), |all, base| all | base.modifiers)
            & (Modifiers::OPERATOR | Modifiers::INFIX);
        let visibilities = || {
            bases().map(|base| {
                if base.visibility == Visibility::ProtectedAndPackage { Visibility::Protected } else { base.visibility }
            })
        };
        let widest = visibilities().find(|&visibility| visibility == Visibility::Public).or(visibilities().next());
        or_default(status, widest.unwrap_or(Visibility::Public), Modality::Open);
        m[symbol].status.get_or_init(|| *status);
    }
}
