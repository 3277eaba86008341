//! Ticks against pixels.

/// A stretch in which nothing happens takes no more room than this many ticks.
const LONGEST_STRETCH: i64 = 40;

/// Linear, but for long idle stretches, which are squeezed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    /// Ticks with their x, ascending. There are at least two.
    knots: Vec<[i64; 2]>,
}

impl Axis {
    /// `ticks` are those at which something happens, ascending. Room is left after the last, to drag things into.
    pub(super) fn new(ticks: &[i64], left: i32, right: i32) -> Self {
        let mut knots = vec![[ticks.first().copied().unwrap_or(0), 0]];
        for &tick in ticks {
            let [last, length] = knots[knots.len() - 1];
            if tick > last {
                knots.push([tick, length + (tick - last).min(LONGEST_STRETCH)]);
            }
        }
        let [last, length] = knots[knots.len() - 1];
        let spare = 6 + length / 12;
        knots.push([last + spare, length + spare]);
        for knot in &mut knots {
            knot[1] = i64::from(left) + knot[1] * i64::from((right - left).max(1)) / (length + spare);
        }
        Self { knots }
    }

    pub fn first(&self) -> i64 {
        self.knots[0][0]
    }

    pub fn last(&self) -> i64 {
        self.knots[self.knots.len() - 1][0]
    }

    pub fn x(&self, tick: i64) -> i32 {
        self.convert(tick, 0) as i32
    }

    pub fn tick_at(&self, x: i32) -> i64 {
        self.convert(x.into(), 1)
    }

    /// The next tick of a playback, which crosses the picture in a few seconds however many ticks it has.
    pub fn advance(&self, tick: i64) -> i64 {
        self.tick_at(self.x(tick) + (self.x(self.last()) - self.x(self.first())) / 60).max(tick + 1)
    }

    /// Each stretch between two ticks at which something happens, and whether it is squeezed.
    pub(super) fn stretches(&self) -> impl Iterator<Item = (i64, i64, bool)> {
        self.knots.windows(2).map(|pair| (pair[0][0], pair[1][0], pair[1][0] - pair[0][0] > LONGEST_STRETCH))
    }

    /// From one column of the knots to the other, rounded and kept within the axis.
    fn convert(&self, value: i64, from: usize) -> i64 {
        let next = self.knots.partition_point(|knot| knot[from] <= value).clamp(1, self.knots.len() - 1);
        let (low, high, to) = (self.knots[next - 1], self.knots[next], 1 - from);
        let span = (high[from] - low[from]).max(1);
        low[to] + ((value - low[from]).clamp(0, span) * (high[to] - low[to]) + span / 2) / span
    }
}
