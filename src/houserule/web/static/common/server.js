// Asking the server.

/** Its `message` is for the player. `status` is 0 if the server could not be reached, and 409 if the page was stale. */
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

async function ask(address, options) {
  let response;
  try {
    response = await fetch(address, options);
  } catch {
    throw new Refusal("The server cannot be reached. Nothing is lost: start houserule again, and go on.", 0);
  }
  const content = await response.json().catch(() => ({}));
  if (!response.ok) throw new Refusal(content.error ?? `The server answered ${response.status}.`, response.status);
  return content;
}

function withQuery(path, query) {
  const given = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

export const get = (path, query = {}) => ask(withQuery(path, query));

export const post = (path, content = {}) =>
  ask(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(content) });

export const remove = (path) => ask(path, { method: "DELETE" });

/** Sends a file that the user chose, to `/api/uploads/KIND`. */
export const upload = (kind, file, query = {}) =>
  ask(withQuery(`/api/uploads/${kind}`, { name: file.name, ...query }), { method: "POST", body: file });
