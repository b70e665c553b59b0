//! Ranking and unranking: a dense number for each way to pose some tokens in different slots.
//!
//! Each group of equal tokens takes some of the slots that the earlier groups left, and its choice is one digit, in
//! the combinatorial number system. If all tokens differ, that is the Lehmer code. The tokens' orientations, called
//! twists, are further digits.

use smallvec::SmallVec;

use crate::engine::task::tokens::orbits::Pose;

/// A pattern follows no more tokens than this.
pub const MAX_TOKENS: usize = 16;

type Few<T> = SmallVec<[T; MAX_TOKENS]>;

/// Some equal tokens, each of which has `twists` orientations.
#[derive(Clone, Copy)]
pub struct Group {
    pub count: usize,
    pub twists: usize,
}

pub struct Placements {
    slots: usize,
    twist_bits: u32,
    groups: Vec<Group>,
    /// If all tokens differ and the slots fit a word: what each token's slot and twist weigh in the rank.
    weights: Option<Vec<(usize, usize)>>,
    /// Binomial coefficients.
    choose: Vec<[usize; MAX_TOKENS + 1]>,
    /// The ways to twist the tokens in one placement.
    twistings: usize,
    size: usize,
}

impl Placements {
    /// The number of placements, as a float, since it may be far too large to build.
    pub fn count(slots: usize, groups: &[Group]) -> f64 {
        let twistings: f64 =
            groups.iter().map(|group| (group.twists as f64).powi(group.count as i32)).product();
        twistings
            * crate::engine::task::tokens::counts::placements(slots, groups.iter().map(|group| group.count))
    }

