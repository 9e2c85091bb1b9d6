// Draws the desk from the hand and the outbox. It changes neither.
import * as rubric from "./rubric.js";

export const page = Object.fromEntries([...document.querySelectorAll("main [id]")].map((each) => [each.id, each]));

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const tone = (score) => (score === null ? "pending" : score >= rubric.top ? "full" : score > 0 ? "part" : "zero");
let shown = null;

export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
  element.hidden = !text;
}

export function fillFields(card) {
  page.typed.value = card?.marking.typed ?? "";
  page.comment.value = card?.marking.comment ?? "";
  say(page.hint, "");
}

// Why the marker has to decide, and the name of the button that accepts.
function decision(card) {
  if (card?.refused) {
    const standing = `It now has ${rubric.describe(card.marking)}; you gave ${rubric.describe(card.offer)}.`;
    return [`Your mark was not saved. ${card.refusal} ${standing}`, "Give mine"];
  }
  if (card?.isHeld) return ["The answer, or the question’s points, changed after this mark was given.", "Keep the mark"];
  if (card?.offer) return [`The same answer has already been given ${rubric.describe(card.offer)}.`, "Give the same"];
  return [];
}

function drawCard(card) {
  if (card !== shown) {
    shown = card;
    page.answer.innerHTML = card?.html ?? "";
    page.sheet.scrollTop = 0;
    // A field that loses the focus is saved, so it must hold this card's own text by then.
    fillFields(card);
    page.sheet.focus({ preventScroll: true });
  }
  const score = card ? (rubric.scoreOf(card.marking) ?? card.automatic) : null;
  say(page.score, card ? `${score ?? "–"} / ${rubric.top}` : "");
  page.score.className = `pill ${tone(score)}`;
  rubric.press(card?.marking.items ?? []);
  page.own.disabled = page.next.disabled = !card;
  page.history.innerHTML = card?.history ?? "";
  const [reason, accept] = decision(card);
  page.decision.hidden = !reason;
  say(page.reason, reason ?? "");
  page.accept.firstElementChild.textContent = accept;
  page.drop.hidden = !card?.refused;
}

function drawProgress({ progress, card, isDealing }, outbox) {
  if (!progress) return;
  const { total, waiting, others } = progress;
  Object.assign(page.bar, { max: total || 1, value: total - waiting });
  say(page.progress, `${total - waiting} of ${total} marked`);
  const held = Object.entries(others).map(([name, count]) => `${name} has ${count} in hand`);
  const left = `${counted(waiting, "answer")} still to mark${held.length ? `: ${held.join(", ")}` : ""}.`;
  const done = total ? "Every answer to this question is marked." : "No work is graded yet.";
  page.end.hidden = Boolean(card);
  say(page.left, isDealing || outbox.entries.length ? "One moment…" : waiting ? left : done);
  page.again.hidden = waiting === Object.values(others).reduce((sum, count) => sum + count, 0);
}

export function draw(hand, outbox) {
  if (hand.progress || hand.card) drawCard(hand.card);
  drawProgress(hand, outbox);
  page.back.disabled = hand.position === 0;
  const unsaved = new Set(outbox.entries.map((entry) => String(entry.answers))).size;
  const refused = new Set(hand.cards.map((card) => card.refused).filter(Boolean)).size;
  const isAhead = hand.cards.slice(hand.position).some((card) => card.refused);
  const where = hand.card?.refused ? "see below" : isAhead ? "it comes next" : "go back to it";
  const failures = [
    outbox.failure && `${counted(unsaved, "mark")} not saved yet, but kept in this browser and tried again. ${outbox.failure}`,
    refused && `${counted(refused, "mark")} not saved, for you to decide: ${where}.`,
    !outbox.failure && hand.failure,
  ];
  say(page.failure, failures.filter(Boolean).join(" "));
  page.saving.textContent = outbox.failure || refused ? "Not saved" : unsaved ? "Saving…" : "All saved";
}
