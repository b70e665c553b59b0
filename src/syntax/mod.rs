//! Text to a syntax tree with spans.
