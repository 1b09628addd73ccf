use slidewise::explain::Verdict::{self, *};

use super::check;

const BOARD: &str = "1 2 3/4 0 5/7 8 6";

fn mismarked(board: &str, cases: &[(&str, Verdict)]) -> Vec<String> {
    let marks = cases.iter().map(|&(text, verdict)| (text, verdict, check(board, text, &[])));
    marks
        .filter(|(_, verdict, mark)| mark.verdict != *verdict)
        .map(|(text, _, mark)| format!("{text:?}: {}: {mark}", mark.verdict))
        .collect()
}

#[test]
fn moves_among_counts_and_prose() {
    let cases = [
        ("Solved in 2 moves: LU\nTime is up\nNodes left: 3", Shortest),
        ("Legal moves: Up Down Left Right\nSolution: Left -> Up\nCost: 2", Shortest),
        ("{\"cost\": 2, \"moves\": [\"L\", \"U\"]}", Shortest),
        ("Step 1: Left, h=1\nStep 2: Up, h=0", Shortest),
        ("Move #1: LEFT\nMove #2: UP", Shortest),
        ("[<Action.LEFT>, <Action.UP>]", Shortest),
        ("1 Left\n2 Up", Shortest),
        ("5L 6U", Shortest),
        ("5L6U", Shortest),
        ("5 ←\n6 ↑", Shortest),
        ("[(5, 'left'), (6, 'up')]", Shortest),
        ("Move the blank right\nMove the blank down", Shortest),
        ("Move tile 5\nMove tile 6\nDone in 0.1 s", Shortest),
        ("Length: 2\nTiles moved: 5 6", Shortest),
        ("2 LU", Shortest),
        ("deque(['L', 'U'])", Shortest),
        ("Left → Up", Shortest),
        ("Moves: L U\nAs words: Left Up", Shortest),
        ("Left 5\nUp 6", Shortest),
        ("L5 U6", Shortest),
        ("Left 1, Up 2", Shortest),
        ("Left 1, Up 1", Shortest),
        ("LU (2 moves, 14 nodes, 3 ms)", Shortest),
        ("The solution is Left Up", Shortest),
        ("['West', 'North']", Shortest),
        ("Swap 0 and 5\nSwap 0 and 6", Shortest),
        ("swap blank with 5\nswap blank with 6", Shortest),
        ("The path is right", Unreadable),
        ("Left 5\nUp 8", Illegal),
        ("L5", Illegal),
        ("LU2", Illegal),
        ("5 Left\n8 Up", Illegal),
        ("5 Right\n6 Up", Illegal),
        ("Path: UL", Incomplete),
        ("Time is up", Unreadable),
        ("3 moves left", Unreadable),
        ("Moves: 6", Unreadable),
        ("24", Unreadable),
        ("2\n0.003\n14", Unreadable),
        ("Enter board:", Unreadable),
        ("BFS\nPath: L U\nA*\nPath: L U", Shortest),
        ("Moves: moveLeft moveUp; length 2", Shortest),
        ("Nodes expanded\n5\n6", Unreadable),
        ("Left Right Jump Left Up", Unreadable),
        ("Path: LU\nPath: RRLU", Unreadable),
        ("No solution found", GaveUp),
        ("Couldn't find a solution", GaveUp),
        ("Is it solvable? Yes", Unreadable),
        ("No solution at depth 1\nSolution: LU", Shortest),
        ("", Incomplete),
    ];
    assert_eq!(mismarked(BOARD, &cases), [""; 0]);
    assert_eq!(
        mismarked(
            "2 1/3 0",
            &[("Unsolvable puzzle", Unsolvable), ("2 1\n3 0\nThis can't be solved.", Unsolvable)]
        ),
        [""; 0]
    );
    assert_eq!(
        mismarked("1 2/3 0", &[("path: []\ncost: 0", Shortest), ("Segmentation fault", Unreadable)]),
        [""; 0]
    );
}

#[test]
fn boards_decide() {
    let cases = [
        ("Start: 123405786\nGoal: 123456780", Unreadable),
        ("Start: 123405786", Incomplete),
        ("1 2 3\n4 5 @\n7 8 6\n\n1 2 3\n4 5 6\n7 8 @", Shortest),
        ("123\n450  depth 1\n786\n\n123\n456  depth 2\n780", Shortest),
        ("123405786 0 2\n123450786 1 1\n123456780 2 0", Shortest),
        ("1,2,3,4,0,5,7,8,6,0\n1,2,3,4,5,0,7,8,6,1\n1,2,3,4,5,6,7,8,0,2", Shortest),
        ("123\n4 5\n786\n\n123\n45 \n786\n\n123\n456\n78 ", Shortest),
        ("Start: 123405786\nGoal: 123456780\nMoves: LU", Shortest),
        ("123405786\n123450786\n123456780\nGoal reached: 123456780\nMoves: RD", Shortest),
        ("123405786\n103425786\n123450786\n123456780", Illegal),
        ("123405786\n103425786\n123450786\n123456780\nPath:\n123405786\n123450786\n123456780", Shortest),
        (
            "Path cost 0\n123405786\nPath cost 1\n103425786\nPath cost 2\n123405786\nPath cost 3\n123450786\nPath cost 4\n123456780",
            Longer,
        ),
        ("123405786\n103425786\nNo solution", GaveUp),
        ("1 2 3\n4 5 0\n7 8 6\n  |\n \\'/\n1 2 3\n4 5 6\n7 8 0\n0 1 2", Shortest),
        ("1 2 3\n4 5 0\n7 8 6\n\n1 2 3\n4 5 5\n7 8 0", Illegal),
        ("123405786\n123456780\n123450786", Incomplete),
    ];
    assert_eq!(mismarked(BOARD, &cases), [""; 0]);
    let back = check(BOARD, "123456780\n123450786\n123405786", &[]);
    assert!(back.verdict == Shortest && back.reason.unwrap().contains("from the goal back"));
    let one_move = [
        ("Goal: 1 2/3 0\nStart: 1 2/0 3", Unreadable),
        ("1 2/0 3\n1 2/3 0", Shortest),
        ("1 2/0 3\n1 2/3 0\nLRL", Longer),
    ];
    assert_eq!(mismarked("1 2/0 3", &one_move), [""; 0]);
}

