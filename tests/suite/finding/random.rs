//! The result is the true one or a refusal, never another board or mark.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use slidewise::{Board, Goal, Notation, Puzzle, Rules, Shape, Step};

use super::read;

/// What stands before the board, between cells, between rows and after it.
const FORMS: [[&str; 4]; 14] = [
    ["", " ", "/", ""],
    ["", " ", "\n", ""],
    ["", " ", "\n", ""],
    ["", "  ", "\n\n", ""],
    ["", ",", "\n", ""],
    ["", "\t", "\n", ""],
    ["[", ",", "; ", "]"],
    ["[[", ", ", "], [", "]]"],
    ["array([[", ", ", "],\n       [", "]], dtype=int8)"],
    ["[", ", ", "]\n[", "]"],
    ["+--+\n| ", " | ", " |\n+--+\n| ", " |\n+--+"],
    ["'((", " ", ") (", "))"],
    ["\\begin{bmatrix}\n", " & ", " \\\\\n", "\n\\end{bmatrix}"],
    ["<table>\n<tr><td>", "</td><td>", "</td></tr>\n<tr><td>", "</td></tr>\n</table>"],
];
const NOISE: [&str; 10] = [
    "",
    "",
    "# 1 2 3\n",
    "Nodes expanded: 12\n",
    "It took 0.5 s, and 3 of 4 runs gave up.\n",
    "g(n) = 0, h(n) = 4\n",
    "-----\n",
    "Time is up\n",
    "Blank at (1, 2) now.\n",
    "Level 3 of 9\n",
];

struct Writer {
    form: [&'static str; 4],
    blank: &'static str,
    width: usize,
}

impl Writer {
    fn new(random: &mut Pcg32) -> Self {
        let (form, blank) =
            (*FORMS.choose(random).unwrap(), *["0", "0", "_", "x", "*", " "].choose(random).unwrap());
        let shows_gaps = form[1].trim() != "" || form[2].starts_with('\n');
        Self {
            form,
            blank: if blank == " " && !shows_gaps { "0" } else { blank },
            width: if blank == " " || random.random() { 2 } else { 0 },
        }
    }

