// Calls to the JSON API.

import { newId } from "../dom.js";
import { language, say } from "../words.js";

const TRIES = 3;

export const caller = { authorization: null, isInTelegram: false, onEnded() {} };

export class Refusal extends Error {
  constructor({ error, text }) {
    super(error === "expired" && caller.isInTelegram ? say("reopen") : text);
    this.code = error;
  }
}

/** A change keeps its key through every try, so it is made once. */
export async function call(method, path, body, key = newId()) {
  const headers = { Authorization: caller.authorization, "Daftar-Language": language(), "Idempotency-Key": key };
  for (let tried = 1; tried <= TRIES; tried++) {
    const response = await fetch(`api/${path}`, { method, headers, body: JSON.stringify(body) }).catch(() => null);
    if (response?.ok) return response;
    if (response?.status === 401) caller.onEnded();
    if (response?.headers.get("Content-Type")?.includes("json")) throw new Refusal(await response.json());
    if (tried < TRIES) await new Promise((resume) => setTimeout(resume, 400 * tried));
  }
  throw new Refusal({ error: "offline", text: say("offline") });
}

export const get = async (path, query = "") => (await call("GET", `${path}?${query}`)).json();
