//! Sliding blocks through the library: the forms that are read, the three metrics, and the teaching tools.

use slidewise::explain::{Sampling, Verdict};
use slidewise::{Board, Generation, Notation, Outcome, Puzzle, ReadError, Settings, Solver, Status, Watch};

const KLOTSKI: &str = "HAAI/HAAI/JBBK/JNOK/P..Q";
const JAM: &str = "..B./AABC/...C/.DD.";
/// An L, a pair and two like singles.
const SMALL: [&str; 2] = ["AA.B/A.CB/D...", "??AA/??A?/????"];

fn settings(options: &[(&str, &str)]) -> Settings {
    let mut settings = Settings::default();
    for (name, value) in options {
        settings.set(name, value).unwrap();
    }
    settings
}

fn read(text: &str, options: &[(&str, &str)]) -> Result<Puzzle, ReadError> {
    settings(options).puzzle(text)
}

fn solve(text: &str, options: &[(&str, &str)]) -> Outcome {
    Solver::with_cache(None).solve(&read(text, options).unwrap(), &settings(options).options)
}

/// The board, the goal and the metric.
fn summary(puzzle: &Puzzle) -> String {
    format!("{} {} {:?}", puzzle.start(), puzzle.partial_goal().unwrap(), puzzle.rules().metric)
}

#[test]
fn klotski_takes_116_90_and_81_moves() {
    for (metric, moves) in [("tile", 116), ("slide", 90), ("piece", 81)] {
        let outcome = solve(KLOTSKI, &[("metric", metric)]);
        assert_eq!((outcome.cost, outcome.optimal), (Some(moves), true));
        let (puzzle, words) = (outcome.puzzle.as_ref().unwrap(), outcome.moves().unwrap());
        assert_eq!(words.split(", ").count(), moves as usize);
        assert_eq!(Notation::Tile.read(puzzle, &words).ok(), outcome.steps);
        let solved = Puzzle::new(Notation::Tile.apply(puzzle, &words).unwrap()).unwrap();
        assert_eq!(Notation::Tile.undo(&solved, &words).as_ref(), Ok(puzzle.start()));
    }
}

#[test]
fn every_form_is_read() {
    let klotski = format!("{KLOTSKI} ????/????/????/?AA?/?AA? Piece");
    let cars = "..B.#./..B.../AAB.../....../....../...... ????#?/??????/????AA/??????/??????/?????? Slide";
    let drawn = KLOTSKI.parse::<Board>().unwrap().draw();
    for (text, goal, expected) in [
        (KLOTSKI, "", &*klotski),
        ("\u{feff}Klotski\r\nHAAI\r\nHAAI\r\nJBBK\r\nJNOK\r\nP..Q\r\n\r\n", "", &klotski),
        ("H A A I\nH A A I\nJ B B K\nJ N O K\nP . . Q", "..../..../..../.AA./.AA.", &klotski),
        (&drawn, "", &klotski),
        ("HAAI HAAI JBBK JNOK P..Q", "", &klotski),
        ("[['A', 'A', '.'], ['.', '.', '.'], ['B', 'B', '.']]", "", "AA./.../BB. ?AA/???/??? Slide"),
        ("id,board\nx,HAAI/HAAI/JBBK/JNOK/P..Q\n", "", &klotski),
        ("# walls\nStart:\n##A\n#.B\nGoal:\n##B\n#??\n", "", "##A/#.B ##B/#?? Piece"),
        ("ooBoxoooBoooAABooooooooooooooooooooo", "", cars),
        ("02 ooBoxoooBoooAABooooooooooooooooooooo 1023", "", cars),
        ("AA./XX.", "", "AA./XX. ???/?XX Slide"),
        ("AA./...", "???/?AA", "AA./... ???/?AA Piece"),
        ("^11^\nv11v\n^<>^\nv22v\n2..2\n", "", "BAAC/BAAC/DFFE/DGHE/I..J ????/????/????/?AA?/?AA? Piece"),
        ("<>2\n.2.\n\n2<>\n2..\n", "", "AAB/.C. ~BAA/C.. Piece"),
        ("2 3\n1 2 0 0\n1 1 1 0\n1 1 1 1\n", "1 1 0 2\n", "AA./BC. ~??B/??? Piece"),
        ("2 3\n1 2 0 0\n1 2 1 0\n\n1 2 0 1\n", "", "AA./BB. ~?AA/??? Piece"),
        ("Jam-1\n3\n0 1 h 2\n2 0 v 2\n.\n", "", "..B/AAB/... ???/?AA/??? Slide"),
        ("down\n3\n1 0 v 2\n.\n", "", ".A./.A./... ???/?A?/?A? Slide"),
    ] {
        let options = [("goal", goal)];
        let puzzle = read(text, &options[..usize::from(!goal.is_empty())]);
        assert_eq!(puzzle.as_ref().map(summary).as_deref(), Ok(expected), "{text}");
        let goal = puzzle.as_ref().unwrap().partial_goal().unwrap().to_string();
        let again = read(&puzzle.as_ref().unwrap().start().to_string(), &[("goal", &goal)]).unwrap();
        assert!(goal.ends_with(&again.partial_goal().unwrap().to_string()));
    }
}

