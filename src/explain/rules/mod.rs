//! The rules, one to a file. Each holds its own documentation.

mod array_equality;
mod boxed_identity;
mod dangling_else;
mod delegation_bypasses_override;
mod eager_boolean_infix;
mod else_if_postfix;
mod else_swallows_operator;
mod elvis_precedence;
mod erased_cast;
mod float_equality_by_static_type;
mod function_returns_lambda;
mod infix_precedence;
mod int_arithmetic_before_widening;
mod labeled_return_continues;
mod leading_operator_newline;
mod let_elvis_fallthrough;
mod member_beats_extension;
mod negative_literal_call;
mod non_local_return;
mod nullable_to_string;
mod open_member_in_init;
mod outer_receiver_fallback;
mod plus_assign_copies;
mod plus_iterable_element;
mod positional_destructuring;
mod postfix_self_assign;
mod read_before_init;
mod remove_element_not_index;
mod return_newline;
mod static_extension_dispatch;
mod template_member_access;
mod trailing_lambda_next_line;
mod vararg_array_not_spread;
mod when_subject_condition;

mod prelude {
    pub(super) use crate::explain::context::*;
    pub(super) use crate::explain::finding::Finding;
    pub(super) use crate::explain::fix::Edit;
    pub(super) use crate::explain::rule::{Check, Family, On, Rule, example};
    pub(super) use crate::fir::*;
    pub(super) use crate::source::Span;
    pub(super) use crate::syntax::Precedence;
}

/// Every rule, by family.
pub static RULES: &[&super::Rule] = &[
    &else_if_postfix::RULE,
    &else_swallows_operator::RULE,
    &elvis_precedence::RULE,
    &leading_operator_newline::RULE,
    &trailing_lambda_next_line::RULE,
    &function_returns_lambda::RULE,
    &negative_literal_call::RULE,
    &infix_precedence::RULE,
    &dangling_else::RULE,
    &template_member_access::RULE,
    &return_newline::RULE,
    &non_local_return::RULE,
    &labeled_return_continues::RULE,
    &let_elvis_fallthrough::RULE,
    &postfix_self_assign::RULE,
    &plus_assign_copies::RULE,
    &when_subject_condition::RULE,
    &positional_destructuring::RULE,
    &delegation_bypasses_override::RULE,
    &member_beats_extension::RULE,
    &nullable_to_string::RULE,
    &remove_element_not_index::RULE,
    &plus_iterable_element::RULE,
    &vararg_array_not_spread::RULE,
    &outer_receiver_fallback::RULE,
    &static_extension_dispatch::RULE,
    &boxed_identity::RULE,
    &erased_cast::RULE,
    &float_equality_by_static_type::RULE,
    &open_member_in_init::RULE,
    &array_equality::RULE,
    &read_before_init::RULE,
    &int_arithmetic_before_widening::RULE,
    &eager_boolean_infix::RULE,
];
