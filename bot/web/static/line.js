// A WebSocket that comes back. Each frame is sent until it is acknowledged, and each reply is handed on once.

const LONGEST_PAUSE = 10_000;
const PATIENCE = 10_000;

export class Line {
  session = localStorage.session ?? null;
  unacknowledged = JSON.parse(sessionStorage.unacknowledged ?? "[]");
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
  }

  connect() {
    this.#hangUp();
    const socket = new WebSocket(new URL("ws", location.href.replace(/^http/, "ws")));
    socket.onopen = () => this.#write({ type: "resume", after: this.#after });
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#retry();
    this.#socket = socket;
    this.#watch();
  }

  send(frame) {
    this.#keep([...this.unacknowledged, frame]);
    if (this.#ready) this.#write(frame);
    if (this.#ready) this.#watch();
  }

  #receive(frame) {
    if (frame.type === "session") this.#begin(frame.session_id);
    if (frame.type === "ack" || frame.type === "error") {
      this.#keep(this.unacknowledged.filter(({ id }) => id !== frame.id));
    }
    this.#watch();
    if (frame.type === "response") {
      if (frame.turn <= this.#after) return;
      if (!frame.streaming) this.#after = frame.turn;
    }
    this.#handlers[frame.type]?.(frame);
  }

  #begin(session) {
    if (this.#ready) return;
    if (this.session && this.session !== session) {
      // What was meant for one session's books must not go into another's.
      this.#handlers.ended(this.unacknowledged);
      this.#keep([]);
      this.#after = 0;
    }
    localStorage.session = this.session = session;
    this.#ready = true;
    this.#failures = 0;
    this.unacknowledged.forEach((frame) => this.#write(frame));
  }

  /** A phone that changes network leaves a socket that looks open and says nothing. */
  #watch() {
    clearTimeout(this.#timer);
    if (!this.#ready || this.unacknowledged.length) this.#timer = setTimeout(() => this.#retry(), PATIENCE);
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
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
  }

  #write(frame) {
    this.#socket.send(JSON.stringify({ ...frame, session_id: this.session, language: document.documentElement.lang }));
  }

  #keep(frames) {
    this.unacknowledged = frames;
    sessionStorage.unacknowledged = JSON.stringify(frames);
  }
}