    fn write(&self, board: &Board) -> String {
        let ([before, between, row_end, after], width) = (self.form, self.width);
        let cell =
            |&tile: &u16| format!("{:>width$}", if tile == 0 { self.blank.into() } else { tile.to_string() });
        let rows = board.tiles().chunks(board.shape().columns());
        let rows: Vec<_> = rows.map(|row| row.iter().map(cell).collect::<Vec<_>>().join(between)).collect();
        format!("{before}{}{after}\n", rows.join(row_end))
    }
}

fn random_shape(random: &mut Pcg32) -> Shape {
    let &(rows, columns) = [(3, 3), (3, 3), (4, 4), (2, 3), (3, 4), (5, 5)].choose(random).unwrap();
    Shape::rectangle(rows, columns).unwrap()
}

fn shuffled(shape: &Shape, random: &mut Pcg32) -> Board {
    let mut tiles: Vec<u16> = (0..shape.cells() as u16).collect();
    tiles.shuffle(random);
    Board::new(shape.clone(), tiles).unwrap()
}

#[test]
fn boards_in_random_forms() {
    let (random, mut refused, mut wrong) = (&mut Pcg32::seed_from_u64(1), Vec::new(), Vec::new());
    for _ in 0..1500 {
        let (shape, writer) = (random_shape(random), Writer::new(random));
        let boards: Vec<_> = (0..random.random_range(1..4)).map(|_| shuffled(&shape, random)).collect();
        let titles = (boards.len() == 2).then(|| {
            *[["Start:", "Goal:"], ["puzzle =", "goal_tile ="], ["# Initial", "# End"]]
                .choose(random)
                .unwrap()
        });
        let mut text = String::new();
        for (index, board) in boards.iter().enumerate() {
            let title = titles.map_or(String::new(), |titles| format!("{}\n", titles[index]));
            text += &format!("{}{title}{}\n", NOISE.choose(random).unwrap(), writer.write(board));
        }
        let truth = match titles {
            Some(_) => vec![format!("{} > {}", boards[0], boards[1])],
            None => boards.iter().map(Board::to_string).collect(),
        };
        let is_spoiled = random.random_ratio(1, 5);
        if is_spoiled {
            let place = text.rfind("5").filter(|&at| !text[..at].ends_with(['.', '1']));
            let Some(place) = place else { continue };
            text.replace_range(place..=place, ["4", "55", "5q"].choose(random).unwrap());
        }
        let found = read(&text, &[]);
        let is_refused = found.iter().any(|entry| entry.starts_with('!'));
        if found.iter().any(|entry| !entry.starts_with('!') && !truth.contains(entry))
            || !is_refused && (is_spoiled || found != truth)
        {
            wrong.push((text, found));
        } else if is_refused && !is_spoiled {
            refused.push((text, found));
        }
    }
    assert!(wrong.is_empty(), "{} misread, such as {:#?}", wrong.len(), &wrong[..wrong.len().min(8)]);
    assert!(refused.len() < 15, "{} refused, such as {:#?}", refused.len(), &refused[..8]);
}

/// A walk that never comes back to a board, from its start to its goal.
fn random_path(random: &mut Pcg32) -> (Puzzle, Vec<Board>, Vec<Step>) {
    let shape = random_shape(random);
    let (mut boards, mut steps) = (vec![shuffled(&shape, random)], Vec::new());
    let length = random.random_range(4..9);
    while steps.len() < length {
        let mut tiles = boards[steps.len()].tiles().to_vec();
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        let from = *shape.neighbours(blank).choose(random).unwrap();
        tiles.swap(from, blank);
        if boards.iter().all(|board| board.tiles() != tiles) {
            boards.push(Board::new(shape.clone(), tiles).unwrap());
            steps.push(Step::new(from, blank));
        }
    }
    let goal = Goal::Board(boards[length].clone());
    (Puzzle::with(boards[0].clone(), Some(&goal), Rules::default()).unwrap(), boards, steps)
}

#[test]
fn paths_in_random_forms() {
    let (random, mut refused, mut wrong) = (&mut Pcg32::seed_from_u64(2), Vec::new(), Vec::new());
    for _ in 0..1500 {
        let ((puzzle, boards, mut steps), writer) = (random_path(random), Writer::new(random));
        let mut text = match random.random_range(0..4) {
            0 => format!("Start:\n{}Goal:\n{}", writer.write(&boards[0]), writer.write(&boards[steps.len()])),
            1 => format!("{}\n{}\nSolution path:\n", writer.write(&boards[2]), writer.write(&boards[4])),
            _ => String::new(),
        };
        let (mut shown, mut is_legal) = (boards.clone(), true);
        match random.random_range(0..6) {
            0 => (shown, steps) = (boards[..3].to_vec(), steps[..2].to_vec()),
            1 => (shown, is_legal) = ([&boards[..2], &boards[3..]].concat(), false),
            2 => shown.reverse(),
            _ => {}
        }
        let noise = |random: &mut Pcg32| *NOISE.choose(random).unwrap();
        if is_legal && random.random_ratio(1, 3) {
            let letters = Notation::Tile.write(&puzzle, &steps).to_string();
            let word = |letter| {
                ["Up", "Down", "Left", "Right"].into_iter().find(|word| word.starts_with(letter)).unwrap()
            };
            let tiles = steps.iter().zip(&boards).map(|(step, board)| board.tiles()[step.from()]);
            let moves = letters.chars().map(word).zip(tiles).zip(1..);
            text += noise(random);
            text += &match random.random_range(0..4) {
                0 => format!("{}\n{letters}\n", steps.len()),
                1 => format!("path_to_goal: {:?}\n", letters.chars().map(word).collect::<Vec<_>>()),
                2 => moves.map(|((way, _), turn)| format!("{turn}. {way}\n")).collect(),
                _ => moves.map(|((way, tile), _)| format!("Move {tile} {way}\n")).collect(),
            };
        } else {
            let is_numbered = random.random();
            for (turn, board) in shown.iter().enumerate() {
                let title = if is_numbered { format!("Step {turn}\n") } else { noise(random).into() };
                text += &format!("{title}{}\n", writer.write(board));
            }
        }
        text += noise(random);
        match Notation::Tile.read(&puzzle, &text) {
            Err(error) => refused.push((text, error.to_string())),
            Ok(read) if is_legal && read == steps => {}
            Ok(read) if !is_legal && read.len() == 2 && read[0] == steps[0] && read[1].from() > 100 => {}
            Ok(read) => wrong.push((puzzle.start().to_string(), text, format!("{read:?}"))),
        }
    }
    assert!(wrong.is_empty(), "{} mismarked, such as {:#?}", wrong.len(), &wrong[..wrong.len().min(8)]);
    assert!(refused.len() < 15, "{} refused, such as {:#?}", refused.len(), &refused[..8]);
}

#[test]
fn spliced_texts_never_panic() {
    let cases = [
        include_str!("../../data/found.jsonl"),
        include_str!("../../data/outputs.jsonl"),
        include_str!("../../data/typed.jsonl"),
    ]
    .concat();
    let text_of = |line| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["text"].as_str().unwrap().chars().collect()
    };
    let mut texts: Vec<Vec<char>> = cases.lines().map(text_of).collect();
    texts.push("→ é│?#:=<td></td>\\end{ ↑7L 5>4 BW_ Goal: snail\u{1b}[0m\r\t.,;/|[(])".chars().collect());
    let random = &mut Pcg32::seed_from_u64(3);
    let puzzles = ["4 1 3/7 2 6/0 5 8", "EWBWBWB"].map(|board| Puzzle::new(board.parse().unwrap()).unwrap());
    for _ in 0..1500 {
        let mut text: Vec<char> = texts.choose(random).unwrap().iter().copied().take(120).collect();
        for _ in 0..random.random_range(1..5) {
            let other = if random.random() { texts.choose(random).unwrap() } else { &texts[texts.len() - 1] };
            let (at, from) = (random.random_range(0..=text.len()), random.random_range(0..other.len()));
            let cut = at..text.len().min(at + random.random_range(0..6));
            text.splice(cut, other[from..].iter().copied().take(random.random_range(0..9)));
        }
        let text = String::from_iter(text);
        let read_all = || {
            for entry in super::entries(&text, &[]) {
                match entry.puzzle {
                    Ok(puzzle) => assert_eq!(puzzle.start().to_string().parse().as_ref(), Ok(puzzle.start())),
                    Err(error) => assert!(format!("{error:#}").contains(error.cause())),
                }
            }
            puzzles.iter().for_each(|puzzle| drop(Notation::Tile.read(puzzle, &text)));
        };
        assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(read_all)).is_ok(), "{text:?}");
    }
}
