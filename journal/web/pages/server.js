// Calls to the server, and the poll that keeps a page up to date.

const LONGEST_POLL = 30_000;

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

// Plain http has no crypto.randomUUID.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** The status and the JSON. The status is 0 if no answer came. */
export async function call(key, route, body, { patience = 15_000, stop = new AbortController() } = {}) {
  // A phone that sleeps drops its request without an error.
  const timer = setTimeout(() => stop.abort(), patience);
  try {
    const response = await fetch(`api/${route}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      signal: stop.signal,
    });
    const data = await response.json();
    if (!response.ok && !data.error.kind) throw new Error("That came from a proxy.");
    return { status: response.status, data };
  } catch {
    return { status: 0, data: { error: { message: "The table does not answer. Check the Wi-Fi, and try again." } } };
  } finally {
    clearTimeout(timer);
  }
}

/** Tells `hear` of each change, or of the trouble. It ends when the key no longer opens its seat. */
export async function follow(key, hear) {
  let stop;
  let seq = null;
  const afresh = () => document.hidden || stop.abort("afresh");
  document.addEventListener("visibilitychange", afresh);
  addEventListener("online", afresh);
  addEventListener("offline", () => stop.abort());
  for (;;) {
    stop = new AbortController();
    const waits = seq !== null;
    const how = { patience: waits ? LONGEST_POLL : 12_000, stop };
    const { status, data } = await call(key, waits ? `changes?after=${seq}` : "changes", null, how);
    if (status === 401) return;
    seq = status === 200 ? data.seq : null;
    if (status === 200) hear(data, "");
    else if (stop.signal.reason !== "afresh") {
      hear(null, status === 503 ? `Out of touch: ${data.error.message}` : "Out of touch. Trying again…");
      await pause(1000);
    }
  }
}
