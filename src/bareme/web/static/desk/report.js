// Keeps the class report up to date, with its place and its open lists as they were.
const frame = document.getElementById("report");
const freshness = document.getElementById("freshness");
const SHORTEST_PAUSE = 4000;
// A large class is asked for less often, since that takes time from the grading.
const PAUSE_FOR_EACH_MOMENT = 8;

function folds(page) {
  const name = (details) => {
    const item = details.closest("li");
    return `${details.closest("section").id} ${item?.querySelector("strong, span")?.textContent}`;
  };
  return [...page.querySelectorAll("details")].map((details) => [name(details), details]);
}

function show(text) {
  const [view, page] = [frame.contentWindow, frame.contentDocument];
  const fresh = new DOMParser().parseFromString(text, "text/html");
  // The frame holds a refusal, which has none of the report's styles.
  if (!page.querySelector(".figures")) return view.location.reload();
  const open = new Set(folds(page).flatMap(([name, details]) => (details.open ? [name] : [])));
  for (const [name, details] of folds(fresh)) details.open = open.has(name);
  const inSight = [...page.querySelectorAll("section[id]")].find((each) => each.getBoundingClientRect().bottom > 0);
  const [place, top] = [view.scrollY, inSight?.getBoundingClientRect().top];
  const { scrollLeft = 0, scrollTop = 0 } = page.querySelector(".scroll") ?? {};
  page.body.replaceChildren(...fresh.body.childNodes);
  page.querySelector(".scroll")?.scrollTo(scrollLeft, scrollTop);
  const same = place && inSight && page.getElementById(inSight.id);
  view.scrollTo(view.scrollX, same ? view.scrollY + same.getBoundingClientRect().top - top : place);
}

function openLinksApart() {
  frame.contentDocument.addEventListener("click", ({ target }) => target.closest("a")?.setAttribute("target", "_blank"));
}
frame.addEventListener("load", openLinksApart);
openLinksApart();

let last = "";
for (let pause = SHORTEST_PAUSE; ; ) {
  await new Promise((resolve) => setTimeout(resolve, pause));
  if (document.hidden) continue;
  const start = performance.now();
  try {
    const response = await fetch(frame.src);
    if (!response.ok) throw new Error(response.statusText);
    const text = await response.text();
    if (text !== last) show((last = text));
    freshness.textContent = `Up to date at ${new Date().toLocaleTimeString("en-GB")}. This page updates by itself.`;
  } catch {
    freshness.textContent = "The report could not be updated, and may be out of date. Trying again…";
  }
  pause = Math.max(SHORTEST_PAUSE, PAUSE_FOR_EACH_MOMENT * (performance.now() - start));
}
