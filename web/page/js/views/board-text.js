// The fields in which a puzzle is typed or pasted. Text that cannot be read stays in them, with its error.

import { call } from "../api.js";
import { isTray } from "../board/geometry.js";
import { button, find, html, part, say } from "../dom.js";
import { keyOf, puzzle, replacePuzzle } from "../session.js";
import { PLAIN_RULES, puzzleFields, settings } from "../settings.js";
import { Task } from "../task.js";
import { sentence } from "../words.js";

/** @import { Request } from "../types.js" */

const TYPING_PAUSE_MS = 300;

const task = new Task(part("setup-error"));
const boardText = find("#board-text", HTMLTextAreaElement);
const goalText = find("#goal-text", HTMLInputElement);
const shapeText = find("#shape-text", HTMLInputElement);
const [reading, kind] = ["#reading", "#kind"].map((id) => find(id, HTMLSelectElement));
const fields = [boardText, goalText, shapeText, reading, kind];

/** The field in which the user has typed since the text was last read well. @type {HTMLElement | null} */
let unread = null;
/** Whether the goal was typed for this text, and is not the last puzzle's. */
let isGoalTyped = false;
/** The puzzle that the fields stand for. */
let shownKey = "";
let typing = 0;

/** Writes the puzzle into the fields, unless they hold the user's own words for it, or a draft. */
export function showAsText() {
  part("goal-names").replaceChildren(...puzzle.named_goals.map((value) => html("option", { value })));
  if (unread || shownKey === keyOf(puzzle)) return;
  shownKey = keyOf(puzzle);
  // A tray's drawing has outlines, which are hard to type around.
  boardText.value = isTray(puzzle) ? puzzle.board.replaceAll("/", "\n") : puzzle.drawing;
  goalText.value = settings.goal;
  shapeText.value = reading.value = kind.value = "";
  say(part("setup-note"));
}

export function discardDraft() {
  clearTimeout(typing);
  task.cancel();
  if (unread) shownKey = "";
  unread = null;
  isGoalTyped = false;
  showMistake(false);
}

/**
 * Reads a board and its goal as if they had been typed.
 * @param {string} board
 * @param {string} goal
 */
export function typeIn(board, goal) {
  [boardText.value, goalText.value, shapeText.value, reading.value] = [board, goal, "", ""];
  [unread, isGoalTyped] = [boardText, true];
  read();
}

/** @param {boolean} isWrong */
function showMistake(isWrong) {
  for (const field of fields) field.ariaInvalid = isWrong && field === unread ? "true" : null;
  const warning = part("draft-note");
  if (!isWrong) return say(warning);
  say(
    warning,
    "bad",
    "The text in Set up cannot be read.",
    "The board below is not the one that it describes. ",
  );
  warning.append(
    button("Discard the text", () => {
      discardDraft();
      showAsText();
    }),
  );
}

function read() {
  clearTimeout(typing);
  typing = 0;
  if (!boardText.value.trim()) return discardDraft();
  task
    .run(async (signal) => {
      try {
        const described = await describeText(signal);
        if (unread !== goalText)
          goalText.value = described.goal_is_default ? "" : (described.goal_name ?? described.goal ?? "");
        [unread, isGoalTyped, shownKey] = [null, false, keyOf(described)];
        showMistake(false);
        say(part("setup-note"), "open", "", described.notices.map(sentence).join(" "));
        replacePuzzle(described, "typing");
      } catch (error) {
        if (!signal.aborted) showMistake(true);
        throw error;
      }
    })
    .then(revealHelp);
}

/** Opens the fields that a message has sent the user to. */
function revealHelp() {
  const messages = `${part("setup-error").textContent} ${part("setup-note").textContent}`;
  if (/“(Shape|Read as|Kind)”/.test(messages)) find("#reading-help", HTMLDetailsElement).open = true;
}

/**
 * A goal in the text beats the last puzzle's. That goal and the last rules stay only where they fit the new board.
 * @param {AbortSignal} signal
 */
async function describeText(signal) {
  const goal = goalText.value.trim();
  const text = {
    board: boardText.value,
    shape: shapeText.value.trim(),
    read: reading.value,
    puzzle: kind.value,
  };
  const withRules = async (/** @type {Request} */ given) => {
    const plain = await call("puzzle", { ...PLAIN_RULES, ...text, ...given }, signal);
    if (plain.puzzle !== puzzle.puzzle) return plain;
    return call("puzzle", { ...puzzleFields(), ...text, ...given }, signal).catch(() => plain);
  };
  if (unread === goalText || !goal) return withRules({ goal });
  const [alone, withGoal] = await Promise.allSettled([withRules({ goal: "" }), withRules({ goal })]);
  signal.throwIfAborted();
  if (alone.status === "fulfilled" && alone.value.has_own_goal) return alone.value;
  if (withGoal.status === "fulfilled") return withGoal.value;
  if (isGoalTyped) throw withGoal.reason;
  if (alone.status === "rejected") throw alone.reason;
  return {
    ...alone.value,
    notices: [...alone.value.notices, "the last goal does not fit this board, so it has the usual one"],
  };
}

for (const field of fields) {
  field.addEventListener("input", () => {
    task.cancel();
    clearTimeout(typing);
    unread = field;
    isGoalTyped ||= field === goalText;
    typing = window.setTimeout(read, TYPING_PAUSE_MS);
  });
  field.addEventListener("blur", () => typing && read());
}
