use super::{entries, read};

const START: &str = "2 8 3/1 6 4/7 0 5";
const GOAL: &str = "2 3 6/1 0 8/7 4 5";

/// The texts whose reading is not `wanted`, with what it is.
fn misread(texts: &[&str], wanted: impl Fn(&[String]) -> bool) -> Vec<(String, Vec<String>)> {
    texts.iter().map(|text| (text.to_string(), read(text, &[]))).filter(|(_, found)| !wanted(found)).collect()
}

#[test]
fn a_board_among_prose_code_and_markup() {
    let texts = [
        "My board is 2 8 3 1 6 4 7 0 5 and it takes 3 minutes.",
        "Why does 283164705 hang?",
        "It hangs on 283164705.",
        "Try 2 8 3/1 6 4/7 0 5.",
        "Hi,\nI have 2 questions (about A*).\n\n[[2,8,3],[1,6,4],[7,0,5]]\nWhy is it slow?\nThanks",
        "- [2, 8, 3]\n- [1, 6, 4]\n- [7, 0, 5]",
        "> 2 8 3\n> 1 6 4\n> 7 0 5",
        "```python\nb = [[2, 8, 3],\n     [1, 6, 4],\n     [7, 0, 5]]\nprint(solve(b, 100))\n```",
        "def solve(self, board, limit):\n    pass\n\nsolve(Node([2, 8, 3, 1, 6, 4, 7, 0, 5], None, 0))",
        "int main()\n{\n    int a[3][3] = {{2, 8, 3}, {1, 6, 4}, {7, 0, 5}};\n    return 0;\n}",
        "let b = vec![2, 8, 3, 1, 6, 4, 7, 0, 5];",
        "np.array([2, 8, 3, 1, 6, 4, 7, 0, 5]).reshape(3, 3)",
        "[np.int64(2), np.int64(8), np.int64(3), np.int64(1), np.int64(6), np.int64(4), np.int64(7), np.int64(0), np.int64(5)]",
        "[[2 8 3]\n [1 6 4]\n [7 0 5]]",
        "array([[2, 8, 3],\n       [1, 6, 4],\n       [7, 0, 5]], dtype=uint8)",
        "   0  1  2\n0  2  8  3\n1  1  6  4\n2  7  0  5",
        ",0,1,2\n0,2,8,3\n1,1,6,4\n2,7,0,5",
        "0,1,2\n2,8,3\n1,6,4\n7,0,5",
        ",a,b,c\n0,2,8,3\n1,1,6,4\n2,7,0,5",
        "2、8、3\n1、6、4\n7、0、5",
        "               board\n0  2 8 3/1 6 4/7 0 5",
        "?- solve([2,8,3,1,6,4,7,0,5], Path).",
        "(defvar *s* '(2 8 3 1 6 4 7 0 5))",
        "$\\begin{pmatrix}2&8&3\\\\1&6&4\\\\7&&5\\end{pmatrix}$",
        "\\begin{tabular}{|c|c|c|}\n\\hline\n2 & 8 & 3 \\\\ \\hline\n1 & 6 & 4 \\\\ \\hline\n7 &   & 5 \\\\ \\hline\n\\end{tabular}",
        "<table border=\"1\"><tr><td>2</td><td>8</td><td>3</td></tr><tr><td>1</td><td>6</td><td>4</td></tr><tr><td>7</td><td>&nbsp;</td><td>5</td></tr></table>",
        "<table>\n <tr>\n  <td>2</td>\n  <td>8</td>\n  <td>3</td>\n </tr>\n <tr>\n  <td>1</td>\n  <td>6</td>\n  <td>4</td>\n </tr>\n <tr>\n  <td>7</td>\n  <td></td>\n  <td>5</td>\n </tr>\n</table>",
        "<p>2 8 3<br>1 6 4<br/>7 0 5</p>",
        "2-8-3-1-6-4-7-0-5",
        "2.8.3.1.6.4.7.0.5",
        "283\n164\n7 5",
        "2 8 3/1 6 4/7   5",
        "2024-01-15\n| A | B | C |\n|-|-|-|\n| 2 | 8 | 3 |\n| 1 | 6 | 4 |\n| 7 | 0 | 5 |",
        "2 8 3\n1 6 4\n7 0 5\n0\n",
        ",0,1,2,3,4,5,6,7,8\n0,2,8,3,1,6,4,7,0,5",
        "$ ./npuzzle -h manhattan 2 8 3 1 6 4 7 0 5",
        "ways = [(0,1),(1,0),(-1,0),(0,-1)]\nstart = [2,8,3,1,6,4,7,0,5]\ndx = [0,1,0,-1]",
        "Row 1: 2 8 3\nRow 2: 1 6 4\nRow 3: 7 0 5",
        "Size: 3 3\nDate: 1/2/2030\nBoard: 2 8 3\n       1 6 4\n       7 0 5",
        "2 8 3  (top row)\n1 6 4\n7   5",
        "8\n2 8 3\n1 6 4\n7 0 5",
        "run_12345678.txt\n2 8 3\n1 6 4\n7 0 5",
        "1: +--+\n| 2 | 8 | 3 |\n| 1 | 6 | 4 |\n| 7 | 0 | 5 |",
        "1\n2 8 3\n1 6 4\n7 0 5",
        "\u{1b}[32m2\u{1b}[0m 8 3\n1 6 4\n7 0 5",
        "# was 1 2 3/4 5 6/7 8 0\n2 8 3/1 6 4/7 0 5",
        "     [,1] [,2] [,3]\n[1,]    2    8    3\n[2,]    1    6    4\n[3,]    7    0    5",
        "[1] 2 8 3 1 6 4 7 0 5",
        "(9) [2, 8, 3, 1, 6, 4, 7, 0, 5]",
        "a) 2 8 3 1 6 4 7 0 5",
        "[2] [8] [3] [1] [6] [4] [7] [0] [5]",
        "- 2 8 3\n- 1 6 4\n- 7 0 5",
        "* 2 8 3\n* 1 6 4\n* 7 _ 5",
        "2 - 8 - 3\n1 - 6 - 4\n7 - 0 - 5",
        "  1 2 3\n1 2 8 3\n2 1 6 4\n3 7 0 5",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",2,8,3\n\"2\",1,6,4\n\"3\",7,0,5",
        "t0,t1,t2,t3,t4,t5,t6,t7,t8\n2,8,3,1,6,4,7,0,5",
        "2 8 3\n1 6 4\n7 [] 5",
        "| **2** | 8 | 3 |\n|-|-|-|\n| 1 | **6** | 4 |\n| 7 | | 5 |",
        "\\begin{bmatrix}\\mathbf{2}&8&3\\\\1&6&4\\\\7&\\cdot&5\\end{bmatrix}",
        "<puzzle><row>2 8 3</row><row>1 6 4</row><row>7 0 5</row></puzzle>",
        "<ul>\n<li>2 8 3</li>\n<li>1 6 4</li>\n<li>7 0 5</li>\n</ul>",
        "val b = List(List(2,8,3), List(1,6,4), List(7,0,5))",
        "val b = arrayOf(\n  intArrayOf(2, 8, 3),\n  intArrayOf(1, 6, 4),\n  intArrayOf(7, 0, 5)\n)",
        "let b = vec![vec![2,8,3], vec![1,6,4], vec![7,0,5]];",
        "vector<vector<int>> b = {{2,8,3},{1,6,4},{7,0,5}};",
        "var b = new int[3,3] {{2,8,3},{1,6,4},{7,0,5}};",
        "id,puzzle,moves\n1,283164705,5",
        "{\"size\": 3, \"tiles\": [2,8,3,1,6,4,7,0,5]}",
        "{\"board\": \"283164705\", \"end\": \"2030-01-15\"}",
    ];
    assert_eq!(misread(&texts, |found| found == [START]), []);
}

