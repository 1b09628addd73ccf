// Play, pause, step and a slider over the positions 0 to `last`.

import { button, enable, html, svg } from "./dom.js";
import { number } from "./words.js";

const ICONS = {
  first: "M2 2h2v12H2zM14 2v12L5 8z",
  back: "M11 1.5l1.5 1.5-5 5 5 5-1.5 1.5L4.5 8z",
  play: "M4 1.5v13L14.5 8z",
  pause: "M3 2h3.5v12H3zM9.5 2H13v12H9.5z",
  forward: "M5 1.5L3.5 3l5 5-5 5L5 14.5 11.5 8z",
  last: "M12 2h2v12h-2zM2 2v12l9-6z",
};
const STEPS_A_SECOND = [1, 3, 10, 60, 600];

/** @param {keyof typeof ICONS} name */
const icon = (name) =>
  svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: ICONS[name] }));

export class Player {
  position = 0;
  #last = 0;
  #frame = 0;
  #onSeek;
  #quietWhilePlaying;
  #toggle = button(icon("play"), () => (this.#frame ? this.pause() : this.play()), { class: "primary" });
  #backwards = [
    this.#jump("first", "To the start", () => 0),
    this.#jump("back", "Step back", (at) => at - 1),
  ];
  #forwards = [
    this.#jump("forward", "Step forward", (at) => at + 1),
    this.#jump("last", "To the end", () => this.#last),
  ];
  #slider = html("input", { type: "range", min: 0, "aria-label": "Step" });
  #count = html("span");
  #speed = html(
    "select",
    { "aria-label": "Steps a second", title: "Steps a second" },
    ...STEPS_A_SECOND.map((value) => html("option", { value }, `${value}/s`)),
  );

  /**
   * @param {HTMLElement} root
   * @param {(position: number) => void} onSeek
   * @param {HTMLElement} [commentary] A live region, which would flood a screen reader during playback.
   */
  constructor(root, onSeek, commentary) {
    this.#onSeek = onSeek;
    this.#quietWhilePlaying = commentary;
    this.#speed.value = "3";
    this.#slider.addEventListener("input", () => this.goTo(this.#slider.valueAsNumber));
    root.classList.add("player");
    root.append(...this.#backwards, this.#toggle, ...this.#forwards, this.#slider, this.#count, this.#speed);
    this.pause();
  }

  /**
   * @param {number} last
   * @param {number} position
   */
  load(last, position) {
    this.#last = last;
    this.#slider.max = String(last);
    // Room for the longest count, so that the slider keeps its length under the pointer.
    this.#count.style.minWidth = `${2 * number(last).length + 2}ch`;
    this.goTo(position);
  }

  /** @param {number} position */
  goTo(position) {
    this.pause();
    this.#seek(position);
  }

  play() {
    if (this.position === this.#last) this.#seek(0);
    let before = performance.now();
    let owed = 0;
    const advance = (/** @type {number} */ now) => {
      // A tab that was hidden does not catch up.
      owed += (Math.max(0, Math.min(now - before, 250)) / 1000) * Number(this.#speed.value);
      before = now;
      if (owed >= 1) this.#seek(this.position + Math.floor(owed));
      owed %= 1;
      if (this.position === this.#last) this.pause();
      else this.#frame = requestAnimationFrame(advance);
    };
    this.#frame = requestAnimationFrame(advance);
    this.#showPlaying(true);
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#showPlaying(false);
  }

  /** @param {boolean} playing */
  #showPlaying(playing) {
    this.#toggle.replaceChildren(icon(playing ? "pause" : "play"));
    this.#toggle.ariaLabel = this.#toggle.title = playing ? "Pause" : "Play";
    this.#quietWhilePlaying?.setAttribute("aria-live", playing ? "off" : "polite");
  }

  /** @param {number} position */
  #seek(position) {
    this.position = Math.max(0, Math.min(Math.trunc(position) || 0, this.#last));
    this.#slider.value = String(this.position);
    this.#count.textContent = `${number(this.position)} / ${number(this.#last)}`;
    for (const control of this.#backwards) enable(control, this.position > 0);
    for (const control of this.#forwards) enable(control, this.position < this.#last);
    this.#onSeek(this.position);
  }

  /**
   * @param {keyof typeof ICONS} name
   * @param {string} label
   * @param {(position: number) => number} target
   */
  #jump(name, label, target) {
    return button(icon(name), () => this.goTo(target(this.position)), { "aria-label": label, title: label });
  }
}