#[test]
fn a_batch_goes_on_past_a_bad_tray_and_says_once_what_it_holds() {
    let text = "one\n3\n0 1 h 2\n.\ntwo\n3\n0 1 h 2\n1 0 v 2\n.\nthree\n3\n0 0 h 2\n.\n";
    let entries: Vec<_> = Settings::default().reader(text.as_bytes(), "jams").collect();
    let read: Vec<_> =
        entries.iter().map(|entry| (&*entry.id, entry.puzzle.is_ok(), entry.notices.len())).collect();
    assert_eq!(read, [("one", true, 1), ("two", false, 0), ("three", true, 0)]);
}

#[test]
fn tiles_beside_a_mistake_are_not_read_as_a_tray() {
    let text = "stray: 1 2 x/4 5: 1 2/0 3\ngoal: 1 2/3 0";
    let entries: Vec<_> = Settings::default().reader(text.as_bytes(), "").collect();
    assert!(entries[0].puzzle.is_err());
    assert!(
        entries
            .iter()
            .flat_map(|entry| &entry.puzzle)
            .all(|puzzle| !puzzle.start().to_string().contains('.'))
    );
}

#[test]
fn a_mistake_is_named() {
    let wide = format!("AA{}/", ".".repeat(200));
    for (text, option, cause) in [
        ("HAAI/HAAI/JBBK/JNOK/N..Q", ("puzzle", "blocks"), "piece N is in two"),
        ("HAAI\nHAAI\nJBB\nJNOK\nP..Q", ("metric", "tile"), "row 3 of the tray has 3 cells"),
        ("HA*I\nHAAI\nJBBK\nJNOK\nP..Q", ("metric", "tile"), "'*' in row 1"),
        ("BB./B../AA.", ("puzzle", "rush-hour"), "car B is bent"),
        (KLOTSKI, ("goal", "????/????/????/?AA?/?A??"), "piece A has another shape"),
        (KLOTSKI, ("goal", "????/????/????/????/???Z"), "piece Z, but the tray has none"),
        (KLOTSKI, ("goal", "?AA?/?AA?"), "the goal has 2 rows"),
        (KLOTSKI, ("goal", "snail"), "no named goals"),
        (KLOTSKI, ("puzzle", "tiles"), "not a board"),
        ("AAB/..C", ("metric", "tile"), "give --goal"),
        ("^11.\n.11v\n", ("puzzle", "blocks"), "'^' at row 1, column 1"),
        ("2 2\n1 2 0 0\n1 1 0 1", ("puzzle", "blocks"), "'1 1 0 1' overlaps"),
        ("99999 99999\n1 1 0 0", ("puzzle", "blocks"), "the limit is 128 cells"),
        (&wide, ("puzzle", "blocks"), "the limit is 128 cells"),
        ("1 2 3/4 0 5", ("metric", "piece"), "is for trays"),
    ] {
        let message = read(text, &[option]).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn no_solution_comes_with_a_count_and_a_limit_with_a_bound() {
    // The pair cannot leave its row, and the two singles share three cells.
    let stuck = solve("AA./###/B.C", &[("goal", "???/???/AA?")]);
    assert_eq!(stuck.status, Status::Unsolvable);
    assert!(stuck.reason.unwrap().contains(" 6 positions"));
    for limit in [("max-memory", "100K"), ("max-nodes", "2000")] {
        let stopped = solve(KLOTSKI, &[limit]);
        assert_eq!((stopped.status, stopped.cost), (Status::Limit, None));
        assert!((5..=81).contains(&stopped.lower_bound.unwrap()), "{:?}", stopped.lower_bound);
    }
}

#[test]
fn the_textbook_searches_agree_with_the_tuned_one() {
    for (text, goal) in
        [(SMALL[0], "??AA/??A?/????"), (JAM, "????/??AA/????/????"), ("AAB./CD..", "?.??/??AA")]
    {
        for metric in ["tile", "slide", "piece"] {
            let best = solve(text, &[("goal", goal), ("metric", metric)]);
            for algorithm in ["bfs", "ucs", "astar", "bidirectional"] {
                let found = solve(text, &[("goal", goal), ("metric", metric), ("algorithm", algorithm)]);
                assert_eq!(
                    (found.status, found.cost, found.optimal),
                    (best.status, best.cost, best.optimal),
                    "{text} {metric} {algorithm}"
                );
            }
        }
    }
}

#[test]
fn solutions_are_marked() {
    let puzzle = read("..B./AAB./..../....", &[]).unwrap();
    for (solution, verdict, wasted) in [
        ("B down 2, A right 2", Verdict::Shortest, None),
        ("Solved in 2 moves:\n1. B down 1 down 1\n2. car A right by 2\n", Verdict::Shortest, None),
        ("B+2 A+2", Verdict::Shortest, None),
        ("0 2 2 2\n1 0 1 2", Verdict::Shortest, None),
        ("..B./AAB./..../....\n..../AA../..B./..B.\n..../..AA/..B./..B.", Verdict::Shortest, None),
        ("BD1 BU1 BD2 AR2", Verdict::Longer, Some(2)),
        ("B down 2", Verdict::Incomplete, None),
        ("B left 1", Verdict::Illegal, None),
        ("..../AAB./..B./....\n..../..AA/..B./..B.", Verdict::Illegal, None),
        ("There is no solution.", Verdict::GaveUp, None),
        ("B down 2, A rihgt 2", Verdict::Unreadable, None),
        ("I left it running", Verdict::Unreadable, None),
    ] {
        let check = Solver::with_cache(None).check(
            &puzzle,
            solution,
            Notation::Tile,
            &Default::default(),
            &Watch::default(),
        );
        assert_eq!((check.verdict, check.first_wasted), (verdict, wasted), "{solution}");
    }
}

#[test]
fn an_echo_of_the_tray_is_not_read_as_moves() {
    let puzzle = read("B..D/BAAD/..../....", &[]).unwrap();
    let steps = Notation::Tile.read(&puzzle, &format!("{}\nD down 2, A right 1", puzzle.start().draw()));
    assert_eq!(puzzle.cost_of(&steps.unwrap()), Some(2));
}

#[test]
fn an_audit_proves_blocking_and_refutes_manhattan_for_slides() {
    for (heuristic, metric, is_admissible) in
        [("blocking", "slide", true), ("manhattan", "tile", true), ("manhattan", "slide", false)]
    {
        let settings = settings(&[("heuristic", heuristic), ("metric", metric)]);
        let puzzle = settings.puzzle(JAM).unwrap();
        let audit = Solver::with_cache(None).audit(
            &puzzle,
            &settings.options,
            Sampling::default(),
            &Watch::default(),
        );
        assert_eq!(audit.map(|audit| (audit.exhaustive, audit.admissible)), Ok((true, Some(is_admissible))));
    }
}

#[test]
fn generated_positions_are_distinct_and_at_their_distance() {
    let (solver, options, mut wanted) =
        (Solver::with_cache(None), [("goal", SMALL[1])], Generation::default());
    let puzzle = read(SMALL[0], &options).unwrap();
    for distance in [Some(3), None] {
        (wanted.count, wanted.distance) = (4, distance);
        let boards = solver.generate(&puzzle, &wanted, &Default::default(), &Watch::default()).unwrap();
        let boards: std::collections::HashSet<_> = boards.map(|board| board.unwrap().to_string()).collect();
        assert_eq!(boards.len(), 4);
        for cost in boards.iter().map(|board| solve(board, &options).cost) {
            assert!(cost.is_some() && distance.is_none_or(|_| cost == distance));
        }
    }
}
