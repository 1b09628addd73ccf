//! The first half of a step: which moves of a batch stay within the threshold. The nodes' slopes tell, without a read.

use super::block::{Block, CELL_BITS, CELLS, Choice, GROUP_BITS, GROUPS, Nodes, SLACK_WORDS, TURNS};
use super::rulebook::Rulebook;
use crate::platform::{Vector, Vectors};

/// A move's word has its parent's place in the batch, the cell that the tile leaves, its class, and the blank's turn.
pub(super) const FROM_SHIFT: u32 = 16;
pub(super) const CLASS_SHIFT: u32 = FROM_SHIFT + CELL_BITS as u32;
pub(super) const TURN_SHIFT: u32 = CLASS_SHIFT + CELL_BITS as u32;

/// The moves that survive, in the order of their parents' blocks. After them are leftovers.
pub(super) struct Moves {
    pub count: usize,
    pub words: Vec<u32>,
    pub slacks: [Vec<u32>; SLACK_WORDS],
}

impl Moves {
    pub fn new(room: usize) -> Self {
        Self { count: 0, words: vec![0; room], slacks: std::array::from_fn(|_| vec![0; room]) }
    }

    /// Lists the survivors, and returns how many moves the automaton allowed. `floors` are those of a probe.
    #[inline(always)]
    pub fn list<S: Vectors>(
        &mut self,
        s: S,
        rules: &Rulebook,
        batch: &[Nodes<S::Vector>],
        floors: &[u16],
    ) -> u32 {
        let (zero, one, mut allowed, mut count) = (s.splat(0), s.splat(1), 0, 0);
        let (words, [low_slacks, high_slacks]) =
            (&mut self.words[..], self.slacks.each_mut().map(|slacks| &mut slacks[..]));
        for (Nodes { block, lanes }, first) in batch.iter().zip((0..).step_by(S::LANES)) {
            let (neighbours, places) = (block.blank.pick(&rules.neighbours), s.numbers() + s.splat(first));
            let mut turns = block.state & s.splat((1 << TURNS) - 1);
            while let moving @ 1.. = lanes & !S::Vector::passed(turns.equals(zero)) {
                let lowest = turns & (zero - turns);
                // 1, 2, 4 and 8 give 0, 1, 2 and 3.
                let turn = (lowest >> one) - (lowest >> s.splat(3));
                let neighbour = neighbours >> (turn << s.splat(3));
                let (from, back) = (
                    neighbour & s.splat(CELLS as u32 - 1),
                    neighbour >> s.splat(CELL_BITS as u32) & s.splat(TURNS - 1),
                );
                let class = class_at(s, block, from);
                let slacks = slacks_after(s, rules, block, class, back);
                // A byte that has gone below 0 has its highest bit set.
                let mut alive =
                    moving & S::Vector::passed(((slacks[0] | slacks[1]) & s.splat(0x8080_8080)).equals(zero));
                if !floors.is_empty() {
                    alive &= reaching(s, floors, block.depth + one, slacks);
                }
                let word = places
                    | from << s.splat(FROM_SHIFT)
                    | class << s.splat(CLASS_SHIFT)
                    | turn << s.splat(TURN_SHIFT);
                let order = s.packing(alive);
                word.reordered(order).store(&mut words[count..]);
                slacks[0].reordered(order).store(&mut low_slacks[count..]);
                slacks[1].reordered(order).store(&mut high_slacks[count..]);
                (allowed, count) = (allowed + moving.count_ones(), count + alive.count_ones() as usize);
                turns = turns ^ lowest;
            }
        }
        self.count = count;
        allowed
    }
}

#[inline(always)]
fn class_at<S: Vectors>(s: S, block: &Block<S::Vector>, cell: S::Vector) -> S::Vector {
    let (cell, zero) = (s.splat(1) << cell, s.splat(0));
    let mut class = zero;
    for (bit, &cells) in block.board.iter().enumerate() {
        class = class | s.splat(1 << bit).or_where((cells & cell).equals(zero), zero);
    }
    class
}

/// Once the tile of `class` has taken its `turn`.
#[inline(always)]
fn slacks_after<S: Vectors>(
    s: S,
    rules: &Rulebook,
    block: &Block<S::Vector>,
    class: S::Vector,
    turn: S::Vector,
) -> [S::Vector; SLACK_WORDS] {
    let (mut slacks, partitions) = (block.slacks, block.partitions[..rules.partitions()].chunks(4));
    for (slack, (seats, partitions)) in slacks.iter_mut().zip(rules.seats.iter().zip(partitions)) {
        let (mut seats, mut unit) = (class.pick(&seats.0), s.splat(1));
        for groups in partitions {
            let slopes = Choice::new(s, seats & s.splat(GROUPS as u32 - 1)).get(&groups.slopes);
            let bit = (seats >> s.splat(GROUP_BITS) & s.splat(u32::BITS - 1)) + turn;
            *slack = *slack - (unit & (s.splat(0) - (slopes >> bit & s.splat(1))));
            (seats, unit) = (seats >> s.splat(8), unit << s.splat(8));
        }
    }
    slacks
}

/// As `probe::reserve`, but modulo 256.
#[inline(always)]
pub(super) fn reserves<S: Vectors>(s: S, slacks: [S::Vector; SLACK_WORDS]) -> S::Vector {
    ((slacks[0] + slacks[1]) * s.splat(0x0101_0101)) >> s.splat(24)
}

/// The lanes whose reserves reach the floors at their depths.
#[inline(always)]
fn reaching<S: Vectors>(
    s: S,
    floors: &[u16],
    mut depths: S::Vector,
    slacks: [S::Vector; SLACK_WORDS],
) -> u32 {
    for depth in depths.lanes_mut() {
        *depth = floors.get(*depth as usize).map_or(0, |&floor| floor.into());
    }
    S::Vector::passed(((reserves(s, slacks) - depths) >> s.splat(31)).equals(s.splat(0)))
}
