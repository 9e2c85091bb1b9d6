// Waits for the feedback, and gives its frame the height of what it holds.
const outcome = document.getElementById("outcome");

function fit(frame) {
  const page = frame.contentDocument;
  if (!page?.body || page.URL === "about:blank") return;
  const resize = () => (frame.style.height = `${Math.ceil(page.documentElement.getBoundingClientRect().height)}px`);
  new ResizeObserver(resize).observe(page.documentElement);
  for (const link of page.querySelectorAll('a[href]:not([href^="#"])')) link.target = "_blank";
}

function fitFrames() {
  for (const frame of outcome.querySelectorAll("iframe")) {
    frame.addEventListener("load", () => fit(frame));
    fit(frame);
  }
}

// It asks less often as time passes, and as more students wait.
async function awaitFeedback(address) {
  const start = performance.now();
  let asked = 0;
  for (;;) {
    const pause = Math.min(Math.max(100, 1000 * asked, (performance.now() - start) / 8), 10_000);
    await new Promise((resolve) => setTimeout(resolve, pause));
    try {
      const response = await fetch(address);
      if ([401, 403, 404].includes(response.status)) return location.reload();
      if (response.status === 200) {
        outcome.innerHTML = await response.text();
        return fitFrames();
      }
      asked = Number(response.headers.get("X-Pause")) || 0;
    } catch {
      // The network or the site is down for now.
    }
  }
}

if (outcome.dataset.awaited) awaitFeedback(outcome.dataset.awaited);
else fitFrames();
