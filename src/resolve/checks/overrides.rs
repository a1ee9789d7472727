//! A member against those that it overrides.

use super::Checker;
use crate::diagnostic::Diagnostic;
use crate::fir::*;
use crate::syntax::SyntaxKind::OVERRIDE_KEYWORD;

impl Checker<'_> {
    pub(super) fn has_known_inputs(&self, callable: CallableId) -> bool {
        let symbol = &self.module[callable];
        symbol.parameters.iter().map(|parameter| parameter.ty).chain(symbol.receiver).all(|ty| self.is_known(ty))
    }

    pub(super) fn check_override(
        &mut self,
        declaration: Declaration,
        header: &Header,
        member: CallableId,
        class: &ClassDeclaration,
    ) {
        let m = self.module;
        let is_override = header.status.is(Modifiers::OVERRIDE);
        let is_name_of_any = matches!(header.name, Name::EQUALS | Name::HASH_CODE | Name::TO_STRING);
        if !is_override && !is_name_of_any && m.class(class.id).is_none_or(|it| it.supertypes() == [Type::ANY]) {
            return;
        }
        let is_in_reach = |&base: &CallableId| {
            let base = &m[m.original(base)];
            base.kind == m[member].kind
                && base.markers.deprecation.is_none_or(|it| it.level != DeprecationLevel::Hidden)
                && base.status().visibility != Visibility::Package
                && !base.markers.annotations.contains(&ClassId::PLATFORM_DEPENDENT)
                && (base.status().visibility != Visibility::Internal
                    || matches!(base.provenance, Provenance::Source(_)))
        };
        let bases = m.overridden(member);
        if bases.is_empty() && is_override {
            return self.report_nothing_to_override(header, member, class);
        }
        for base in bases.iter().copied().filter(is_in_reach) {
            if !self.has_known_inputs(member) || !self.has_known_inputs(base) {
                continue;
            }
            if !is_override {
                let message = format!("this hides {}: add `override`, or rename it", self.inherited(base));
                return self.error("VIRTUAL_MEMBER_HIDDEN", header.name_span, message);
            }
            self.check_override_status(header, base);
            self.check_override_type(header, member, base);
        }
        if let (Declaration::Function(function), true) = (declaration, is_override) {
            let tree = self.tree;
            for default in tree[tree[function].parameters].iter().filter_map(|&parameter| tree[parameter].initializer) {
                let message = "an override takes its default values from the function that it overrides";
                self.error("DEFAULT_VALUE_NOT_ALLOWED_IN_OVERRIDE", self.span(default), message);
            }
        }
    }

    /// `Base.name`, quoted.
    fn inherited(&self, base: CallableId) -> String {
        let m = self.module;
        let owner = m[m.original(base)].owner.map(|owner| m.readable_class(owner)).unwrap_or_default();
        format!("`{owner}.{}`", m.text(m[base].name))
    }

    fn report_nothing_to_override(&mut self, header: &Header, member: CallableId, class: &ClassDeclaration) {
        let m = self.module;
        let namesakes = m.inherited_members(class.id, header.name);
        if self.has_known_ancestors(class.id) && namesakes.iter().chain([&member]).all(|&it| self.has_known_inputs(it))
        {
            let message = format!("no supertype has `{}` with this signature", m.text(header.name));
            let help =
                (!namesakes.is_empty()).then(|| format!("the supertypes have:\n{}", m.readable_signatures(namesakes)));
            let span = self.modifier_span(header, OVERRIDE_KEYWORD);
            self.report(Diagnostic { help, ..Diagnostic::error("NOTHING_TO_OVERRIDE", span, message) });
        }
    }

    fn check_override_status(&mut self, header: &Header, base: CallableId) {
        let (own, inherited) = (header.status, self.module[base].status());
        let is_weaker = matches!(
            (own.visibility, inherited.visibility),
            (Visibility::Private, _) | (Visibility::Protected | Visibility::Internal, Visibility::Public)
        );
        let gains = |modifier| own.is(modifier) && !inherited.is(modifier);
        let loses = |modifier| inherited.is(modifier) && !own.is(modifier);
        let (code, problem) = match () {
            _ if inherited.modality == Modality::Final => ("OVERRIDING_FINAL_MEMBER", "is final: declare it `open`"),
            _ if is_weaker => {
                ("CANNOT_WEAKEN_ACCESS_PRIVILEGE", "is more visible, and an override cannot take that away")
            }
            _ if loses(Modifiers::MUTABLE) => ("VAR_OVERRIDDEN_BY_VAL", "is a `var`, so its override has to be one"),
            _ if loses(Modifiers::SUSPEND) => ("SUSPEND_OVERRIDDEN_BY_NON_SUSPEND", "is a `suspend` function"),
            _ if gains(Modifiers::SUSPEND) => ("NON_SUSPEND_OVERRIDDEN_BY_SUSPEND", "is not a `suspend` function"),
            _ => return,
        };
        self.error(code, header.name_span, format!("{} {problem}", self.inherited(base)));
    }

    fn check_override_type(&mut self, header: &Header, member: CallableId, base: CallableId) {
        let m = self.module;
        let (Some(&own), Some(&inherited)) = (m[member].return_type.get(), m[base].return_type.get()) else { return };
        if own == inherited || !self.is_known(own) || !self.is_known(inherited) {
            return;
        }
        let own_parameters = m[member].type_parameters.iter().map(|&parameter| m.parameter_type(parameter));
        let inherited = Substitution::new(&m[base].type_parameters, own_parameters).apply(m, inherited);
        let (code, allowed) = match () {
            _ if m[base].is(Modifiers::MUTABLE) && m[member].is(Modifiers::MUTABLE) => {
                ("VAR_TYPE_MISMATCH_ON_OVERRIDE", "")
            }
            _ if m[base].is_variable() => ("PROPERTY_TYPE_MISMATCH_ON_OVERRIDE", " or a subtype"),
            _ => ("RETURN_TYPE_MISMATCH_ON_OVERRIDE", " or a subtype"),
        };
        if !m.is_subtype(own, inherited) || allowed.is_empty() && !m.is_subtype(inherited, own) {
            let [own, inherited] = [own, inherited].map(|ty| m.readable(ty));
            let message =
                format!("an override of {} has to be `{inherited}`{allowed}, not `{own}`", self.inherited(base));
            self.error(code, header.name_span, message);
        }
    }
}
