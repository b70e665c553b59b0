//! A board packed into one integer, with a few bits for each slot.
//!
//! Up to 16 slots fit a `u64`, and up to 25 a `u128`. A move is two exclusive ors, so a node is cheap to copy and
//! change.

use std::hash::Hash;
use std::ops::{BitXor, Shl, Shr};

use crate::engine::task::tokens::sliding_tiles::Slot;

/// The most slots that fit a `u128`, at five bits each.
pub const MAX_SLOTS: usize = 25;

/// Arrays by slot or by tile have this length. An index taken modulo it needs no bounds check.
pub const CAPACITY: usize = 32;

/// A token's number. Equal tiles have different ones, and all holes have the same.
pub type Tile = u8;

pub trait Board:
    Copy
    + Eq
    + Hash
    + Send
    + Sync
    + 'static
    + From<u32>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS_PER_SLOT: u32;

    fn low_bits(self) -> usize;

    #[inline(always)]
    fn get(self, slot: Slot) -> u8 {
        ((self >> (u32::from(slot) * Self::BITS_PER_SLOT)).low_bits() % (1 << Self::BITS_PER_SLOT)) as u8
    }

    /// The board with `bits` applied to one slot by exclusive or.
    #[inline(always)]
    fn flip(self, slot: Slot, bits: u8) -> Self {
        self ^ (Self::from(bits.into()) << (u32::from(slot) * Self::BITS_PER_SLOT))
    }

    /// Packs the numbers, one for each slot in order.
    fn of(numbers: impl Iterator<Item = u8>) -> Self {
        numbers.zip(0..).fold(Self::from(0), |board, (number, slot)| board.flip(slot, number))
    }
}

impl Board for u64 {
    const BITS_PER_SLOT: u32 = 4;

    #[inline(always)]
    fn low_bits(self) -> usize {
        self as usize
    }
}

impl Board for u128 {
    const BITS_PER_SLOT: u32 = 5;

    #[inline(always)]
    fn low_bits(self) -> usize {
        self as usize
    }
}
