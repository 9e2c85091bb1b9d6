// The rubric as the site drew it, and the dialog that edits it.
import { call, desk } from "./calls.js";

const list = document.getElementById("rubric");
const editor = document.getElementById("editor");
const form = editor.querySelector("form");
const alert = form.querySelector("[role=alert]");
const rows = () => [...list.querySelectorAll("[data-id]")];
const rowsOf = (ids) => rows().filter((row) => ids.includes(Number(row.dataset.id)));
let drawn = "";
let edited = null;

// It counts this page's edits, so that a reply that was asked for before one is not drawn over it.
export let edits = 0;
export const top = Number(desk.top);
export const remaining = (ids) => rowsOf(ids).map((row) => Number(row.dataset.id));
export const itemAt = (place) => Number(rows().find((row) => Number(row.dataset.place) === place)?.dataset.id);

export function scoreOf({ items, typed }) {
  if (!rowsOf(items).length) return typed;
  const start = list.querySelector("select").value ? top : 0;
  const total = rowsOf(items).reduce((sum, row) => sum + Number(row.dataset.points), start);
  return Number(Math.min(Math.max(total, 0), top).toFixed(6));
}

export function describe(marking) {
  const words = rowsOf(marking.items).map((row) => `item ${row.dataset.place}`);
  if (marking.comment) words.push(`“${marking.comment}”`);
  const score = scoreOf(marking);
  return `${score === null ? "no mark" : `${score} / ${top}`}${words.length ? ` (${words.join(", ")})` : ""}`;
}

export function press(ids) {
  for (const row of rows()) row.firstElementChild.ariaPressed = String(ids.includes(Number(row.dataset.id)));
}

export function draw(html) {
  if (html !== drawn) list.innerHTML = drawn = html;
}

export function edit(item = null) {
  edited = item;
  form.querySelector("h2").textContent = item ? `Item ${item.place}` : "New item";
  form.elements.points.value = item ? Number(item.points) : "";
  form.elements.comment.value = item?.comment ?? "";
  form.elements.discard.hidden = form.querySelector("#reach").hidden = !item;
  alert.hidden = true;
  editor.showModal();
  form.elements.points.select();
}

// `toggle` is given the id of an item that is clicked, and `changed` is called after each edit.
export function listen(toggle, changed) {
  async function send(body) {
    const reply = await call("rubric", body);
    if (reply.refusal) return reply.refusal;
    edits += 1;
    draw(reply.rubric);
    editor.close();
    changed();
  }

  async function submit(remove) {
    const item = edited && { item: Number(edited.id), seen: edited.seen, remove };
    const refusal = await send({ ...Object.fromEntries(new FormData(form)), ...item });
    alert.textContent = `Not saved. ${refusal}`;
    alert.hidden = !refusal;
  }

  list.addEventListener("click", ({ target }) => {
    const item = target.closest("[data-id]")?.dataset;
    if (target.closest(".edit")) edit({ ...item });
    else if (item) toggle(Number(item.id));
  });
  list.addEventListener("change", async ({ target }) => {
    const isSure = !rows().length || confirm("Every mark that was given with items is worked out again.");
    const refusal = isSure && (await send({ starts_full: Boolean(target.value) }));
    if (refusal) window.alert(`Not saved. ${refusal}`);
    if (refusal || !isSure) target.selectedIndex = 1 - target.selectedIndex;
    target.blur();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(false);
  });
  form.elements.cancel.addEventListener("click", () => editor.close());
  form.elements.discard.addEventListener("click", () => {
    if (confirm("Every answer that has this item loses it. Those with no other item go back to be marked.")) submit(true);
  });
}
