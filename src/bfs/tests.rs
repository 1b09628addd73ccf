use std::collections::HashSet;
use std::sync::Mutex;

use super::geometry::TrayGeometry;
use super::{MemoryShare, TraySearch, TrayVerdict};
use crate::bounds::{Bounds, Counters, Watch};
use crate::platform::Cores;
use crate::puzzle::{BLANK, Board, Dice, Goal, Metric, PartialGoal, Puzzle, Rules, Shape, Step, Tile};
use crate::search::{Cancel, Cost, Limits, Stop};

/// The cost and steps of a solution, or the number of positions without one.
type TrayAnswer = Result<(Cost, Vec<Step>), u64>;

fn tuned(puzzle: &Puzzle, threads: usize, bytes: u64) -> Result<TrayAnswer, (Stop, Cost)> {
    let (watch, turns) = (&Watch::default(), Mutex::new(()));
    let (bounds, counters) = (Bounds::new(puzzle, Cancel::new(), watch), &Counters::new(None));
    let (cores, memory) = (&Cores::new(threads), MemoryShare::new(&turns, bytes, threads));
    let verdict = TraySearch {
        limits: &Limits::none(),
        bounds: &bounds,
        counters,
        watch,
        cores,
        memory,
        ignores_goal: false,
    }
    .run(puzzle);
    match verdict.map_err(|stop| (stop, bounds.lower_bound()))? {
        TrayVerdict::Solved => {
            assert!(bounds.is_closed());
            Ok(Ok(bounds.into_best().unwrap()))
        }
        TrayVerdict::Unsolvable { positions } => Ok(Err(positions)),
    }
}

/// Breadth-first search by the rules alone; `None` past `most` positions.
fn plain(puzzle: &Puzzle, most: usize) -> Option<Result<Cost, u64>> {
    let (alike, mut layer) = (puzzle.alike(), vec![puzzle.start().tiles().to_vec()]);
    let mut seen: HashSet<_> = layer.iter().cloned().collect();
    for cost in 0.. {
        if layer.iter().any(|tiles| puzzle.is_solved(tiles)) {
            return Some(Ok(cost));
        } else if layer.is_empty() || seen.len() > most {
            break;
        }
        let after = |tiles: &Vec<Tile>| {
            Vec::from_iter(puzzle.moves(tiles).into_iter().map(|legal| puzzle.after(tiles, legal)))
        };
        layer = layer
            .iter()
            .flat_map(after)
            .map(|tiles| alike.renamed(tiles))
            .filter(|tiles| seen.insert(tiles.clone()))
            .collect();
    }
    layer.is_empty().then_some(Err(seen.len() as u64))
}

const CARS: [&[(usize, usize)]; 4] =
    [&[(0, 0), (0, 1)], &[(0, 0), (1, 0)], &[(0, 0), (0, 1), (0, 2)], &[(0, 0), (1, 0), (2, 0)]];
const OTHERS: [&[(usize, usize)]; 6] = [
    &[(0, 0)],
    &[(0, 0)],
    &[(0, 0), (0, 1), (1, 0), (1, 1)],
    &[(0, 0), (1, 0), (1, 1)],
    &[(0, 1), (1, 0), (1, 1)],
    &[(0, 0), (0, 2), (1, 0), (1, 1), (1, 2), (2, 1)],
];

/// Drops `piece` somewhere on `tiles`, if it fits there.
fn drop_piece(
    dice: &mut Dice,
    shape: &Shape,
    tiles: &mut [Tile],
    piece: &[(usize, usize)],
    name: Tile,
) -> bool {
    let (top, left) = (dice.below(shape.rows()), dice.below(shape.columns()));
    let cell = |&(down, right): &(usize, usize)| {
        shape.cell_at(top + down, left + right).filter(|&cell| tiles[cell] == BLANK)
    };
    let cells: Option<Vec<usize>> = piece.iter().map(cell).collect();
    cells.map(|cells| cells.into_iter().for_each(|cell| tiles[cell] = name)).is_some()
}

