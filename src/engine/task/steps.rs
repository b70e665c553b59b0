//! Distances on a board, or in any other graph of a few numbered places.

/// The fewest steps from any of `sources` to each of so many places.
pub fn steps_from<Neighbours: Iterator<Item = usize>>(
    sources: impl IntoIterator<Item = usize>,
    places: usize,
    neighbours: impl Fn(usize) -> Neighbours,
) -> Vec<Option<usize>> {
    let mut steps = vec![None; places];
    let mut queue: std::collections::VecDeque<_> = sources.into_iter().map(|source| (source, 0)).collect();
    while let Some((place, so_far)) = queue.pop_front() {
        if steps[place].is_none() {
            steps[place] = Some(so_far);
            queue.extend(neighbours(place).map(|next| (next, so_far + 1)));
        }
    }
    steps
}
