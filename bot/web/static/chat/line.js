// A WebSocket that comes back. Each frame is sent until it is acknowledged, and each reply is handed on once.
// The session and the frames that wait are the browser's, so every tab has the same and none is lost with its tab.

const LONGEST_PAUSE = 10_000;
const PATIENCE = 10_000;
const [WAITING, LEAVING] = ["waiting:", "leaving:"];

const stored = (prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix));
const currentSession = () => localStorage.session ?? null;

export class Line {
  session = currentSession();
  #sent = new Set();
  #after = 0;
  #failures = 0;
  #ready = false;
  #socket;
  #timer;
  #handlers;

  /** `handlers` has a function for each type of frame, and `offline` and `ended`. */
  constructor(handlers) {
    this.#handlers = handlers;
    addEventListener("online", () => this.connect());
    for (const event of ["storage", "pageshow"])
      addEventListener(event, () => this.session === currentSession() || this.connect());
  }

  get waiting() {
    return stored(WAITING)
      .map((key) => JSON.parse(localStorage[key]))
      .sort((one, other) => one.at - other.at);
  }

  connect() {
    this.#hangUp();
    if (this.session !== currentSession()) this.#change(currentSession(), []);
    for (const key of stored(LEAVING)) {
      const headers = { Authorization: `Bearer ${key.slice(LEAVING.length)}` };
      fetch("leave", { method: "POST", headers, keepalive: true }).then(
        ({ ok }) => ok && localStorage.removeItem(key),
        () => {},
      );
    }
    const socket = new WebSocket(new URL("ws", location.href.replace(/^http/, "ws")));
    socket.onopen = () => this.#write({ type: "resume", after: this.#after });
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#retry();
    this.#socket = socket;
    this.#watch();
  }

  send(frame) {
    localStorage[WAITING + frame.id] = JSON.stringify({ ...frame, at: performance.timeOrigin + performance.now() });
    if (!this.#ready) return;
    this.#write(frame);
    this.#watch();
  }

  /** At once, even offline. What is kept to tell the server later can end the session, and nothing else. */
  leave() {
    localStorage[LEAVING + localStorage.leaveWith] = "";
    for (const key of ["session", "leaveWith", ...stored(WAITING)]) localStorage.removeItem(key);
    this.connect();
  }

  #receive(frame) {
    if (frame.type === "session" && !this.#begin(frame)) return;
    // What was refused for that waits, to be shown as not sent once the next session begins.
    if (frame.type === "error" && frame.code === "expired") return this.connect();
    if (frame.type === "ack" || frame.type === "error") {
      localStorage.removeItem(WAITING + frame.id);
      this.#sent.delete(frame.id);
    }
    this.#watch();
    if (frame.type === "response") {
      if (frame.turn <= this.#after) return;
      if (!frame.streaming) this.#after = frame.turn;
    }
    this.#handlers[frame.type]?.(frame);
  }

  /** False if another tab has begun a session meanwhile, which this one then takes up. */
  #begin({ session_id, leave_with }) {
    if (this.session !== currentSession()) return void this.connect();
    if (this.#ready) return true;
    if (this.session && this.session !== session_id) {
      // What was meant for one session's books must not go into another's.
      const unsent = this.waiting;
      for (const key of stored(WAITING)) localStorage.removeItem(key);
      this.#change(session_id, unsent);
    }
    localStorage.leaveWith = leave_with;
    localStorage.session = this.session = session_id;
    this.#ready = true;
    this.#failures = 0;
    this.waiting.forEach((frame) => this.#write(frame));
    return true;
  }

  #change(session, unsent) {
    if (this.session) this.#handlers.ended(unsent);
    this.session = session;
    this.#after = 0;
  }

  /** A phone that changes network leaves a socket that looks open and says nothing. */
  #watch() {
    clearTimeout(this.#timer);
    if (!this.#ready || this.#sent.size) this.#timer = setTimeout(() => this.#retry(), PATIENCE);
  }

  #retry() {
    this.#hangUp();
    this.#handlers.offline();
    const pause = Math.min(LONGEST_PAUSE, 200 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.connect(), pause);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#ready = false;
    this.#sent.clear();
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
  }

  #write(frame) {
    if (frame.id) this.#sent.add(frame.id);
    this.#socket.send(JSON.stringify({ ...frame, session_id: this.session, language: document.documentElement.lang }));
  }
}
