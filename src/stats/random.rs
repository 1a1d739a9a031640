//! Random streams. Each replicate has its own, so the threads' order can't matter.

use rand::SeedableRng;
use rand::seq::SliceRandom;

/// A generator that gives the same numbers on every machine.
pub type Random = rand_chacha::ChaCha8Rng;

/// One of a seed's independent streams.
pub fn stream(seed: u64, index: u64) -> Random {
    let mut random = Random::seed_from_u64(seed);
    random.set_stream(index);
    random
}

/// `count` of the numbers below `total`, ascending, and then the others.
pub fn partition(total: usize, count: usize, random: &mut Random) -> (Vec<u32>, Vec<u32>) {
    let mut is_drawn: Vec<bool> = (0..total).map(|at| at < count).collect();
    is_drawn.shuffle(random);
    (0..total as u32).partition(|&at| is_drawn[at as usize])
}
