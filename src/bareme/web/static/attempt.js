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

// It asks often at first, then more and more seldom, so that a whole class can wait at once.
async function awaitFeedback(address) {
  const start = performance.now();
  for (;;) {
    const pause = Math.min(100 + (performance.now() - start) / 5, 10_000);
    await new Promise((resolve) => setTimeout(resolve, pause));
    try {
      const response = await fetch(address);
      if ([401, 403, 404].includes(response.status)) return location.reload();
      if (response.status === 200) {
        outcome.innerHTML = await response.text();
        return fitFrames();
      }
    } catch {
      // The network or the site is down for now.
    }
  }
}

if (outcome.dataset.awaited) awaitFeedback(outcome.dataset.awaited);
else fitFrames();
