/// The candidate that `typed` most likely means: a slip of a few letters, or the start of just one candidate.
pub fn suggest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    suggest_among(typed, &mut candidates.into_iter())
}

fn suggest_among<'a>(typed: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 80;
    const MOST_CANDIDATES: usize = 2000;
    if typed.len() > LONGEST {
        return None;
    }
    let typed = typed.to_ascii_lowercase();
    let tolerance = (typed.len() / 3).clamp(1, 4);
    let mut nearest: Option<(usize, &str)> = None;
    let mut longer = Vec::new();
    for candidate in candidates.take(MOST_CANDIDATES).filter(|candidate| candidate.len() <= LONGEST) {
        let folded = candidate.to_ascii_lowercase();
        if folded.len().abs_diff(typed.len()) <= tolerance {
            let distance = strsim::osa_distance(&typed, &folded);
            if distance <= tolerance
                && distance < typed.len()
                && nearest.is_none_or(|best| (distance, candidate) < best)
            {
                nearest = Some((distance, candidate));
            }
        }
        if typed.len() >= 3 && (folded.starts_with(&typed) || folded.ends_with(&format!("_{typed}"))) {
            longer.push((!folded.starts_with(&typed), candidate));
        }
    }
    let only_completion = || {
        let best = longer.iter().min()?;
        (longer.iter().filter(|other| other.0 == best.0).count() == 1).then_some(best.1)
    };
    match nearest {
        Some((0 | 1, candidate)) => Some(candidate),
        _ => only_completion().or(nearest.map(|best| best.1)),
    }
}
