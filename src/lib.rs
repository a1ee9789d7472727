//! See what the Kotlin compiler makes of code.
