//! `slidewise generate`, and that `solve` reads what it writes.

use crate::command::{Ran, run};

fn generate(arguments: &str) -> Ran {
    run(&["generate"].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>(), "")
}

#[test]
fn solve_confirms_the_distance_of_piped_boards() {
    let plain = ["3x3", "cross", "hex", "hop:3+3"];
    for puzzle in
        plain.into_iter().chain(["3x3 --goal snail", "2x4 --goal blank-first", "hop:3+3 --goal BBBEWWW"])
    {
        let Ran { code, stdout: boards, .. } =
            generate(&format!("--count 3 --seed 1 --distance 7 --shape {puzzle}"));
        assert_eq!((code, boards.starts_with("board\tgoal\n")), (0, !plain.contains(&puzzle)), "{puzzle}");
        let solved = run(&["solve", "--json"], boards).objects();
        assert_eq!(
            solved.iter().map(|outcome| outcome["cost"].clone()).collect::<Vec<_>>(),
            [7; 3],
            "{puzzle}"
        );
    }
}

#[test]
fn solve_reads_the_json_too() {
    let boards = generate("--shape 2x3 --goal snail --seed 1 --distance 9 --json").stdout;
    assert_eq!(run(&["solve", "--json"], boards).objects()[0]["cost"], 9);
}

#[test]
fn a_random_seed_is_reported_and_gives_the_boards_again() {
    let first = generate("--shape 4x4 --count 2");
    let seed = first.stderr.split(' ').find(|word| word.parse::<u64>().is_ok()).unwrap();
    assert_eq!(generate(&format!("--shape 4x4 --count 2 --seed {seed}")).stdout, first.stdout);
}

#[test]
fn a_shortage_and_a_limit_have_their_exit_codes() {
    let short = generate("--shape 2x3 --seed 1 --count 2 --distance 21");
    assert_eq!((short.code, short.stdout.as_str()), (2, ""));
    assert!(short.stderr.contains("only 1 board is at distance 21"), "{}", short.stderr);
    let stopped = generate("--shape 4x4 --seed 1 --distance 70 --max-nodes 1000");
    assert_eq!(stopped.code, 3);
    assert!(stopped.stderr.contains("found 0 of 1"), "{}", stopped.stderr);
}
