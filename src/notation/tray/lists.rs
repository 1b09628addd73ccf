//! Trays that are listed, a piece a line: Berkeley's files and Princeton's jams.

use super::grid::TrayGrid;
use crate::notation::error::{ReadError, quoted};

/// The numbers of a line that has `N` and nothing else.
pub(super) fn numbers<const N: usize>(line: &str) -> Option<[usize; N]> {
    line.split_whitespace().map(|word| word.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

pub(super) fn is_car(line: &str) -> bool {
    matches!(line.split_whitespace().collect::<Vec<_>>()[..], [x, _, "h" | "v" | "H" | "V", length]
        if [x, length].iter().all(|word| word.parse::<usize>().is_ok()))
}

fn lines(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
}

/// Whether every line is a block: height, width, row and column.
pub(super) fn is_berkeley_goal(text: &str) -> bool {
    let is_block =
        |line: &&str| numbers::<4>(line).is_some_and(|[height, width, ..]| height > 0 && width > 0);
    !text.trim().is_empty() && lines(text).iter().all(is_block)
}

/// The blocks of a goal file, on a tray of `size`.
pub(super) fn berkeley_goal(text: &str, (rows, columns): (usize, usize)) -> Result<TrayGrid, ReadError> {
    with_blocks(TrayGrid::filled(rows, columns, b'?', false)?, &lines(text))
}

/// `None` if `text` is in neither form.
pub(super) fn read(text: &str) -> Option<Result<TrayGrid, ReadError>> {
    let lines = lines(text);
    if let Some(first) = lines.iter().position(|line| is_car(line)).filter(|&first| first > 0)
        && let Some([side]) = numbers(lines[first - 1])
    {
        return Some(jam(side, lines[first..].strip_suffix(&["."]).unwrap_or(&lines[first..])));
    }
    let ([rows, columns], _) = numbers(lines.first()?).zip(numbers::<4>(lines.get(1)?))?;
    Some(TrayGrid::filled(rows, columns, b'.', false).and_then(|grid| with_blocks(grid, &lines[1..])))
}

fn with_blocks(mut grid: TrayGrid, lines: &[&str]) -> Result<TrayGrid, ReadError> {
    for line in lines {
        let block = numbers(line).ok_or("is not four numbers: height, width, row and column".to_string());
        let placed =
            block.and_then(|[height, width, row, column]| grid.place((row, column), (height, width)));
        placed.map_err(|cause| ReadError::new(format!("the block {} {cause}", quoted(line))))?;
    }
    Ok(grid)
}

/// The first car leaves by the right edge, or if it is upright by the bottom.
fn jam(side: usize, cars: &[&str]) -> Result<TrayGrid, ReadError> {
    let (mut grid, mut goal) =
        (TrayGrid::filled(side, side, b'.', true)?, TrayGrid::filled(side, side, b'?', true)?);
    for (index, line) in cars.iter().enumerate() {
        let refuse = |cause| ReadError::new(format!("the car {} {cause}", quoted(line)));
        let car = numbers(&line.replace(['h', 'v', 'H', 'V'], " ")).filter(|_| is_car(line));
        let [x, y, length] =
            car.ok_or_else(|| refuse("is not written as x, y, h or v, and length".into()))?;
        let is_flat = line.contains(['h', 'H']);
        let size = if is_flat { (1, length) } else { (length, 1) };
        grid.place((y, x), size).map_err(refuse)?;
        if index == 0 {
            goal.place(if is_flat { (y, side - length) } else { (side - length, x) }, size)
                .map_err(refuse)?;
        }
    }
    goal.by_shape = false;
    grid.goal = Some(Box::new(goal));
    Ok(grid)
}
