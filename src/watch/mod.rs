//! A search as a trace, a graph or a page.
