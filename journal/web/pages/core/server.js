// Calls to the server.

const NO_ANSWER = "The table does not answer. Check the Wi-Fi, and try again.";
const TOO_LARGE = "The picture is too large for the proxy in front of the table. Choose a smaller one.";

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

// Plain http has no crypto.randomUUID.
export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export const authorized = (key) => ({ Authorization: `Bearer ${key}` });

/** The status and the JSON. The status is 0 if no answer came. */
export async function call(key, route, { body, patience = 12000, stop = new AbortController() } = {}) {
  // A phone that sleeps drops its request without an error.
  const timer = setTimeout(() => stop.abort(), patience);
  try {
    const response = await fetch(`api/${route}`, {
      method: body ? "POST" : "GET",
      headers: { ...authorized(key), "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      signal: stop.signal,
      // Otherwise a browser makes a second tab's request for the same address wait for the first.
      cache: "no-store",
    });
    const data = await response.json();
    if (!response.ok && !data.error.kind) throw new Error("That came from a proxy.");
    return { status: response.status, data };
  } catch {
    return { status: 0, data: { error: { message: NO_ANSWER } } };
  } finally {
    clearTimeout(timer);
  }
}

/** As `call`, for a file. Only XMLHttpRequest tells how much has gone. */
export const upload = (key, route, file, onProgress) =>
  new Promise((done) => {
    const request = new XMLHttpRequest();
    request.open("POST", `api/${route}`);
    request.setRequestHeader("Authorization", authorized(key).Authorization);
    request.responseType = "json";
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onloadend = () => {
      const message = request.status === 413 ? TOO_LARGE : NO_ANSWER;
      const { response } = request;
      done(
        response && (response.picture || (response.error && response.error.kind)) ? response : { error: { message } },
      );
    };
    request.send(file);
  });