fn random_tray(dice: &mut Dice) -> Option<Puzzle> {
    let (cars, is_large) = (dice.below(4) == 0, dice.below(6) == 0);
    let (rows, columns) = if is_large {
        (6 + dice.below(6), 6 + dice.below(6))
    } else {
        (1 + dice.below(5), 2 + dice.below(6))
    };
    let walls: Vec<_> = (0..dice.below(3)).map(|_| (dice.below(rows), dice.below(columns))).collect();
    let is_mirrored = dice.below(2) == 0;
    let is_wall = |row, column| {
        walls.contains(&(row, column)) || is_mirrored && walls.contains(&(row, columns - 1 - column))
    };
    let shape = Shape::tray(rows, columns, cars, |row, column| !is_wall(row, column)).ok()?;
    let (mut tiles, mut pieces, empty) = (vec![BLANK; shape.cells()], Vec::new(), 2 + dice.below(4));
    let polyominoes =
        if cars { CARS.to_vec() } else { [&CARS[..2 + dice.below(3)], &OTHERS[dice.below(3)..]].concat() };
    let names: Vec<Tile> = (b'A'..=b'Z').chain(b'a'..=b'z').map(Tile::from).collect();
    for _ in 0..8 * shape.cells() {
        let piece = polyominoes[dice.below(polyominoes.len())];
        let has_room = tiles.iter().filter(|&&tile| tile == BLANK).count() >= empty + piece.len()
            && pieces.len() < names.len();
        if has_room && drop_piece(dice, &shape, &mut tiles, piece, names[pieces.len()]) {
            pieces.push(piece);
        }
    }
    let mut shown = vec![BLANK; shape.cells()];
    for (&piece, &name) in pieces.iter().zip(&names).take(1 + dice.below(2)) {
        (0..9).any(|_| drop_piece(dice, &shape, &mut shown, piece, name));
    }
    let vacant = dice.below(5 * shape.cells());
    let cells =
        shown.iter().enumerate().map(|(cell, &tile)| (tile != BLANK || cell == vacant).then_some(tile));
    let mut goal = PartialGoal::new(shape.clone(), cells.collect::<Vec<_>>()).ok()?;
    goal.by_shape = dice.below(3) == 0;
    let rules =
        Rules { metric: [Metric::Tile, Metric::Slide, Metric::Piece][dice.below(3)], ..Rules::default() };
    Puzzle::with(Board::new(shape, tiles).ok()?, Some(&Goal::Partial(goal)), rules).ok()
}

#[test]
fn it_agrees_with_plain_breadth_first_search_on_random_trays() {
    let mut dice = Dice::new(18);
    let (mut far, mut unsolvable, mut mirrored, mut wide) = (0, 0, 0, 0);
    for puzzle in (0..600).filter_map(|_| random_tray(&mut dice)) {
        let Some(expected) = plain(&puzzle, 3000 / puzzle.shape().cells()) else { continue };
        let found = tuned(&puzzle, 1, u64::MAX).unwrap().map(|(cost, _)| cost);
        assert_eq!(
            found,
            expected,
            "{} to {:?} under {:?}",
            puzzle.start(),
            puzzle.goal_text(),
            puzzle.rules().metric
        );
        let geometry = TrayGeometry::new(&puzzle);
        far += usize::from(expected.is_ok_and(|cost| cost > 3));
        unsolvable += usize::from(expected.is_err_and(|positions| positions > 10));
        mirrored += usize::from(geometry.reflection().is_some());
        wide += usize::from(geometry.key_bits > 128);
    }
    assert!(far.min(unsolvable).min(mirrored) >= 20 && wide >= 3, "{far} {unsolvable} {mirrored} {wide}");
}

/// Four like singles roam 35 cells, while a wall keeps `Z` from its goal.
fn open_floor() -> Puzzle {
    let shape = Shape::tray(7, 7, false, |row, column| row < 5 || row == 6 && column % 6 == 0).unwrap();
    let tiles = [b"ABCD".map(Tile::from).to_vec(), vec![BLANK; 31], vec![b'Z'.into(), BLANK]].concat();
    let goal = PartialGoal::new(shape.clone(), [&[None; 36][..], &[Some(b'Z'.into())]].concat()).unwrap();
    Puzzle::with(
        Board::new(shape, tiles).unwrap(),
        Some(&Goal::Partial(goal)),
        Rules { metric: Metric::Slide, ..Rules::default() },
    )
    .unwrap()
}

#[test]
fn layers_of_many_shards_lose_and_repeat_nothing() {
    let puzzle = open_floor();
    for threads in [1, 3] {
        assert_eq!(tuned(&puzzle, threads, u64::MAX), Ok(Err(35 * 34 * 33 * 32 / 24)));
    }
    assert!(matches!(tuned(&puzzle, 1, 400_000), Err((Stop::Memory, 2..))));
}
