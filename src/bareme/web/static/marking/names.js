// Names are hidden until the marker asks for them, and this browser remembers the choice.
const names = document.getElementById("names");

// A key that is meant for the page, and not for a field, a dialog or the browser.
export function isShortcut(event) {
  const isTyping = event.target.closest("input[type=text], textarea, select, dialog");
  return !(isTyping || event.ctrlKey || event.metaKey || event.altKey);
}

function show(areShown) {
  names.checked = areShown;
  document.body.classList.toggle("with-names", areShown);
  localStorage.setItem("bareme-names", areShown ? "shown" : "");
}

if (names) {
  show(Boolean(localStorage.getItem("bareme-names")));
  names.addEventListener("change", () => show(names.checked));
  addEventListener("keydown", (event) => {
    if (isShortcut(event) && event.key.toLowerCase() === "n") show(!names.checked);
  });
}
