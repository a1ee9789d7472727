//! What ends a runaway program.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budgets {
    /// A step is a call, a round of a loop, or about as much work inside a primitive.
    pub steps: u64,
    /// Bytes of live objects and of stack.
    pub memory: usize,
    /// A call deeper than this throws `StackOverflowError`. Such calls take no native stack.
    pub depth: usize,
    /// The same for the calls that do: `toString`, `equals` and `hashCode` from a primitive, and static initializers.
    /// Each takes under 2 KiB in an optimised build.
    pub native_depth: usize,
}

impl Default for Budgets {
    fn default() -> Self {
        Self { steps: 1_000_000_000, memory: 1 << 30, depth: 50_000, native_depth: 5_000 }
    }
}

impl Budgets {
    /// For a run that must end within a moment, on a native stack of 1 MiB.
    pub const SMALL: Self = Self { steps: 2_000_000, memory: 64 << 20, depth: 10_000, native_depth: 100 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    Steps,
    Memory,
}

impl fmt::Display for Budget {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Steps => "step",
            Self::Memory => "memory",
        })
    }
}
