//! Nothing that happens to the table cache may change an answer.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::command::command;

const BOARD: &str = "8 6 7/2 5 4/3 0 1";
const SOLVE: [&str; 5] = ["solve", BOARD, "--tables", "largest", "--json"];

fn in_cache(cache: &Path, arguments: &[&str]) -> Command {
    let mut command = command(arguments);
    command.env("SLIDEWISE_CACHE", cache);
    command
}

fn exit_code(cache: &Path, arguments: &[&str]) -> i32 {
    in_cache(cache, arguments).output().unwrap().status.code().unwrap()
}

/// Checks the answer, and returns the notices.
fn solves(mut command: Command) -> String {
    let output = command.output().unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &result["cost"], &result["optimal"]),
        (Some(0), &31.into(), &true.into())
    );
    assert!(result["heuristic"].as_str().unwrap().contains("pdb"));
    String::from_utf8(output.stderr).unwrap()
}

/// The folder's files, smallest first.
fn files(cache: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = fs::read_dir(cache).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort_by_key(|file| (file.metadata().unwrap().len(), file.clone()));
    files
}

fn filled_cache() -> TempDir {
    let cache = tempdir().unwrap();
    assert_eq!(exit_code(cache.path(), &["tables", "build", "--shape", "3x3"]), 0);
    cache
}

#[test]
fn built_tables_are_used_again_without_a_word() {
    let cache = filled_cache();
    let before = files(cache.path());
    assert_eq!(solves(in_cache(cache.path(), &SOLVE)), "");
    assert_eq!(files(cache.path()), before);
    assert_eq!(exit_code(cache.path(), &["tables", "verify"]), 0);
}

#[test]
fn a_bad_file_is_rebuilt_with_a_notice() {
    let other = tempdir().unwrap();
    assert_eq!(exit_code(other.path(), &["tables", "build", "--shape", "3x3", "--goal", "snail"]), 0);
    let other_table = fs::read(files(other.path()).pop().unwrap()).unwrap();
    type Damage<'a> = &'a dyn Fn(&mut Vec<u8>);
    let faults: [(&str, Damage); 7] = [
        ("checksum", &|bytes| *bytes.iter_mut().rev().nth(20).unwrap() ^= 1),
        ("length", &|bytes| bytes.truncate(bytes.len() - 9)),
        ("length", &|bytes| bytes.push(0)),
        ("cut short", &Vec::clear),
        ("not a slidewise table", &|bytes| *bytes = b"Dear diary, today I sorted tiles.".to_vec()),
        ("another version", &|bytes| bytes[8] = 0),
        ("another table", &|bytes| bytes.clone_from(&other_table)),
    ];
    let cache = filled_cache();
    for file in files(cache.path()) {
        let sound = fs::read(&file).unwrap();
        for (reason, damage) in faults {
            let mut bytes = sound.clone();
            damage(&mut bytes);
            fs::write(&file, bytes).unwrap();
            assert_eq!(exit_code(cache.path(), &["tables", "verify"]), 1, "{reason}");
            let notice = solves(in_cache(cache.path(), &SOLVE));
            assert!(notice.contains("rebuilding") && notice.contains(reason), "{reason}: {notice}");
            assert!(fs::read(&file).unwrap() == sound, "{reason}");
        }
    }
}

#[test]
fn two_builds_at_once_leave_what_one_does() {
    let build = ["tables", "build", "--shape", "3x4", "--max-memory", "24M"];
    let (alone, shared) = (tempdir().unwrap(), tempdir().unwrap());
    let spawn = |cache: &TempDir| {
        in_cache(cache.path(), &build).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    };
    for child in [spawn(&alone), spawn(&shared), spawn(&shared)] {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
    let contents =
        |cache: &TempDir| files(cache.path()).iter().map(|file| fs::read(file).unwrap()).collect::<Vec<_>>();
    assert!(contents(&alone) == contents(&shared));
}

/// Runs `solve` under a limit on file size, which `preamble` makes fatal or not.
#[cfg(unix)]
fn with_small_files(cache: &Path, preamble: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("{preamble}; ulimit -f 8; exec \"$@\"")).arg("sh");
    shell.arg(env!("CARGO_BIN_EXE_slidewise")).args(SOLVE).env("SLIDEWISE_CACHE", cache);
    shell
}

#[cfg(target_os = "linux")]
#[test]
fn a_process_killed_halfway_through_a_file_leaves_nothing_of_it() {
    let cache = tempdir().unwrap();
    let killed = with_small_files(cache.path(), "ulimit -c 0").output().unwrap();
    assert_eq!(killed.status.code(), None, "the write past the limit is fatal");
    assert_eq!(files(cache.path()).len(), 1, "only the small table for pruning was finished");
    assert_eq!(exit_code(cache.path(), &["tables", "verify"]), 0);
    assert_eq!(solves(in_cache(cache.path(), &SOLVE)), "");
}

#[cfg(unix)]
#[test]
fn a_full_disk_means_working_from_memory() {
    let cache = tempdir().unwrap();
    assert!(solves(with_small_files(cache.path(), "trap '' XFSZ")).contains("working from memory"));
    assert_eq!(files(cache.path()).len(), 1);
    assert_eq!(exit_code(cache.path(), &["tables", "verify"]), 0);
}

