//! Generated code can have thousands of overloads of one name. These are indexed by the classes that they take.

use rustc_hash::FxHashMap;

use super::Module;
use crate::fir::*;

/// A shorter list is simply read through.
pub(super) const MIN_INDEXED: usize = 32;

/// Names a list of overloads.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Overloads {
    /// One that the module keeps, by its address.
    Kept(usize),
    Members(Type, Name),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Input {
    Receiver,
    Parameter(usize),
}

/// Positions in a list, by [`Module::required_class`].
type Index = FxHashMap<Option<ClassId>, Vec<usize>>;

pub(super) type OverloadIndexes = Memo<(Overloads, Input), Index>;

impl Module {
    /// The class that a value must inherit from, where no conversion can make another one fit.
    fn required_class(&self, callable: CallableId, input: Input) -> Option<ClassId> {
        let symbol = Some(&self[callable]).filter(|symbol| !symbol.is_variable())?;
        let ty = match input {
            Input::Receiver => symbol.receiver?,
            Input::Parameter(index) => {
                symbol.parameters.iter().take_while(|parameter| parameter.vararg.is_none()).nth(index)?.ty
            }
        };
        let is_exact = |class: &Class| class.source.is_some() && !class.status.is(Modifiers::FUN);
        self.class_of(ty).filter(|&class| self.class(class).is_some_and(is_exact))
    }

    fn overload_index(&self, list: Overloads, input: Input, callables: impl Iterator<Item = CallableId>) -> &Index {
        self.overload_indexes.get_or((list, input), || {
            let mut index = Index::default();
            for (position, callable) in callables.enumerate() {
                index.entry(self.required_class(callable, input)).or_default().push(position);
            }
            index
        })
    }

    /// The positions, in order, of all that may take values of the given classes, and of some that do not.
    pub(super) fn overloads_taking(
        &self,
        list: Overloads,
        callables: impl Iterator<Item = CallableId> + Clone,
        given: impl Iterator<Item = (Input, ClassId)>,
    ) -> Option<Vec<usize>> {
        let groups = |(input, class): (Input, ClassId)| {
            let index = self.overload_index(list, input, callables.clone());
            let classes = self.ancestors(class).iter().map(|ancestor| Some(ancestor.0));
            classes.chain([None]).filter_map(|class| index.get(&class))
        };
        let given = given.filter(|&(_, class)| class != ClassId::NOTHING);
        let fewest = given.map(groups).min_by_key(|groups| groups.clone().map(Vec::len).sum::<usize>())?;
        let mut positions: Vec<usize> = fewest.flatten().copied().collect();
        positions.sort_unstable();
        Some(positions)
    }

    /// The first of `namesakes`, which the module keeps, that is a rival. A rival takes the same classes as `own`.
    pub(super) fn find_rival(
        &self,
        own: CallableId,
        namesakes: &[CallableId],
        is_rival: impl Fn(CallableId) -> bool,
    ) -> Option<CallableId> {
        if namesakes.len() < MIN_INDEXED {
            return namesakes.iter().copied().find(|&other| is_rival(other));
        }
        let list = Overloads::Kept(namesakes.as_ptr().addr());
        let alike = (0..self[own].parameters.len()).map(Input::Parameter).chain([Input::Receiver]).map(|input| {
            self.overload_index(list, input, namesakes.iter().copied()).get(&self.required_class(own, input))
        });
        let fewest = alike.min_by_key(|positions| positions.map(Vec::len))??;
        fewest.iter().map(|&position| namesakes[position]).find(|&other| is_rival(other))
    }
}