#[test]
fn a_solution_may_be_printed_again() {
    let boards = "123405786\n123450786\n123456780\n";
    let cases = [
        (&boards.repeat(2)[..], Shortest),
        (&format!("BFS\n{boards}DFS\n{boards}A*\n{boards}"), Shortest),
        (&format!("{boards}123405786\n123456780"), Illegal),
        (&format!("{boards}123405786\n123450786"), Illegal),
        ("LU\nLU", Shortest),
        ("1 Left\n2 Up\n1 Left\n2 Up", Shortest),
        ("Left\nUp\n\nLU", Shortest),
        ("5 6\n5 6", Shortest),
        ("LU\nLRLU", Unreadable),
        ("LU\nL", Illegal),
        ("LULU", Illegal),
    ];
    assert_eq!(mismarked(BOARD, &cases), [""; 0]);
    assert_eq!(mismarked("1 2/0 3", &[("L\nL", Illegal)]), [""; 0]);
}

#[test]
fn a_hash_is_the_blank_only_where_boards_need_one() {
    let cases = [
        ("1 2 3\n4 # 5\n7 8 6\n\n1 2 3\n4 5 #\n7 8 6\n\n1 2 3\n4 5 6\n7 8 #", Shortest),
        ("1234#5786\n123#45786", Incomplete),
        ("1234#5786\n123#45786\n12345678#", Illegal),
        ("123405786\n# 103425786\n123450786 # 1\n123456780", Shortest),
    ];
    assert_eq!(mismarked(BOARD, &cases), [""; 0]);
}

#[test]
fn the_page_s_list_of_hops_may_fit_several_tiles() {
    let cases = [("W ←\nB →", Shortest), ("W ←\nW ←", Incomplete), ("W ←\nW ←\nB ↑", Illegal)];
    assert_eq!(mismarked("BEWW", &cases), [""; 0]);
    assert!(check("BEWW", cases[0].0, &[]).reason.unwrap().contains("fit several tiles"));
}

#[test]
fn false_figures_in_a_hop_transcript_are_named() {
    let transcript = |g, h, total| {
        format!(
            "EWBWBWB : G(n) = 0 : h(n) = 5\nWWBEBWB : G(n) = {g} : h(n) = {h}\nWWBWBEB : G(n) = 3 : h(n) = 1\nWWEWBBB : G(n) = 5 : h(n) = 0\nTotal cost {total}\n"
        )
    };
    for ((g, h, total), claims) in [((2, 3, 5), 0), ((1, 3, 5), 1), ((2, 4, 5), 1), ((1, 4, 4), 3)] {
        let mark = check("EWBWBWB", &transcript(g, h, total), &[]);
        assert_eq!((mark.verdict, mark.false_claims.len()), (Shortest, claims), "{mark}");
    }
}

#[test]
fn reading_keeps_to_the_limits() {
    let row = (1..4000).map(|tile| format!(" {tile}")).collect::<String>();
    let mark = check(&format!("0{row}/"), &"L3999R3999".repeat(30_000), &["max-memory", "32M"]);
    assert!(mark.verdict == Unreadable && mark.to_string().contains("memory limit"), "{mark}");
}

#[cfg(feature = "cli")]
#[test]
fn all_that_solve_writes_is_read() {
    use crate::command::run;
    for (board, rules) in [
        ("4 1 3/7 2 6/0 5 8", &[][..]),
        ("4 1 3/7 2 6/0 5 8", &["--metric", "slide"]),
        ("1 2/3 0", &[]),
        ("1 2/0 3", &[]),
        ("2 1/3 0", &[]),
        ("EWBWBWB", &[]),
        ("1 0 3/4 2 0", &["--goal", "blank-last"]),
        ("1 2 1/0 2 2", &["--goal", "1 1 2/2 2 0"]),
        ("1 2 3/4 5 6 7/8 9 10 11 12/13 14 0 16/17 18 15", &[]),
    ] {
        let forms = ["tile", "blank", "compact", "numbers"]
            .map(|notation| vec!["--show", "moves", "--notation", notation]);
        for form in forms.into_iter().chain([vec!["--json"], vec!["--show", "boards"]]) {
            let written = run(&[&["solve", board], rules, &form].concat(), "").stdout;
            let verdict = check(board, &written, rules).verdict;
            assert_eq!(verdict, if board == "2 1/3 0" { Unsolvable } else { Shortest }, "{written}");
        }
    }
}
