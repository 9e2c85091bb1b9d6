// Marks on their way to the site, in order. Each stays in this browser until it is saved or dropped.
import { call, desk } from "./calls.js";

const PREFIX = `bareme-mark ${location.pathname} ${desk.marker} `;
const RETRY_AFTER = 2000;
const OVERTAKEN = 409;

export const areTheSame = (one, other) => String(one.answers) === String(other.answers);

export class Outbox {
  // An entry is {id, pile, answers, seen, marking}. Each has its own key, since tabs share the storage.
  entries = Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => JSON.parse(localStorage.getItem(key)))
    .sort((one, other) => one.id - other.id);
  failure = "";
  #isSending = false;
  #lastId = 0;

  // `listener` has saved(entry, reply), overtaken(entry, reply) and changed().
  constructor(listener) {
    this.listener = listener;
  }

  add({ pile, answers, seen, marking }) {
    this.#lastId = Math.max(this.#lastId + 1, Date.now());
    this.entries.push({ id: this.#lastId, pile, answers, seen, marking });
    this.#keep(this.entries.at(-1));
    this.send();
  }

  #keep(entry) {
    localStorage.setItem(PREFIX + entry.id, JSON.stringify(entry));
  }

  forget(entry) {
    this.entries = this.entries.filter((each) => each !== entry);
    localStorage.removeItem(PREFIX + entry.id);
  }

  async send() {
    if (this.#isSending) return;
    this.#isSending = true;
    while (this.entries.length) {
      const [entry] = this.entries;
      const reply = await call("marks", entry);
      const later = this.entries.slice(1).filter((each) => areTheSame(each, entry));
      this.failure = "";
      if (!reply.refusal) {
        for (const each of later) this.#keep(Object.assign(each, { seen: reply.seen }));
        this.forget(entry);
        this.listener.saved(entry, reply);
      } else if (reply.status === OVERTAKEN) {
        // The marker's last word leaves the line, but stays in the storage until they have decided.
        const last = later.at(-1) ?? entry;
        for (const each of [entry, ...later]) this.forget(each);
        this.#keep(last);
        this.listener.overtaken(last, reply);
      } else {
        this.failure = reply.refusal;
        this.listener.changed();
        await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
      }
      this.listener.changed();
    }
    this.#isSending = false;
  }
}