    pub fn new(slots: usize, twist_bits: u32, groups: Vec<Group>) -> Self {
        let mut choose = vec![[0_usize; MAX_TOKENS + 1]; slots + 1];
        for n in 0..=slots {
            choose[n][0] = 1;
            for k in 1..=n.min(MAX_TOKENS) {
                choose[n][k] = choose[n - 1][k - 1].saturating_add(choose[n - 1][k]);
            }
        }
        let twistings = groups.iter().map(|group| group.twists.pow(group.count as u32)).product();
        let mut size = twistings;
        let mut free = slots;
        for group in &groups {
            size *= choose[free][group.count];
            free -= group.count;
        }
        let mut weights = None;
        if slots <= 64 && groups.iter().all(|group| group.count == 1) {
            // Each token's digit is worth the number of ways to pose all the later tokens.
            let (mut slot_weight, mut twist_weight) = (size, twistings);
            let by_token = weights.insert(Vec::new());
            for (token, group) in groups.iter().enumerate() {
                slot_weight /= slots - token;
                twist_weight /= group.twists;
                by_token.push((slot_weight, twist_weight));
            }
        }
        Self { slots, twist_bits, groups, weights, choose, twistings, size }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn tokens(&self) -> usize {
        self.groups.iter().map(|group| group.count).sum()
    }

    /// The poses come group by group, and in any order within a group.
    #[inline(always)]
    pub fn rank(&self, poses: impl Iterator<Item = Pose>) -> usize {
        let Some(weights) = &self.weights else { return self.rank_groups(poses.collect()) };
        let mut taken = 0_u64;
        let mut rank = 0;
        for (pose, &(slot_weight, twist_weight)) in poses.zip(weights) {
            let (slot, twist) = self.split(pose);
            let bit = 1 << (slot % 64);
            rank += (slot - (taken & (bit - 1)).count_ones() as usize) * slot_weight + twist * twist_weight;
            taken |= bit;
        }
        rank
    }

    #[inline(always)]
    fn split(&self, pose: Pose) -> (usize, usize) {
        (usize::from(pose) >> self.twist_bits, usize::from(pose) & ((1 << self.twist_bits) - 1))
    }

    fn rank_groups(&self, mut poses: Few<Pose>) -> usize {
        let mut slot_rank = 0;
        let mut twist_rank = 0;
        let mut placed = 0;
        for group in &self.groups {
            let (earlier, own) = poses[..placed + group.count].split_at_mut(placed);
            own.sort_unstable();
            slot_rank *= self.choose[self.slots - placed][group.count];
            for (nth, &pose) in own.iter().enumerate() {
                let (slot, twist) = self.split(pose);
                let taken_below = earlier.iter().filter(|&&other| other < pose).count();
                slot_rank += self.choose[slot - taken_below][nth + 1];
                twist_rank = twist_rank * group.twists + twist;
            }
            placed += group.count;
        }
        slot_rank * self.twistings + twist_rank
    }

    /// The inverse of [`Self::rank`].
    #[inline(always)]
    pub fn unrank(&self, rank: u32, poses: &mut [Pose; MAX_TOKENS]) {
        let mut slot_rank = rank / self.twistings as u32;
        let mut twist_rank = rank % self.twistings as u32;
        let mut twists = [0; MAX_TOKENS];
        let tokens = self.tokens();
        let mut end = tokens;
        for group in self.groups.iter().rev() {
            let begin = end - group.count;
            let mut free = self.slots - begin;
            let ways = self.choose[free][group.count] as u32;
            let mut combination = (slot_rank % ways) as usize;
            slot_rank /= ways;
            for token in (begin..end).rev() {
                let nth = token - begin + 1;
                free = match nth {
                    1 => combination,
                    _ => self.choose[..free].partition_point(|row| row[nth] <= combination) - 1,
                };
                combination -= self.choose[free][nth];
                poses[token] = free as Pose;
                if group.twists > 1 {
                    twists[token] = (twist_rank % group.twists as u32) as Pose;
                    twist_rank /= group.twists as u32;
                }
            }
            // The later groups counted only the slots that this one left.
            for token in begin..end {
                let taken = poses[token];
                for later in poses[end..tokens].iter_mut() {
                    *later += Pose::from(*later >= taken);
                }
            }
            end = begin;
        }
        for (pose, twist) in poses.iter_mut().zip(twists) {
            *pose = *pose << self.twist_bits | twist;
        }
    }

    /// Shows `visit` every placement in which each group keeps to its list of poses.
    pub fn for_each_within(&self, allowed: &[Vec<Pose>], visit: &mut dyn FnMut(&[Pose])) {
        let by_token = self
            .groups
            .iter()
            .zip(allowed)
            .flat_map(|(group, poses)| (0..group.count).map(move |nth| (nth, poses)));
        self.place(&by_token.collect::<Vec<_>>(), &mut Vec::new(), visit);
    }

    fn place(&self, tokens: &[(usize, &Vec<Pose>)], poses: &mut Vec<Pose>, visit: &mut dyn FnMut(&[Pose])) {
        let Some(&(nth, allowed)) = tokens.get(poses.len()) else { return visit(poses) };
        crate::language::checkpoint::spend(allowed.len());
        let slot = |pose: Pose| self.split(pose).0;
        for &pose in allowed {
            let ascends = nth == 0 || poses.last() < Some(&pose);
            if ascends && poses.iter().all(|&other| slot(other) != slot(pose)) {
                poses.push(pose);
                self.place(tokens, poses, visit);
                poses.pop();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_placement_has_its_own_rank_and_comes_back_from_it() {
        // Slots, twist bits, each group's count and twists, and the size as worked out by hand.
        let cases = [
            (6, 0, vec![(1, 1), (1, 1), (1, 1)], 6 * 5 * 4),
            (5, 2, vec![(1, 3), (1, 2)], 5 * 4 * 3 * 2),
            (7, 1, vec![(2, 2), (1, 1), (3, 1)], 21 * 5 * 4 * 4),
            (70, 0, vec![(1, 1), (1, 1)], 70 * 69),
        ];
        for (slots, twist_bits, groups, size) in cases {
            let groups: Vec<_> = groups.iter().map(|&(count, twists)| Group { count, twists }).collect();
            let poses_of = |group: &Group| {
                let twists = group.twists as Pose;
                (0..slots as Pose)
                    .flat_map(|slot| (0..twists).map(move |twist| slot << twist_bits | twist))
                    .collect()
            };
            let allowed: Vec<Vec<Pose>> = groups.iter().map(poses_of).collect();
            assert_eq!(Placements::count(slots, &groups).round(), size as f64);
            let placements = Placements::new(slots, twist_bits, groups);
            let mut ranks = Vec::new();
            placements.for_each_within(&allowed, &mut |poses| {
                let rank = placements.rank(poses.iter().copied());
                let mut back = [0; MAX_TOKENS];
                placements.unrank(rank as u32, &mut back);
                assert_eq!(back[..poses.len()], *poses);
                ranks.push(rank);
            });
            ranks.sort_unstable();
            assert!(placements.size() == size && ranks.into_iter().eq(0..size));
        }
    }
}