#[test]
fn a_start_and_its_goal() {
    let texts = [
        "## Start\n2 8 3\n1 6 4\n7 0 5\n\n## Goal\n2 3 6\n1 0 8\n7 4 5",
        "**Initial:** 283164705\n**Target:** 236108745",
        "goalState = [2,3,6,1,0,8,7,4,5]\ninitialState = [2,8,3,1,6,4,7,0,5]",
        "final int[] START = {2,8,3,1,6,4,7,0,5};\nfinal int[] GOAL = {2,3,6,1,0,8,7,4,5};",
        "a = [2,8,3,1,6,4,7,0,5]\nb = [2,3,6,1,0,8,7,4,5]  # goal",
        "end_board = [2,3,6,1,0,8,7,4,5]\nboard = [2,8,3,1,6,4,7,0,5]",
        "My start is 2 8 3/1 6 4/7 0 5 and the goal is 2 3 6/1 0 8/7 4 5.",
        "2 8 3/1 6 4/7 0 5\nGoal: 2 3 6/1 0 8/7 4 5",
        "Initial: 2 8 3   Goal: 2 3 6\n         1 6 4         1 0 8\n         7 0 5         7 4 5",
        "start(2/8/3/1/6/4/7/0/5).\ngoal(2/3/6/1/0/8/7/4/5).",
        "id,start,goal\na,283164705,236108745",
        "Goal state     Start state\n2 3 6          2 8 3\n1   8          1 6 4\n7 4 5          7   5",
        "Start\t\t\t\tGoal\n2\t8\t3\t\t2\t3\t6\n1\t6\t4\t\t1\t0\t8\n7\t0\t5\t\t7\t4\t5",
        "Start          Goal\n| 2 8 3 |    | 2 3 6 |\n| 1 6 4 | -> | 1 0 8 |\n| 7 0 5 |    | 7 4 5 |",
        "{\"initial_state\": [2,8,3,1,6,4,7,0,5], \"goal_state\": [2,3,6,1,0,8,7,4,5]}",
        "3\nStart:\n2 8 3\n1 6 4\n7 0 5\nEnd:\n2 3 6\n1 0 8\n7 4 5",
        "2 8 3\n1 6 4\n7 0 5\nInitial state\n\n2 3 6\n1 0 8\n7 4 5\nGoal state",
        "2 3 6\n1 0 8\n7 4 5\n(goal)\n\n2 8 3\n1 6 4\n7 0 5\n(start)",
        "2 8 3\n1 6 4\n7 0 5\nGoal:\n2 3 6\n1 0 8\n7 4 5\nStarting the search",
        "{\"start\": [2,8,3,1,6,4,7,0,5], \"end\": [2,3,6,1,0,8,7,4,5]}",
        "id,board,end_state\na,283164705,236108745",
        "<goal>2 3 6 1 0 8 7 4 5</goal>\n<start>2 8 3 1 6 4 7 0 5</start>",
    ];
    assert_eq!(misread(&texts, |found| found == [format!("{START} > {GOAL}")]), []);
    for text in ["283164705 -> 123804765", "283164705\nGoal: snail", "283164705\n  |\n  v\n123804765"] {
        assert_eq!(read(text, &[]), [format!("{START} > 1 2 3/8 0 4/7 6 5")], "{text}");
    }
    let pairs = read(format!("2\n{START}\n{GOAL}\n{GOAL}\n{START}"), &["read", "pairs"]);
    assert_eq!(pairs, [format!("{START} > {GOAL}"), format!("{GOAL} > {START}")]);
    assert_eq!(read(format!("Start: {START}\nGoal: {GOAL}"), &["read", "batch"]), [START, GOAL]);
}

