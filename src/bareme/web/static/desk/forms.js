// Sends the desk's forms without leaving the page, so that the place and the other drafts are kept.
const main = document.querySelector("main");
const parse = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");
const withKey = (root, kind, key) => [...root.querySelectorAll(kind)].find((each) => each.dataset.key === key);
const drafts = new Set();

function fail(form, message) {
  form.querySelector(".failure")?.remove();
  const notice = Object.assign(document.createElement("p"), { className: "notice zero failure", role: "alert" });
  notice.textContent = message;
  form.append(notice);
}

async function refresh() {
  const response = await fetch(location.href);
  if (!response.ok) return location.reload();
  const fresh = (await parse(response)).querySelector("main");
  for (const old of main.querySelectorAll("details[data-key]")) {
    const details = withKey(fresh, "details", old.dataset.key);
    if (details && old.dataset.load) details.replaceWith(old.cloneNode(true));
    else if (details) details.open = old.open;
  }
  const place = scrollY;
  // A draft keeps its whole form, which says what its author had in sight.
  for (const form of drafts) withKey(fresh, "form", form.dataset.key)?.replaceWith(form);
  main.replaceChildren(...fresh.childNodes);
  scrollTo(scrollX, place);
}

async function send(form, button) {
  const body = new URLSearchParams(new FormData(form, button));
  const response = await fetch(form.getAttribute("action"), { method: "POST", body, redirect: "manual" });
  if (response.type !== "opaqueredirect") {
    const said = (await parse(response)).querySelector("[role=alert]")?.textContent;
    return fail(form, `Not saved. ${said ?? "Sign in again in another tab, then try again."}`);
  }
  drafts.delete(form);
  await refresh();
}

main.addEventListener("input", ({ target }) => target.form?.dataset.key && drafts.add(target.form));

main.addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  if (form.dataset.key === undefined) return;
  event.preventDefault();
  if (form.ariaBusy || (button?.dataset.confirm && !confirm(button.dataset.confirm))) return;
  form.ariaBusy = "true";
  await send(form, button).catch(() => fail(form, "The site did not answer, so this may not be saved. Try again."));
  form.ariaBusy = null;
});

async function load({ target: details }) {
  if (!details.open || !details.dataset.load || details.dataset.loaded) return;
  const response = await fetch(details.dataset.load).catch(() => null);
  if (response?.ok) details.dataset.loaded = "yes";
  details.lastElementChild.innerHTML = response?.ok ? await response.text() : "It could not be loaded.";
}
main.addEventListener("toggle", load, true);
