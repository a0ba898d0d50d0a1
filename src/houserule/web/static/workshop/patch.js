// The open patch: the server's view of it, and the edits that are sent there one at a time.

import { notify } from "../common/frame.js";
import { get, post } from "../common/server.js";

const MOST_UNDOS = 50;

export const addressOf = (name) => `/api/workshop/${encodeURIComponent(name)}`;

const noteKey = (name, key) => `houserule workshop/${name}/${key}`;

/** Forgets what this browser had noted of a patch. */
export function forget(name) {
  Object.keys(localStorage).filter((key) => key.startsWith(noteKey(name, ""))).forEach((key) => localStorage.removeItem(key));
}

export async function openPatch(name) {
  const address = addressOf(name);
  const listeners = { view: [], armies: [], saving: [], draft: [] };
  const earlier = [];
  let queue = Promise.resolve();
  let waiting = 0;

  const tell = (what) => listeners[what].forEach((listener) => listener());

  function show(view) {
    // A file that does not load has a bench of its own.
    if (Boolean(view.fault) !== Boolean(patch.view.fault)) return location.reload();
    const isOtherGame = view.base !== patch.view.base;
    // A draft goes by its place in the file, so its editor must offer it afresh.
    Object.assign(patch, { view, draft: null });
    tell("view");
    if (isOtherGame) patch.loadArmies().catch(notify);
  }

  async function send(deed, content, revision) {
    const before = patch.view;
    try {
      const view = await post(`${address}/${deed}`, { revision: revision ?? before.revision, ...content });
      if (view.text !== before.text) earlier.splice(0, earlier.push(before.text) - MOST_UNDOS);
      show(view);
    } catch (error) {
      error.message = error.message.replace(`${name}: `, "");
      if (error.status === 409) {
        earlier.length = 0;
        show(await get(address));
        error.message += " The page now has the newer version.";
      }
      throw error;
    }
  }

  function inTurn(deed) {
    waiting += 1;
    tell("saving");
    const done = queue.then(deed).finally(() => {
      waiting -= 1;
      tell("saving");
    });
    queue = done.catch(() => {});
    return done;
  }

  const patch = {
    name,
    address,
    view: await get(address),
    armies: [],
    catalogues: [],
    /** The rule that is being written, while it is sound, for the odds to count. */
    draft: null,
    tryOut(draft) {
      if (JSON.stringify(draft) === JSON.stringify(patch.draft)) return;
      patch.draft = draft;
      tell("draft");
    },
    isSaving: () => waiting > 0,
    canUndo: () => earlier.length > 0,
    /** Once every edit so far has been answered. */
    settled: () => queue,
    /** Gives the way to stop listening. */
    on(what, listener) {
      listeners[what].push(listener);
      return () => (listeners[what] = listeners[what].filter((each) => each !== listener));
    },
    ask: (deed, content) => post(`${address}/${deed}`, content),
    /** An edit that goes by a place in the file names the `revision` that it saw. Others follow on from the last. */
    edit: (deed, content, revision) => inTurn(() => send(deed, content, revision)),
    undo: () =>
      inTurn(async () => {
        const kept = earlier.slice(0, -1);
        if (earlier.length) await send("text", { text: earlier.at(-1) });
        earlier.splice(0, earlier.length, ...kept);
      }),
    async loadArmies() {
      Object.assign(patch, await get(`${address}/armies`));
      tell("armies");
    },
    /** What is no part of the patch, or not yet, and should still outlast a reload. */
    noted: (key) => JSON.parse(localStorage.getItem(noteKey(name, key))),
    note: (key, value) => (value === null ? localStorage.removeItem(noteKey(name, key)) : localStorage.setItem(noteKey(name, key), JSON.stringify(value))),
  };
  if (!patch.view.fault) await patch.loadArmies();
  return patch;
}
