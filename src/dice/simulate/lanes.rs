//! The loops of a simulation that run in vector registers, on columns of one length.
//! Each keeps what it needs in locals of its own: one that is captured is read again for every
//! lane, and the loop is not vectorised.

use crate::dice::form::Test;
use crate::engine::Lane;
use fearless_simd::{Level, dispatch};

/// 1 for a face that passes a test without a list, and else 0.
#[inline(always)]
fn passing<L: Lane>(test: &Test<i64>) -> impl Fn(L) -> L + Copy {
    let ([low, high], is_denied) = (test.range.map(L::nearest), test.is_denied);
    move |face| L::of((((low <= face) & (face <= high)) != is_denied).into())
}

/// Adds each face, less a `toll`, times its lane's factor.
pub fn add<L: Lane>(totals: &mut [L], faces: &[L], toll: L, factors: &[L]) {
    dispatch!(Level::new(), _ => {
        let rebate = L::of(0) - toll;
        for (total, (&face, &factor)) in totals.iter_mut().zip(faces.iter().zip(factors)) {
            *total = *total + (face + rebate) * factor;
        }
    })
}

/// Adds its lane's factor for each face that passes.
pub fn count<L: Lane>(totals: &mut [L], faces: &[L], test: &Test<i64>, factors: &[L]) {
    dispatch!(Level::new(), _ => {
        let passes = passing::<L>(test);
        for (total, (&face, &factor)) in totals.iter_mut().zip(faces.iter().zip(factors)) {
            *total = *total + passes(face) * factor;
        }
    })
}

/// Leaves the higher of each pair in `high`, and the lower in `low`.
pub fn order<L: Lane>(high: &mut [L], low: &mut [L]) {
    dispatch!(Level::new(), _ => for (high, low) in high.iter_mut().zip(low.iter_mut()) {
        (*high, *low) = ((*high).max(*low), (*high).min(*low));
    })
}

/// Takes the second roll in the place of each face that passes.
pub fn replace<L: Lane>(faces: &mut [L], test: &Test<i64>, seconds: &[L]) {
    dispatch!(Level::new(), _ => {
        let passes = passing::<L>(test);
        for (face, &second) in faces.iter_mut().zip(seconds) {
            *face = *face + passes(*face) * (second - *face);
        }
    })
}

/// Marks as `live` the lanes that had dice `left`, and takes one off unless the face explodes.
/// Tells whether any are left.
pub fn explode<L: Lane>(left: &mut [L], live: &mut [L], faces: &[L], trigger: &Test<i64>) -> bool {
    dispatch!(Level::new(), _ => {
        let (explodes, mut most) = (passing::<L>(trigger), L::of(0));
        for (left, (live, &face)) in left.iter_mut().zip(live.iter_mut().zip(faces)) {
            *live = (*left).min(L::of(1));
            *left = *left - *live + explodes(face) * *live;
            most = most.max(*left);
        }
        most > L::of(0)
    })
}

pub fn widen<L: Lane>(column: &[L]) -> Vec<i64> {
    let mut wide = vec![0; column.len()];
    dispatch!(Level::new(), _ => for (wide, &cell) in wide.iter_mut().zip(column) {
        *wide = cell.into();
    });
    wide
}
