//! The hash table of the last position of each five-byte string.
//!
//! A string's **key** has its slot index in the low bits, and more of its hash in the top ten. Its
//! **entry** is its key plus its position. So the difference of two entries is a distance when the
//! strings are equal, and nearly always far too large when they are not: the encoder detects a miss
//! without reading the earlier bytes.

/// The bytes that a key hashes. Five yield fewer and longer matches than four.
pub(super) const KEY_LEN: usize = 5;

const SLOT_BITS: u32 = 13;
const MAX_SLOTS: usize = 1 << SLOT_BITS;
const INITIAL_SLOTS: usize = 512;
const MIN_SLOTS: usize = 64;
const CHECK_BITS: u32 = 0xffc0_0000;

#[repr(align(64))]
pub(super) struct Slots([u32; MAX_SLOTS]);

pub(super) struct HashTable<'a> {
    slots: &'a mut Slots,
    hasher: Hasher,
}

#[derive(Clone, Copy)]
pub(super) struct Hasher {
    key_bits: u32,
}

/// Its low half is under `MAX_SLOTS`. It is signed because SSE2 compares only such words.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(i32);

impl<'a> HashTable<'a> {
    /// Returns an empty table of at most `INITIAL_SLOTS`. Clearing slots is much of the cost of a
    /// short block, or of one with few matches.
    #[inline(always)]
    pub(super) fn new_cleared(slots: &'a mut Slots, uncompressed_len: usize) -> Self {
        let slot_count = get_slot_count(uncompressed_len).min(INITIAL_SLOTS);
        slots.0[..slot_count].fill(0);
        Self {
            slots,
            hasher: Hasher::for_slots(slot_count),
        }
    }

    /// Grows to the slot count for `uncompressed_len`. Each entry is copied to every slot that its
    /// string may now have, with that slot's new index bits added, as they are to its key.
    #[inline(always)]
    pub(super) fn grow_for(&mut self, uncompressed_len: usize) {
        let slot_count = (self.hasher.key_bits & !CHECK_BITS) as usize + 1;
        let new_slot_count = get_slot_count(uncompressed_len);
        let (old, new) = self.slots.0[..new_slot_count].split_at_mut(slot_count);
        for (copy, new_bits) in new
            .chunks_exact_mut(slot_count)
            .zip((slot_count..).step_by(slot_count))
        {
            for (slot, entry) in copy.iter_mut().zip(&*old) {
                *slot = entry.wrapping_add(new_bits as u32);
            }
        }
        self.hasher = Hasher::for_slots(new_slot_count);
    }

    /// The same table by value, which the compiler can keep in registers.
    #[inline(always)]
    pub(super) fn reborrow(&mut self) -> HashTable<'_> {
        HashTable {
            slots: self.slots,
            hasher: self.hasher,
        }
    }

    #[inline(always)]
    pub(super) fn hasher(&self) -> Hasher {
        self.hasher
    }

    /// Inserts `entry`, and returns its likely distance from the entry that it replaces.
    #[inline(always)]
    pub(super) fn replace_entry(&mut self, key: Key, entry: u32) -> u32 {
        // SAFETY: the low 16 bits of `key` are under `MAX_SLOTS`, the length of `slots`.
        let slot = unsafe { self.slots.0.get_unchecked_mut(usize::from(key.0 as u16)) };
        entry.wrapping_sub(std::mem::replace(slot, entry))
    }
}

#[inline(always)]
fn get_slot_count(uncompressed_len: usize) -> usize {
    uncompressed_len
        .clamp(MIN_SLOTS, MAX_SLOTS)
        .next_power_of_two()
}

impl Hasher {
    #[inline(always)]
    fn for_slots(slots: usize) -> Self {
        Self {
            key_bits: CHECK_BITS | (slots as u32 - 1),
        }
    }

    /// The key of a string, from its first four bytes and its last four.
    #[inline(always)]
    pub(super) fn compute_key(self, head: [u8; 4], tail: [u8; 4]) -> Key {
        let sum = u32::from_le_bytes(head).wrapping_add(u32::from_le_bytes(tail) << 1);
        Key((sum.wrapping_mul(0x9e37_79b1).rotate_left(SLOT_BITS) & self.key_bits) as i32)
    }
}

impl Key {
    /// Positions may wrap, since only their differences are used.
    #[inline(always)]
    pub(super) fn to_entry(self, position: u32) -> u32 {
        position.wrapping_add_signed(self.0)
    }
}