#[test]
fn two_boards_that_are_no_pair() {
    let texts = [
        "2 8 3\n1 6 4\n7 0 5\nEND\n2 3 6\n1 0 8\n7 4 5\nEND",
        "2 8 3\n1 6 4\n7 0 5\nEND OF FILE\n2 3 6\n1 0 8\n7 4 5",
        "legend = [2,8,3,1,6,4,7,0,5]\nfriend = [2,3,6,1,0,8,7,4,5]",
        "2 8 3   2 3 6\n1 6 4   1 0 8\n7 0 5   7 4 5",
        "solve([2,8,3,1,6,4,7,0,5], [2,3,6,1,0,8,7,4,5])",
        "boards = [[2,8,3,1,6,4,7,0,5], [2,3,6,1,0,8,7,4,5]]",
        "3\n283\n164\n705\n\n3\n236\n108\n745",
        "2\n3\n2 8 3\n1 6 4\n7 0 5\n3\n2 3 6\n1 0 8\n7 4 5",
    ];
    assert_eq!(misread(&texts, |found| found == [START, GOAL]), []);
}

#[test]
fn a_stray_token_among_cells_is_an_error() {
    let texts = [
        "1 2 3\n4 5 0\n7 eight 6",
        "1 2 3 oops\n4 0 5\n7 8 6",
        "1 2 3/4 5 0/seven 8 6",
        "1 2 3/4 5 6/7 8 oops",
        "[[1,2,3],[4,5,0],[7,eight,6]]",
        "b = [[1,2,3],[4,5,0],[seven,8,6]]",
        "b = [[1,2,3],[4,0,5],[7,8,6],9]",
        "1 2 3\n4 x(0) 5\n7 8 6",
        "- 2 8 3\n1 6 4\n7 0 5",
        "1 2 3 0 five 6 7 8 4",
        "1,2\n3,4\n0 oops 5",
        "283164705\n\n3,2,5,0,4,7,8,oops,1",
        "283164705\nhard\n1 2/oops 0/4 5",
        "283164705\n\n4108oops2357",
        "a = 283/164/705\nb = 265/01oops/874",
        "283164705\nhard\n5 0/4 1/oops 2",
        "Start:\n3x3\n283164705\nGoal:\n3x3\n1238047655",
        "3\n1 2 3/4 0 5/7 8 6\n1 2 3/4 0 5/7 8 6\n2 8 3/1 6 4/7 0 5\n2 8 3/1 6 4/7 0 five 5",
    ];
    assert_eq!(misread(&texts, |found| found.last().is_some_and(|last| last.starts_with('!'))), []);
    assert!(read(format!("5\n{START}\n{GOAL}"), &[])[2].contains("announces 5 boards"));
}

