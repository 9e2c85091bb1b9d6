// Files may be dropped anywhere on the page. The form works without any of this.
const form = document.getElementById("hand-in");

// A browser would leave the page to show a file that is dropped on it.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault());

if (form) {
  const input = form.elements.work;
  const button = form.querySelector("button");
  const label = button.textContent;
  const ROOM_FOR_THE_FORM = 50_000;

  function checkSize() {
    const size = [...input.files].reduce((sum, file) => sum + file.size, ROOM_FOR_THE_FORM);
    input.setCustomValidity(size > Number(form.dataset.largest) ? form.dataset.tooLarge : "");
    return input.reportValidity();
  }

  input.addEventListener("change", checkSize);
  addEventListener("dragover", () => form.classList.add("over"));
  addEventListener("dragleave", () => form.classList.remove("over"));
  addEventListener("drop", (event) => {
    form.classList.remove("over");
    if (!event.dataTransfer.files.length) return;
    input.files = event.dataTransfer.files;
    button.focus();
    if (checkSize() && "atOnce" in form.dataset) form.requestSubmit();
  });
  form.addEventListener("submit", () => (button.textContent = button.dataset.busy));
  addEventListener("pageshow", () => (button.textContent = label));
}
