use std::collections::HashSet;

use crate::puzzle::Dice;
use crate::puzzle::{
    BLANK, Board, Direction, Goal, PartialGoal, Puzzle, Rules, Scrambler, Shape, Solvability, Tile,
};

/// Every board that `puzzle`'s start can reach, or `None` past `limit` of them.
pub fn reachable(puzzle: &Puzzle, limit: usize) -> Option<HashSet<Vec<Tile>>> {
    let mut open = vec![puzzle.start().tiles().to_vec()];
    let mut seen: HashSet<_> = open.iter().cloned().collect();
    while let Some(tiles) = open.pop() {
        puzzle.for_each_move(&tiles, &Direction::ALL, |legal| {
            let mut next = tiles.clone();
            puzzle.apply(&mut next, legal);
            if seen.insert(next.clone()) {
                open.push(next);
            }
        });
        if seen.len() > limit {
            return None;
        }
    }
    Some(seen)
}

/// Rows split by `/`, with `.` for a hole.
pub fn board(text: &str) -> Board {
    let rows: Vec<Vec<&str>> = text.split_terminator('/').map(|row| row.split(' ').collect()).collect();
    let shape = Shape::grid(rows.len(), rows[0].len(), |row, column| rows[row][column] != ".").unwrap();
    Board::new(shape, rows.concat().iter().filter_map(|cell| cell.parse().ok()).collect::<Vec<_>>()).unwrap()
}

pub fn puzzle(start: Board, goal: Board) -> Puzzle {
    Puzzle::with(start, Some(&Goal::Board(goal)), Rules::default()).unwrap()
}

/// A shape that mostly grows by thin branches, with some rings, rooms and loose cells.
fn random_shape(dice: &mut Dice) -> Shape {
    let (rows, columns, cells) = (1 + dice.below(5), 2 + dice.below(7), 2 + dice.below(13));
    let mut spots = vec![(dice.below(rows), dice.below(columns))];
    let thinness = 1 + dice.below(6);
    for _ in 0..400 {
        let spot = (dice.below(rows), dice.below(columns));
        let touching = spots.iter().filter(|s| s.0.abs_diff(spot.0) + s.1.abs_diff(spot.1) == 1).count();
        let odds = [150, 1, thinness][touching.min(2)];
        if spots.len() < cells && !spots.contains(&spot) && dice.below(odds) == 0 {
            spots.push(spot);
        }
    }
    Shape::grid(rows, columns, |row, column| spots.contains(&(row, column))).unwrap()
}

fn random_goal(dice: &mut Dice) -> Board {
    let shape = random_shape(dice);
    let blanks = [1, 1, 2, 2, 3, 3, 4, 5][dice.below(8)];
    let kinds = [2, 3, 99, 99][dice.below(4)];
    let tile = |cell: usize| if cell < blanks { BLANK } else { (1 + (cell - blanks) % kinds) as Tile };
    let mut tiles: Vec<Tile> = (0..shape.cells()).map(tile).collect();
    dice.shuffle(&mut tiles);
    Board::new(shape, tiles).unwrap()
}

/// Compares with exhaustive search: the number of solvable boards, scrambles, and boards a few swaps from those.
fn agrees_with_search(solved: &Puzzle, dice: &mut Dice, verdicts: &mut [usize; 2]) {
    let Some(solvable) = reachable(solved, 6_000) else { return };
    let mut scrambler = Scrambler::new(solved, dice.below(1000) as u64);
    assert_eq!(scrambler.boards(), Some(solvable.len() as u64), "{solved:?}");
    for _ in 0..12 {
        let mut tiles = scrambler.board().tiles().to_vec();
        assert!(solvable.contains(&tiles), "{tiles:?} from {solved:?}");
        for _ in 0..4 {
            let puzzle = solved.starting_from(tiles.clone());
            let expected = solvable.contains(&tiles);
            assert_eq!(puzzle.solvability().is_solvable(), expected, "{puzzle:?}");
            verdicts[usize::from(expected)] += 1;
            let cells = tiles.len();
            tiles.swap(dice.below(cells), dice.below(cells));
        }
    }
}