#[test]
fn a_folder_that_cannot_be_written_gives_one_warning() {
    // Permissions do not bind root, but nobody can make a folder inside a file.
    let file = tempfile::NamedTempFile::new().unwrap();
    let notices = solves(in_cache(&file.path().join("cache"), &SOLVE));
    assert_eq!(notices.matches("working from memory").count(), 1, "{notices}");
    assert_eq!(exit_code(&file.path().join("cache"), &["tables", "build", "--shape", "3x3"]), 0);
}

#[test]
fn the_least_recently_used_table_makes_room() {
    let cache = filled_cache();
    let default_goal = files(cache.path()).pop().unwrap();
    let limit = format!("{}B", default_goal.metadata().unwrap().len() * 5 / 2);
    let build = |goal| {
        let mut command = in_cache(cache.path(), &["tables", "build", "--shape", "3x3", "--goal", goal]);
        assert!(command.env("SLIDEWISE_CACHE_LIMIT", &limit).output().unwrap().status.success());
    };
    let before = files(cache.path());
    build("snail");
    let snail = files(cache.path()).into_iter().find(|file| !before.contains(file)).unwrap();
    let an_hour_ago = std::time::SystemTime::now() - std::time::Duration::from_secs(3600);
    for (file, age) in [(&default_goal, 2), (&snail, 1)] {
        let used = an_hour_ago - std::time::Duration::from_secs(age);
        fs::File::options().append(true).open(file).unwrap().set_modified(used).unwrap();
    }
    solves(in_cache(cache.path(), &SOLVE));
    build("1 0 2/3 4 5/6 7 8");
    assert!(default_goal.exists() && !snail.exists());
    assert_eq!(files(cache.path()).len(), 3);
}

#[test]
fn clearing_removes_only_slidewise_s_files() {
    let cache = filled_cache();
    let others = ["notes.txt", "slidewise-notes.table"].map(|name| cache.path().join(name));
    others.iter().for_each(|file| fs::write(file, "mine").unwrap());
    assert_eq!(exit_code(cache.path(), &["tables", "clear"]), 0);
    assert_eq!(files(cache.path()), others);
}

#[test]
fn an_easy_board_touches_no_table() {
    let cache = tempdir().unwrap();
    let output = in_cache(cache.path(), &["solve", "1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12", "--json"])
        .output()
        .unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&result["cost"], &result["table_seconds"]), (&2.into(), &0.0.into()));
    assert!(files(cache.path()).is_empty());
}

#[test]
fn each_set_of_instructions_builds_the_same_tables_and_generates_the_same_nodes() {
    let [widest, avx2, portable] = ["NO_SWITCH", "SLIDEWISE_NO_AVX512", "SLIDEWISE_PORTABLE"].map(|switch| {
        let (cache, board) = (tempdir().unwrap(), "2 8 13 5/10 7 9 6/11 0 3 15/4 14 12 1");
        let options = ["--json", "--tables", "largest", "--max-memory", "24M", "--threads", "1"];
        let output =
            in_cache(cache.path(), &["solve", board]).args(options).env(switch, "1").output().unwrap();
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        let tables: Vec<_> = files(cache.path()).iter().map(|file| fs::read(file).unwrap()).collect();
        (result["generated"].as_u64().unwrap(), tables)
    });
    assert!(!widest.1.is_empty() && widest == avx2 && widest == portable);
}

/// Changes the data of a table file, and gives it the right checksum again.
fn forge(file: &Path, change: impl Fn(&mut [u8])) {
    let mut bytes = fs::read(file).unwrap();
    let (data, end) = (24 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize, bytes.len() - 16);
    change(&mut bytes[data..end]);
    let checksum = xxhash_rust::xxh3::xxh3_128(&bytes[..end]);
    bytes[end..].copy_from_slice(&checksum.to_le_bytes());
    fs::write(file, bytes).unwrap();
}

#[test]
fn wrong_contents_under_a_right_checksum_are_rebuilt_with_a_notice() {
    type Change<'a> = &'a dyn Fn(&mut [u8]);
    let changes: [Change; 4] =
        [&|data| data.fill(0), &|data| data.fill(u8::MAX), &|data| data.reverse(), &|data| {
            data.iter_mut()
                .zip(1u32..)
                .for_each(|(byte, at)| *byte ^= (at.wrapping_mul(2_654_435_761) >> 24) as u8)
        }];
    let cache = filled_cache();
    for (file, change) in files(cache.path()).iter().flat_map(|file| changes.map(|change| (file, change))) {
        forge(file, change);
        assert!(solves(in_cache(cache.path(), &SOLVE)).contains("entries are wrong"), "{file:?}");
    }
}

#[test]
fn verify_finds_one_wrong_entry_in_every_kind_of_table() {
    let cache = tempdir().unwrap();
    for puzzle in [
        &["--shape", "3x3"][..],
        &["--shape", "2x3", "--metric", "slide"],
        &["--goal", ". 1 2/3 0 4/5 0 ."],
        &["--shape", "hex", "--max-memory", "1M"],
    ] {
        assert_eq!(exit_code(cache.path(), &[&["tables", "build"], puzzle].concat()), 0, "{puzzle:?}");
    }
    assert_eq!(exit_code(cache.path(), &["tables", "verify"]), 0);
    let all = files(cache.path());
    all.iter().for_each(|file| forge(file, |data| data[data.len() / 2] ^= 2));
    let printed = in_cache(cache.path(), &["tables", "verify"]).output().unwrap();
    assert_eq!(printed.status.code(), Some(1));
    assert_eq!(String::from_utf8(printed.stdout).unwrap().matches("entries are wrong").count(), all.len());
}