#[test]
fn what_is_assumed_is_said() {
    for (text, notice) in [
        (&b"4/1/3/7/2/6/0/5/8"[..], "--shape 9x1"),
        (b"4 1 3\n7 2\n8 6 5", "row 2 is one cell short"),
        (b"[0,8,6; 2,7,5; 1,3,4", "never closed"),
        (b"Starting positions:\n2 8 3 1 6 4 7 0 5", "--read positions"),
        (b"283164705\ngoal = range(9)", "line 2 speaks of a goal"),
        (b"283164705\nTarget:\nsee above", "line 2 speaks of a goal"),
        (b"{\"board\": \"283164705\", \"end\": \"123804765\"}", "taken as the goal"),
        (b"uno\n283164705\ndos\n123804765", "--read batch"),
        (b"id,board\nZo\xeb,283164705", "line 2 has bytes that are not UTF-8"),
    ] {
        let found = entries(text, &[]);
        assert!(found[0].puzzle.is_ok() && found[0].notices.concat().contains(notice), "{found:?}");
    }
    assert_eq!(entries(format!("Start: {START}\nGoal: {GOAL}"), &[])[0].notices, [""; 0]);
    assert_eq!(read("1  \n2 3", &[]), ["1 0/2 3"]);
    assert_eq!(read("1/2/3/4/5/6/7/0/8", &[]), ["1/2/3/4/5/6/7/0/8"]);
}

#[test]
fn the_first_of_sixteen_lines_is_a_tile() {
    let board = "15 4 0 7/3 13 8 6/9 11 1 12/5 10 2 14";
    assert_eq!(read(board.replace([' ', '/'], "\n"), &[]), [board]);
    assert_eq!(read(format!("4 4\n{}", board.replace([' ', '/'], "\n")), &[]), [board]);
}

#[test]
fn hop_rows_take_any_marker() {
    let texts =
        ["BBB_WWW", "bbb-www", "B B B . W W W", "['B','B','B',' ','W','W','W']", "Try BBBEWWW on the web."];
    assert_eq!(misread(&texts, |found| found == ["BBBEWWW"]), []);
}

#[test]
fn named_goals_allow_several_blanks() {
    assert_eq!(read("1 0 3/4 2 0", &["goal", "blank-last"]), ["1 0 3/4 2 0 > 1 2 3/4 0 0"]);
    assert_eq!(read("1 0 3/4 2 0", &["goal", "blank-first"]), ["1 0 3/4 2 0 > 0 0 1/2 3 4"]);
    assert!(read("1 0 3/4 2 0", &[])[0].contains("repeated"));
}

#[test]
fn a_goal_after_a_json_object_is_not_solved_as_a_start() {
    let found = read(format!("{{\"board\": \"{START}\"}}\ngoal = {{\"board\": \"{GOAL}\"}}\n"), &[]);
    assert!(found.len() == 2 && found[1].contains("came too late"), "{found:?}");
}

#[test]
fn a_table_s_row_may_start_with_a_wall() {
    let table = "board,goal\n#A./...,#../..A\n##A/# . .,##./#A.\n# a remark\n#1 2/0 3,\n";
    let found = entries(table, &["--puzzle", "blocks"]);
    assert!(found.len() == 2 && found.iter().all(|entry| entry.puzzle.is_ok()));
    let found = read("board,goal\n#AA..,#..AA\n# no tray.\n", &["--puzzle", "blocks"]);
    assert!(matches!(&found[..], [only] if only.contains("put / between")), "{found:?}");
}