#[test]
fn random_small_puzzles_agree_with_exhaustive_search() {
    let cases = std::env::var("PROPTEST_CASES").map_or(1_000, |cases| cases.parse().unwrap());
    let (mut dice, mut verdicts) = (Dice::new(1), [0, 0]);
    for _ in 0..cases {
        let goal = random_goal(&mut dice);
        agrees_with_search(&puzzle(goal.clone(), goal), &mut dice, &mut verdicts);
    }
    assert!(verdicts.iter().all(|&count| count > 5 * cases), "both answers must be common: {verdicts:?}");
}

#[test]
fn partial_goals_agree_with_exhaustive_search() {
    let (mut dice, mut verdicts) = (Dice::new(5), [0, 0]);
    for _ in 0..500 {
        let start = random_goal(&mut dice);
        let Some(in_reach) = reachable(&puzzle(start.clone(), start.clone()), 2_000) else { continue };
        for _ in 0..12 {
            let (mut tiles, odds) = (start.tiles().to_vec(), 2 + dice.below(3));
            dice.shuffle(&mut tiles);
            let is_sparse = dice.below(2) == 0;
            let cells = tiles.iter().map(|&tile| ((dice.below(odds) == 0) == is_sparse).then_some(tile));
            let goal = PartialGoal::new(start.shape().clone(), cells.collect::<Vec<_>>()).unwrap();
            let expected = in_reach.iter().any(|tiles| goal.is_met_by(tiles));
            let puzzle = Puzzle::with(start.clone(), Some(&Goal::Partial(goal)), Rules::default()).unwrap();
            let answer = puzzle.solvability();
            assert_eq!((answer.is_solvable(), answer.reason().is_none()), (expected, expected), "{puzzle:?}");
            let witness = puzzle.goal_in_reach().map(|board| board.tiles().to_vec());
            assert_eq!(
                witness.is_some_and(|tiles| in_reach.contains(&tiles) && puzzle.is_solved(&tiles)),
                expected
            );
            verdicts[usize::from(expected)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 1_000), "both answers must be common: {verdicts:?}");
}

#[test]
fn scrambles_of_a_partial_goal_are_counted_and_solvable() {
    for (start, open, boards) in [
        ("1 2 3/4 5 0", vec![4], 360),
        ("1 2 3/4 5 0", vec![4, 5], 360),
        ("1 2 3/4 5 0", vec![3, 5], 720),
        ("1 2 3/4 5 6/7 8 0", (1..9).collect(), 362_880),
        ("1 2 3 0/", vec![1, 2, 3], 8),
    ] {
        let start = board(start);
        let cells =
            start.tiles().iter().enumerate().map(|(cell, &tile)| (!open.contains(&cell)).then_some(tile));
        let goal = Goal::Partial(PartialGoal::new(start.shape().clone(), cells.collect::<Vec<_>>()).unwrap());
        let solved = Puzzle::with(start, Some(&goal), Rules::default()).unwrap();
        let mut scrambler = Scrambler::new(&solved, 1);
        assert_eq!(scrambler.boards(), Some(boards), "{goal:?}");
        assert!((0..50).all(|_| solved.starting_from(scrambler.board().tiles()).solvability().is_solvable()));
    }
}

#[test]
fn rings_and_linked_rooms_agree_with_exhaustive_search() {
    let (mut dice, mut verdicts) = (Dice::new(2), [0, 0]);
    for goal in [
        "1 2 3/4 . 5/6 7 0",
        "1 2 1/0 . 2/2 1 0",
        "1 2 3 4/5 . . 6/0 7 0 8",
        "1 2 1 ./2 . 1 0/1 2 2 .",
        "1 2 . . 3 4/5 6 7 0 8 9",
        "1 2 3 . ./4 5 6 0 7/. . . 8 9",
        "1 2 . 1 2/2 0 1 0 1",
        "1 2 . 1 2/2 0 0 0 1",
        "1 2 . 1 2/0 0 0 0 3",
        "1 . . 4/2 0 0 5/3 . . 0",
        "1 . . 4/2 0 0 5/3 . . 6",
    ] {
        agrees_with_search(&puzzle(board(goal), board(goal)), &mut dice, &mut verdicts);
    }
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}

#[test]
fn hop_rows_and_the_hexagon_agree_with_exhaustive_search() {
    let (mut dice, mut verdicts) = (Dice::new(3), [0, 0]);
    for (black, white, max_hop) in (0..64).map(|case| (case % 4, case / 4 % 4, case / 16)) {
        let mut tiles = [vec![1; white], vec![2; black], vec![BLANK]].concat();
        let rules = Rules { max_hop, ..Rules::default() };
        let row = |tiles: &[Tile]| Board::new(Shape::hop_row(black, white).unwrap(), tiles).unwrap();
        agrees_with_search(&Puzzle::with(row(&tiles), None, rules).unwrap(), &mut dice, &mut verdicts);
        dice.shuffle(&mut tiles);
        let explicit = Puzzle::with(row(&tiles), Some(&Goal::Board(row(&tiles))), rules).unwrap();
        agrees_with_search(&explicit, &mut dice, &mut verdicts);
    }
    let sparse = Board::new(Shape::hexagon(), [vec![0, 2, 3], vec![1; 16]].concat()).unwrap();
    agrees_with_search(&puzzle(sparse.clone(), sparse), &mut dice, &mut verdicts);
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}

#[test]
fn one_swap_is_solvable_on_the_hexagon_but_not_on_the_cross() {
    for (shape, expected) in [(Shape::hexagon(), true), (Shape::cross(), false)] {
        let goal = shape.default_goal().unwrap().on(&shape).unwrap();
        let mut tiles = goal.tiles().to_vec();
        tiles.swap(3, 4);
        assert_eq!(puzzle(goal.rearranged(tiles), goal).solvability().is_solvable(), expected);
    }
}

#[test]
fn the_largest_shapes_need_no_deep_stack() {
    let comb = Shape::grid(200, 200, |row, column| row == 0 || column % 2 == 0).unwrap();
    let holed = Shape::grid(200, 200, |row, column| (row, column) != (7, 7)).unwrap();
    for shape in [Shape::rectangle(200, 200).unwrap(), Shape::rectangle(1, 40_000).unwrap(), comb, holed] {
        let solved = Puzzle::new(Goal::BlankLast.on(&shape).unwrap()).unwrap();
        let mut tiles = Scrambler::new(&solved, 4).board().tiles().to_vec();
        assert!(solved.starting_from(tiles.clone()).solvability().is_solvable());
        let first = tiles[..2].iter().position(|&tile| tile == BLANK).map_or(0, |blank| blank + 1);
        tiles.swap(first, first + 1);
        assert!(!solved.starting_from(tiles).solvability().is_solvable());
    }
}

#[test]
fn reasons_name_the_cause() {
    for (start, goal, words) in [
        ("8 1 2/0 4 3/7 6 5", "1 2 3/4 5 6/7 8 0", "has 11 inversions"),
        ("1 2 3 4/5 6 7 0/10 9 11 8", "1 2 3 4/5 6 7 8/9 10 11 0", "4 inversions"),
        ("1 2 3 4/5 6 7 0/10 9 11 8", "1 2 3 4/5 6 7 8/9 10 11 0", "1 row from its goal row"),
        ("2 0 1/", "1 2 0/", "they run 2 1 where the goal's run 1 2"),
        ("2/0/1", "0/1/2", "they run 2 1 where the goal's run 1 2"),
        ("2 1 3/4 . 5/6 7 0", "1 2 3/4 . 5/6 7 0", "on a ring"),
        ("2 . 1 0/", "1 . 2 0/", "separate parts"),
        ("2 1 . 0/", "1 2 . 0/", "can never move"),
        (". 2 ./1 0 3/. 4 .", ". 1 ./2 0 3/. 4 .", "dead end"),
        ("3 2 . 1 4/5 6 0 7 8", "1 2 . 3 4/5 6 0 7 8", "bottleneck"),
        ("2 1 3/4 5 6/7 0 .", "1 2 3/4 5 6/7 0 .", "odd number of swaps"),
    ] {
        let answer = puzzle(board(start), board(goal)).solvability();
        assert!(answer.reason().is_some_and(|reason| reason.contains(words)), "{start}: {answer:?}");
    }
}

#[test]
fn other_named_goals_are_offered() {
    let answer = Puzzle::new(board("8 1 2/0 4 3/7 6 5")).unwrap().solvability();
    let Solvability::Unsolvable { reason, reachable } = answer else { panic!("the board is unsolvable") };
    assert_eq!(reachable, [Goal::Snail]);
    assert!(reason.ends_with("can reach the snail goal instead"), "{reason}");
}
