// What each key and button of the desk does. The page changes at once, and the site is told afterwards.
import { Hand } from "./hand.js";
import { isShortcut } from "./names.js";
import { Outbox, areTheSame } from "./outbox.js";
import * as rubric from "./rubric.js";
import { draw, fillFields, page, say } from "./view.js";

const changed = () => draw(hand, outbox);
const typedComment = () => page.comment.value.toWellFormed().trim();
const outbox = new Outbox({ saved, overtaken, changed });
const hand = new Hand(() => outbox.entries, changed);

function saved(entry, { seen, history }) {
  for (const card of hand.cards.filter((each) => areTheSame(each, entry))) Object.assign(card, { seen, history });
  hand.deal();
}

// The answers come back as they now stand, with the marker's own mark on offer.
function overtaken(entry, reply) {
  rubric.draw(reply.rubric);
  const old = hand.cards.filter((card) => areTheSame(card, entry));
  const offer = { ...entry.marking, ...(old.includes(hand.card) && { comment: typedComment() }) };
  const cards = reply.cards.map((card) => ({ ...card, refused: entry, refusal: reply.refusal, offer }));
  hand.insertNext(cards);
  for (const card of old) hand.remove(card);
  if (!cards.length) {
    outbox.forget(entry);
    alert(`${rubric.describe(entry.marking)} was not saved: that work is no longer there, or cannot be read.`);
  }
}

function settle(card) {
  const entry = card.refused;
  card.refused = card.offer = null;
  if (entry && !hand.cards.some((each) => each.refused === entry)) outbox.forget(entry);
}

function give(change) {
  const { card } = hand;
  const marking = { ...card.marking, ...change };
  card.marking = { ...marking, items: rubric.remaining(marking.items) };
  outbox.add(card);
  // A comment alone decides nothing about the mark.
  if ("items" in change) {
    card.isHeld = false;
    settle(card);
  }
  changed();
}

function toggle(id) {
  if (!hand.card || !id) return;
  const { items, typed } = hand.card.marking;
  // A held mark is there to be replaced.
  if (typed !== null && !hand.card.isHeld) return say(page.hint, "This mark was typed. Clear it to use the rubric instead.");
  page.typed.value = "";
  give({ typed: null, items: items.includes(id) ? items.filter((each) => each !== id) : [...items, id] });
}

function accept() {
  const { card } = hand;
  if (!(card?.offer || card?.isHeld)) return;
  const offer = card.refused || !card.isHeld ? card.offer : card.marking;
  if (offer.typed > rubric.top) return say(page.hint, `${offer.typed} is above the maximum: type another mark.`);
  if (offer.comment && offer.comment !== card.marking.comment) give({ comment: offer.comment });
  give({ items: offer.items, typed: offer.typed });
  fillFields(card);
}

function drop() {
  if (hand.card?.refused) settle(hand.card);
  changed();
}

// Saves what is in the two fields, and says whether it could.
function leaveFields() {
  if (!hand.card) return true;
  const [text, comment] = [page.typed.value.trim(), typedComment()];
  if (comment !== hand.card.marking.comment) give({ comment });
  const typed = text ? Number(text.replace(",", ".")) : null;
  if (typed === hand.card.marking.typed) return true;
  const isSound = /^(\d*[.,]?\d*)$/.test(text) && typed <= rubric.top;
  say(page.hint, isSound ? "" : `Not saved: “${text}” is not a mark from 0 to ${rubric.top}.`);
  if (isSound) give({ typed, items: [] });
  return isSound;
}

function move(step) {
  if (!leaveFields()) return page.typed.focus();
  hand.move(step);
  changed();
}

const KEYS = {
  enter: () => move(1),
  arrowright: () => move(1),
  arrowleft: () => move(-1),
  a: () => rubric.edit(),
  c: () => page.comment.focus(),
  d: drop,
  k: accept,
  m: () => (page.typed.focus(), page.typed.select()),
  w: () => hand.card && open(hand.card.notebook),
};

function actionOf(event) {
  const { key, target } = event;
  if (target === page.typed || target === page.comment) {
    if (key === "Enter" && target === page.typed) return KEYS.enter;
    const isDone = key === "Escape" || (key === "Enter" && !event.shiftKey && !event.isComposing);
    return isDone && (() => page.sheet.focus({ preventScroll: true }));
  }
  if (!isShortcut(event) || (key === "Enter" && target.closest("a, button, summary"))) return null;
  // By its place on the keyboard, since a French one needs Shift for digits.
  const digit = /^\d$/.test(key) ? key : event.code.match(/^Digit(\d)$/)?.[1];
  return digit ? () => toggle(rubric.itemAt(Number(digit) || 10)) : KEYS[key.toLowerCase()];
}

addEventListener("keydown", (event) => {
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) action();
});

// After a click, Enter must move on, and not press that button again.
const refocus = () => page.editor.open || page.sheet.focus({ preventScroll: true });
addEventListener("click", (event) => event.detail && event.target.closest("button, summary") && refocus());
page.editor.addEventListener("close", refocus);

const BUTTONS = { next: KEYS.enter, back: KEYS.arrowleft, add: KEYS.a, accept, drop };
for (const [id, action] of Object.entries(BUTTONS)) page[id].addEventListener("click", () => action());
for (const field of [page.typed, page.comment]) field.addEventListener("change", leaveFields);
addEventListener("beforeunload", (event) => {
  const isUnsaved = !leaveFields() || outbox.entries.length || hand.cards.some((card) => card.refused);
  if (isUnsaved) event.preventDefault();
});

rubric.listen(toggle, () => (refocus(), changed(), hand.deal()));
outbox.send();
hand.deal();
