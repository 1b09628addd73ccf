// One piece of work at a time, with its errors shown in one place.

export class Task {
  /** @type {AbortController | null} */
  #running = null;
  #errors;
  #whileRunning;

  /**
   * @param {HTMLElement} errors Where a failure is written.
   * @param {HTMLElement[]} whileRunning Shown only while the work runs.
   */
  constructor(errors, ...whileRunning) {
    this.#errors = errors;
    this.#whileRunning = whileRunning;
  }

  /**
   * Cancels the work in hand and starts this.
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   */
  async run(work) {
    this.cancel();
    const running = (this.#running = new AbortController());
    this.#setRunning(true);
    try {
      await work(running.signal);
    } catch (error) {
      if (!running.signal.aborted) this.#errors.textContent = messageOf(error);
    } finally {
      if (this.#running === running) this.#setRunning(false);
    }
  }

  cancel() {
    this.#running?.abort();
    this.#running = null;
    this.#errors.textContent = "";
    this.#setRunning(false);
  }

  /** @param {boolean} running */
  #setRunning(running) {
    for (const element of this.#whileRunning) {
      // A Cancel button that goes away hands the focus to the button that starts the work.
      if (!running && element === document.activeElement)
        element.closest("form")?.querySelector("button")?.focus();
      element.hidden = !running;
    }
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
