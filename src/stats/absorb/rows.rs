//! Rows that their effects fit exactly, whatever the slopes.

use crate::stats::indicators::Levels;

/// Leaves out of `rows`, which are the table's, those of any level whose `counts` are all 0. The
/// other levels lose only zeros by that, so once is enough.
pub fn drop_zero_levels(effects: &[Levels], counts: &[f64], rows: &mut Vec<u32>) {
    for Levels { codes, count } in effects {
        let mut has_events = vec![false; *count];
        for &row in rows.iter() {
            has_events[codes[row as usize] as usize] |= counts[row as usize] > 0.0;
        }
        rows.retain(|&row| has_events[codes[row as usize] as usize]);
    }
}

/// Leaves out of `rows` those that are alone in a level, or are so once others have gone.
pub fn drop_singletons(effects: &[Levels], rows: &mut Vec<u32>) {
    /// How many rows a level has, and the exclusive or of their numbers, which for one row is its
    /// number.
    #[derive(Clone, Copy, Default)]
    struct Members {
        count: u32,
        mixed: u32,
    }
    let members_of = |levels: &Levels| {
        let mut members = vec![Members::default(); levels.count];
        for &row in rows.iter() {
            let level = &mut members[levels.codes[row as usize] as usize];
            level.count += 1;
            level.mixed ^= row;
        }
        members
    };
    let mut members = Vec::from_iter(effects.iter().map(members_of));
    let alone = members.iter().flatten().filter(|level| level.count == 1);
    let mut pending = Vec::from_iter(alone.map(|level| level.mixed));
    if pending.is_empty() {
        return;
    }
    let mut is_out = vec![false; effects[0].codes.len()];
    while let Some(row) = pending.pop() {
        if std::mem::replace(&mut is_out[row as usize], true) {
            continue;
        }
        for (levels, members) in effects.iter().zip(&mut members) {
            let level = &mut members[levels.codes[row as usize] as usize];
            level.count -= 1;
            level.mixed ^= row;
            pending.extend((level.count == 1).then_some(level.mixed));
        }
    }
    rows.retain(|&row| !is_out[row as usize]);
}
