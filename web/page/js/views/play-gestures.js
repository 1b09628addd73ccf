// The keys, swipes and drags with which a board is played.

import { isTray } from "../board/geometry.js";
import { boardElement } from "../board/stage.js";
import { ARROW_KEYS } from "../board/targets.js";
import { puzzle } from "../session.js";

const SWIPE_PIXELS = 24;

/**
 * @typedef {object} Hand
 * @property {() => boolean} isActive
 * @property {(direction: number[]) => void} push
 * @property {(cell: number) => void} hold
 * @property {(drag: { spot: number[] }) => void} drag Gets the same object for the whole of one drag.
 * @property {() => void} undo
 * @property {() => void} hint
 */

/** @param {Hand} hand */
export function listenForMoves(hand) {
  listenForKeys(hand);
  listenForSwipes(hand);
  listenForDrags(hand);
}

/** @param {Hand} hand */
function listenForKeys({ isActive, push, undo, hint }) {
  addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!isActive() || event.defaultPrevented || target instanceof HTMLInputElement) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // Letters act only where nothing else could be meant, as speech input sends them too.
    const onBoard = target === document.body || (target instanceof Node && boardElement.contains(target));
    if (key in ARROW_KEYS) push(ARROW_KEYS[key]);
    else if (onBoard && key.toLowerCase() === "u") undo();
    else if (onBoard && key.toLowerCase() === "h") hint();
    else return;
    event.preventDefault();
  });
}

/** @param {Hand} hand */
function listenForSwipes({ isActive, push }) {
  /** @type {PointerEvent | null} */
  let touched = null;
  boardElement.addEventListener(
    "pointerdown",
    (event) => (touched = event.pointerType === "mouse" ? null : event),
  );
  boardElement.addEventListener("pointerup", ({ clientX, clientY }) => {
    if (!touched || !isActive() || isTray(puzzle)) return;
    const [down, right] = [clientY - touched.clientY, clientX - touched.clientX];
    if (Math.hypot(down, right) < SWIPE_PIXELS) return;
    push(Math.abs(down) > Math.abs(right) ? [Math.sign(down), 0] : [0, Math.sign(right)]);
  });
}

/** @param {Hand} hand */
function listenForDrags({ isActive, hold, drag }) {
  /** From the pointer to the block's first cell, and where that puts the cell. @type {{ grip: number[], spot: number[] } | null} */
  let dragged = null;
  boardElement.addEventListener("pointerdown", (event) => {
    if (!isActive() || !isTray(puzzle)) return;
    const pointer = spotOf(event);
    const cell = puzzle.cells.findIndex((spot) => String(spot) === String(pointer.map(Math.floor)));
    if (!puzzle.tiles[cell]) return;
    const spot = puzzle.cells[puzzle.tiles.indexOf(puzzle.tiles[cell])];
    dragged = { grip: spot.map((place, axis) => place - pointer[axis]), spot };
    boardElement.setPointerCapture(event.pointerId);
    hold(cell);
  });
  boardElement.addEventListener("pointermove", (event) => {
    if (!dragged) return;
    const { grip, spot: before } = dragged;
    dragged.spot = spotOf(event).map((place, axis) => Math.round(place + grip[axis]));
    if (String(dragged.spot) !== String(before)) drag(dragged);
  });
  boardElement.addEventListener(
    "lostpointercapture",
    ({ target }) => target === boardElement && (dragged = null),
  );
}

/** The row and column under the pointer, with their fractions. @param {PointerEvent} event */
function spotOf({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(boardElement.getScreenCTM()?.inverse());
  return [y / 100, x / 100];
}
