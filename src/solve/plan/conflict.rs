//! When no chain of components touches every target: which ones clash, and which to keep.

use super::chain::ChainSearch;

/// Some targets that no chain has together, none of which can be left out of the clash.
/// All of `targets` together must have no chain. If the work runs out, the answer is longer.
pub(super) fn smallest_clash(mut search: ChainSearch<'_>, targets: &[&[u32]]) -> Vec<usize> {
    let mut clash: Vec<usize> = Vec::new();
    // `clash` and the first `suspects` targets never have a chain.
    let mut suspects = targets.len();
    while suspects > 0 {
        let (mut enough, mut too_few) = (suspects, None);
        while too_few.map_or(0, |count| count + 1) < enough {
            let count = too_few.map_or(0, |count: usize| count.midpoint(enough));
            let tried = clash.iter().copied().chain(0..count);
            match search.find(&tried.map(|target| targets[target]).collect::<Vec<_>>()) {
                Ok(Some(_)) => too_few = Some(count),
                Ok(None) => enough = count,
                Err(_) => return (0..enough).chain(clash.into_iter().rev()).collect(),
            }
        }
        suspects = enough.saturating_sub(1);
        clash.extend(enough.checked_sub(1));
    }
    clash.reverse();
    clash
}

/// A chain that touches many targets: the most there can be if none has a choice of components,
/// and otherwise so many that no other can be added, as far as the work allows.
pub(super) fn richest_chain(mut search: ChainSearch<'_>, targets: &[&[u32]]) -> Vec<u32> {
    let mut chain = heaviest_chain(&search, targets);
    if targets.iter().all(|components| components.len() == 1) {
        return chain;
    }
    for &extra in targets {
        if touches(&chain, extra) {
            continue;
        }
        let kept = targets.iter().copied().filter(|components| touches(&chain, components));
        match search.find(&kept.chain([extra]).collect::<Vec<_>>()) {
            Ok(Some(richer)) => chain = richer,
            Ok(None) => {}
            Err(_) => break,
        }
    }
    chain
}

pub(super) fn touches(chain: &[u32], components: &[u32]) -> bool {
    components.iter().any(|component| chain.binary_search(component).is_ok())
}

/// The chain with the most targets, where copies share one target's weight between them.
fn heaviest_chain(search: &ChainSearch<'_>, targets: &[&[u32]]) -> Vec<u32> {
    let links = search.links;
    let mut weights = vec![0.0_f64; links.len()];
    for &components in targets {
        for &component in components {
            weights[component as usize] += 1.0 / components.len() as f64;
        }
    }
    let mut best_next: Vec<Option<u32>> = vec![None; links.len()];
    for component in (0..links.len()).rev() {
        let may_stop = search.end.is_none_or(|end| end as usize == component);
        let mut beyond = if may_stop { 0.0 } else { f64::NEG_INFINITY };
        for &next in &links[component] {
            if weights[next as usize] > beyond {
                (beyond, best_next[component]) = (weights[next as usize], Some(next));
            }
        }
        weights[component] += beyond;
    }
    std::iter::successors(Some(0), |&component| best_next[component as usize]).collect()
}
