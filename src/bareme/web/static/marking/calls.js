// Asks the site. It never throws: a failure is a reply with a `refusal`, and a status of 0 if none came.
export const desk = document.getElementById("desk").dataset;

const PATIENCE = 15_000;
const SIGNED_OUT = "You are signed out: open your link again, then come back to this page.";
const REFUSALS = { 0: "The site does not answer.", 401: SIGNED_OUT, 403: "Your session changed: reload this page." };

export async function call(address, body, keepalive = false) {
  try {
    const response = await fetch(address, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRF-Token": desk.csrf },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE),
      keepalive,
    });
    const { status } = response;
    if (response.headers.get("Content-Type") === "application/json") return { ...(await response.json()), status };
    return { refusal: REFUSALS[status] ?? `The site answered with error ${status}.`, status };
  } catch {
    return { refusal: REFUSALS[0], status: 0 };
  }
}
