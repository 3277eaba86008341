//! Hazards the slow way: every access is kept, each barrier visits all of them, and each use is compared with each.

use barrier_lab::internals::d3d12::{Accesses as A, SyncScopes as S};

use crate::programs::{Barrier, Extent, LOOSE, Line, Range, Use};

#[derive(Default)]
struct Access {
    subresource: (usize, u32),
    /// `None` for a barrier.
    used: Option<Use>,
    touches_memory: bool,
    is_write: bool,
    held_back: S,
    is_flushed: bool,
    visible: A,
    is_given_up: bool,
    was_named: bool,
    was_awaited_by_name: bool,
    /// The open splits whose first half waited for it.
    splits: Vec<Range>,
}

/// The index of the first line that has a hazard, and the rule of each pair there.
pub fn first_hazard(lines: &[Line]) -> Option<(usize, Vec<&'static str>)> {
    let mut accesses = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let mut rules = Vec::new();
        match line {
            Line::Use(range, used) => rules = run_use(&mut accesses, range, used),
            Line::Barrier(barrier) => rules = run_barrier(&mut accesses, barrier, scopes(lines, index, barrier)),
            Line::NextSubmission => accesses.clear(),
            Line::Removed => {}
        }
        if !rules.is_empty() {
            return Some((index, rules));
        }
    }
    None
}

/// Unsplit barriers on one subresource with no command between them share their scopes.
fn scopes(lines: &[Line], index: usize, barrier: &Barrier) -> [S; 2] {
    let is_joinable = |it: &Barrier| it.range.is_some() && it.sides.iter().all(|side| side.sync != S::SPLIT);
    let is_barrier = |line: &&Line| matches!(line, Line::Barrier(_));
    let adjacent =
        lines[..index].iter().rev().take_while(is_barrier).chain(lines[index..].iter().take_while(is_barrier));
    let mut scopes = barrier.sides.map(|side| side.sync);
    for line in adjacent.filter(|_| is_joinable(barrier)) {
        if let Line::Barrier(other) = line
            && is_joinable(other)
            && other.range == barrier.range
        {
            scopes = [0, 1].map(|side| scopes[side] | other.sides[side].sync);
        }
    }
    scopes.map(S::expanded)
}

fn run_barrier(accesses: &mut Vec<Access>, barrier: &Barrier, [waits, holds]: [S; 2]) -> Vec<&'static str> {
    let [before, after] = barrier.sides;
    let (is_first_half, is_second_half) = (after.sync == S::SPLIT, before.sync == S::SPLIT);
    let shown = if after.access == A::COMMON { A::all() } else { after.access };
    let writes = barrier.discards || (barrier.changes_layout() && !before.is_undefined());
    let names = |access: &Access| barrier.range.as_ref().is_some_and(|range| range.has(access.subresource));
    let mut rules = Vec::new();
    for access in accesses.iter_mut() {
        let (is_named, (scope, bit)) =
            (names(access), access.used.map_or((S::NONE, A::empty()), |it| (it.scope, it.access)));
        let is_covered = is_named || barrier.range.is_none();
        let is_in_split = access.splits.iter().any(|split| Some(split) == barrier.range.as_ref());
        let is_awaited = match is_second_half {
            true => is_in_split,
            false => waits.intersects(scope | access.held_back) || (is_named && access.was_awaited_by_name),
        };
        access.splits.retain(|split| Some(split) != barrier.range.as_ref());
        access.splits.extend(barrier.range.clone().filter(|_| is_first_half && is_awaited));
        access.was_named |= is_named;
        access.was_awaited_by_name |= is_named && is_awaited;
        if is_awaited {
            access.held_back |= holds;
        }
        if is_awaited && is_covered && !is_second_half {
            access.is_flushed |= before.access == A::COMMON || before.access.intersects(bit);
            access.is_given_up |= is_named && before.access == A::NO_ACCESS && access.is_write && !access.is_flushed;
            if before.is_undefined() {
                (access.is_write, access.is_given_up) = (false, false);
            }
        }
        if is_awaited && is_covered && access.is_flushed && !is_first_half {
            access.visible |= shown;
        }
        if writes && is_named && access.touches_memory && !is_second_half {
            if !is_awaited {
                rules.push("sync-too-narrow");
            } else if access.is_write && !access.is_flushed && !access.is_given_up && !barrier.discards {
                rules.push("access-too-narrow");
            }
        }
    }
    accesses.retain(|access| !(writes && names(access)));
    if let Some(range) = barrier.range.as_ref().filter(|_| barrier.changes_layout() && !is_first_half) {
        accesses.extend(range.mips.clone().map(|mip| Access {
            subresource: (range.resource, mip),
            touches_memory: writes,
            is_write: true,
            held_back: holds,
            is_flushed: true,
            visible: shown,
            was_named: true,
            was_awaited_by_name: true,
            ..Access::default()
        }));
    }
    rules
}

fn run_use(accesses: &mut Vec<Access>, range: &Range, used: &Use) -> Vec<&'static str> {
    let earlier = accesses.iter().filter(|earlier| range.has(earlier.subresource));
    let rules = earlier.filter_map(|earlier| hazard(earlier, used, range.resource < LOOSE)).collect();
    if used.extent != Extent::Discard {
        let is_write = used.extent != Extent::Read;
        accesses.retain(|earlier| !(is_write && earlier.is_given_up && range.has(earlier.subresource)));
        accesses.extend(range.mips.clone().map(|mip| Access {
            subresource: (range.resource, mip),
            used: Some(*used),
            touches_memory: true,
            is_write,
            ..Access::default()
        }));
    }
    rules
}

fn hazard(earlier: &Access, later: &Use, is_loose: bool) -> Option<&'static str> {
    let are_both = |access: A| later.access == access && earlier.used.is_some_and(|used| used.access == access);
    let is_read = later.extent == Extent::Read;
    if (is_read && !earlier.is_write) || [A::RENDER_TARGET, A::COPY_DEST, A::STREAM_OUTPUT].into_iter().any(are_both) {
        return None;
    }
    let is_ordered = earlier.held_back.intersects(later.scope.expanded());
    let sees_it = if earlier.is_given_up { !is_read } else { earlier.visible.contains(later.access) };
    if is_ordered && (sees_it || !earlier.is_write || later.extent == Extent::Discard) {
        return None;
    }
    let extents = [earlier.used.map_or(Extent::Whole, |used| used.extent), later.extent];
    let is_partial = extents.contains(&Extent::Region) || (is_loose && extents.contains(&Extent::Part));
    Some(if are_both(A::UNORDERED_ACCESS) {
        "missing-uav-barrier"
    } else if extents.contains(&Extent::Read) && is_partial && !earlier.was_named {
        "unsynchronized-overlap"
    } else if is_ordered {
        "access-too-narrow"
    } else if earlier.was_named {
        "sync-too-narrow"
    } else {
        "missing-barrier"
    })
}
