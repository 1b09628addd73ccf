//! The cheapest way to give each of some items a place of its own (Kuhn, 1955, by shortest augmenting paths).

/// `costs[item][place]` is square. Returns each item's place.
pub(super) fn cheapest(costs: &[Vec<i32>]) -> Vec<usize> {
    let count = costs.len();
    let (mut holders, mut places) = (vec![None::<usize>; count], vec![0; count]);
    // With these prices added, every item that has a place has one of its cheapest.
    let mut prices = vec![0; count];
    for newcomer in 0..count {
        // For each place, the least that it costs to free it for the newcomer, and the item that would move in.
        let mut ways: Vec<_> =
            (0..count).map(|place| (costs[newcomer][place] + prices[place], newcomer)).collect();
        let (mut open, mut settled): (Vec<usize>, _) = ((0..count).collect(), Vec::new());
        let mut place = loop {
            let nearest = (0..open.len()).min_by_key(|&at| ways[open[at]].0).expect("some place is free");
            let place = open.swap_remove(nearest);
            let Some(holder) = holders[place] else { break place };
            let base = ways[place].0 - costs[holder][place] - prices[place];
            for &other in &open {
                ways[other] = ways[other].min((base + costs[holder][other] + prices[other], holder));
            }
            settled.push(place);
        };
        settled.into_iter().for_each(|other| prices[other] += ways[place].0 - ways[other].0);
        loop {
            let item = ways[place].1;
            holders[place] = Some(item);
            place = std::mem::replace(&mut places[item], place);
            if item == newcomer {
                break;
            }
        }
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Dice;

    fn least_by_trying_all(costs: &[Vec<i32>], taken: u32) -> i32 {
        let Some((first, rest)) = costs.split_first() else { return 0 };
        let free = (0..first.len()).filter(|place| taken >> place & 1 == 0);
        free.map(|place| first[place] + least_by_trying_all(rest, taken | 1 << place)).min().unwrap()
    }

    #[test]
    fn no_assignment_is_cheaper() {
        let mut dice = Dice::new(1);
        for count in (0..8).cycle().take(160) {
            let costs: Vec<Vec<_>> =
                (0..count).map(|_| (0..count).map(|_| dice.below(12) as i32).collect()).collect();
            let places = cheapest(&costs);
            assert_eq!(places.iter().map(|place| 1 << place).sum::<u32>(), (1 << count) - 1);
            let cost: i32 = costs.iter().zip(places).map(|(costs, place)| costs[place]).sum();
            assert_eq!(cost, least_by_trying_all(&costs, 0));
        }
    }
}
