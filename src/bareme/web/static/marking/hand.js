// The cards that this tab has been dealt, one for each pile. A few are always ready ahead of the one shown.
import { call } from "./calls.js";
import * as rubric from "./rubric.js";

const AHEAD = 4;
const RENEW_EVERY = 10_000;
// A page that is left alone this long lets its claims lapse.
const IDLE_AFTER = 5 * 60_000;

export class Hand {
  cards = [];
  position = 0;
  progress = null;
  failure = "";
  isDealing = false;
  #isAskedAgain = false;
  #lastPile = "";
  #usedAt = Date.now();
  #answer = new URLSearchParams(location.search).get("answer") ?? "";
  #tab = String(Math.random());

  // `unsaved` gives the marks that are on their way, whose piles must stay claimed.
  constructor(unsaved, changed) {
    Object.assign(this, { unsaved, changed });
    setInterval(() => Date.now() - this.#usedAt < IDLE_AFTER && this.deal(), RENEW_EVERY);
    for (const kind of ["keydown", "pointerdown"]) addEventListener(kind, () => (this.#usedAt = Date.now()));
    addEventListener("pagehide", () => call("deal", { tab: this.#tab }, true));
  }

  get card() {
    return this.cards[this.position];
  }

  move(step) {
    this.position = Math.min(Math.max(this.position + step, 0), this.cards.length);
    this.deal();
  }

  // The card in view stays there. At the end of the hand, the first of these comes into view.
  insertNext(cards) {
    this.cards.splice(this.position + 1, 0, ...cards);
  }

  remove(card) {
    const index = this.cards.indexOf(card);
    if (index >= 0) this.cards.splice(index, 1);
    if (index >= 0 && index < this.position) this.position -= 1;
  }

  async deal() {
    this.#isAskedAgain = true;
    if (this.isDealing) return;
    this.isDealing = true;
    while (this.#isAskedAgain) {
      this.#isAskedAgain = false;
      await this.#dealOnce();
      this.isDealing = this.#isAskedAgain;
      this.changed();
    }
  }

  async #dealOnce() {
    const [ahead, edits] = [this.cards.slice(this.position), rubric.edits];
    const reply = await call("deal", {
      tab: this.#tab,
      count: AHEAD + 1 - ahead.length,
      in_hand: [...ahead, ...this.unsaved()].map((card) => card.pile),
      passed: this.cards.map((card) => card.pile),
      after: this.#lastPile,
      answer: this.#answer,
    });
    this.failure = reply.refusal ?? "";
    if (reply.refusal) return;
    if (edits === rubric.edits) rubric.draw(reply.rubric);
    this.cards.push(...reply.cards);
    this.progress = reply.progress;
    this.#lastPile = reply.cards.at(-1)?.pile ?? this.#lastPile;
    this.#answer = "";
  }
}
