// Ties the chat's controls to the line, and the books beside it to the same session.

import { caller } from "../books/api.js";
import { closeBooks, openBooks, refreshBooks } from "../books/books.js";
import { $, newId, onSubmit } from "../dom.js";
import { language, otherLanguage, say, setText, speak } from "../words.js";
import * as bubbles from "./bubbles.js";
import { begin, startComposer, write } from "./composer.js";
import { Line } from "./line.js";

const FILE_KINDS = { image: "photo", audio: "voice" };
const SETTLED_AFTER = 120;

const sent = new Map();
let line;
let settling;
let ownCode;

const handlers = {
  session({ session_id, joined, name, may_write }) {
    setText($("status"), !may_write ? "locked" : joined ? "joined" : "guest");
    $("status").title = name ?? "";
    $("join").hidden = joined;
    $("leave").hidden = !joined;
    if (!may_write) $("joining").showModal();
    caller.authorization = `Bearer ${session_id}`;
    refreshBooks();
    if (ownCode) send({ type: "join", code: ownCode });
    ownCode = null;
  },
  ack({ id }) {
    const frame = sent.get(id);
    bubbles.findMine(frame?.edits ?? id)?.classList.remove("waiting");
    if (frame?.type === "join") $("joining").close();
  },
  typing({ typing }) {
    $("typing").hidden = !typing || !$("draft").hidden;
  },
  response(frame) {
    $("typing").hidden = true;
    $("draft").hidden = !frame.streaming;
    if (frame.streaming) $("draft").textContent = frame.content;
    else showReply(frame);
  },
  error({ id, content }) {
    const frame = sent.get(id);
    if (frame?.type === "join") {
      $("join-error").textContent = content;
      return $("joining").showModal();
    }
    if (frame?.type === "press") bubbles.markPressed(frame.turn);
    bubbles.addError(content, bubbles.findMine(id), frame?.type === "message" && (() => send(frame)));
  },
  offline() {
    setText($("status"), "connecting");
    $("typing").hidden = $("draft").hidden = true;
  },
  ended(unsent) {
    caller.authorization = null;
    forget();
    setText($("status"), "connecting");
    $("join").hidden = !($("leave").hidden = true);
    for (const { id, content } of unsent.filter(({ type, content }) => type === "message" && content)) {
      bubbles.addError(say("session_ended"), show({ id, content }), () => sendText(content));
    }
  },
};

function forget() {
  history.replaceState(null, "", location.pathname);
  bubbles.clear();
  begin({});
  closeBooks();
}

function showReply(frame) {
  const { asked, pressed, turn, content } = frame;
  if (frame.erased) forget();
  else if (asked?.edited) bubbles.reword(asked.id, asked.content);
  else if (asked && !(asked.id && bubbles.findMine(asked.id))) bubbles.addMine(asked, edit);
  if (asked) bubbles.findMine(asked.id)?.classList.remove("waiting");
  if (pressed) bubbles.markPressed(pressed.turn, frame.keeps_buttons ? undefined : pressed.index);
  const isAwaited = [...sent.values()].some((one) => (pressed ? one.turn === pressed.turn : one.id === asked?.id));
  if (isAwaited && asked && frame.language !== language()) choose(frame.language);
  const message = bubbles.addTheirs(frame, {
    onCommand: sendText,
    onReply: () => begin({ reply_to: turn, quote: content.split("\n")[0] }, "reply", content),
    onPress(index) {
      bubbles.markPressed(turn, index);
      send({ type: "press", turn, index });
    },
  });
  if (isAwaited) bubbles.showStart(message);
  clearTimeout(settling);
  settling = setTimeout(refreshBooks, SETTLED_AFTER);
}

function edit(id, content) {
  begin({ edits: id }, "edit", content);
  write(content);
}

function choose(lang) {
  speak((localStorage.language = lang));
  refreshBooks();
}

function show({ id, edits, content, file, quote }) {
  if (edits) bubbles.reword(edits, content);
  const message = edits ? bubbles.findMine(edits) : bubbles.addMine({ id, content, quote, file: file?.name }, edit);
  message?.classList.add("waiting");
  bubbles.showEnd();
  return message;
}

function track(frame) {
  sent.set(frame.id, frame);
  if (frame.type === "message") show(frame);
}

function send(request) {
  const frame = { id: newId(), ...request };
  track(frame);
  line.send(frame);
}

const sendText = (content) => send({ type: "message", content });

async function sendFile(file, content) {
  const message = show({ id: newId(), content, file });
  try {
    const stored = await fetch("files", {
      method: "POST",
      body: file,
      headers: { Authorization: `Bearer ${line.session}` },
    });
    const { key } = await stored.json();
    if (!message.isConnected) return; // the session has ended
    message.remove();
    send({ type: "message", content, file: { key, name: file.name, kind: FILE_KINDS[file.type.split("/")[0]] } });
  } catch {
    bubbles.addError(say("not_sent"), message, () => sendFile(file, content));
  }
}

/** A link only fills the code in, as someone else's must not open their books unnoticed. `daftar books` is one's own. */
function followLink() {
  const [, kind, code] = /^#(code|own)=([\w-]+)/.exec(location.hash) ?? [];
  if (!code) return;
  const isOwn = kind === "own" && location.hostname === "localhost";
  history.replaceState(null, "", `${location.pathname}${isOwn ? "#home" : ""}`);
  $("code").value = code;
  if (isOwn) ownCode = code;
  else $("joining").showModal();
}

export function startChat() {
  speak(localStorage.language);
  line = new Line(handlers);
  caller.onEnded = () => line.connect();
  startComposer(({ file, ...message }) =>
    file ? sendFile(file, message.content) : send({ type: "message", ...message }),
  );
  for (const example of $("welcome").querySelectorAll("button")) example.onclick = () => sendText(example.textContent);
  $("language").onclick = () => choose(otherLanguage());
  $("leave").onclick = () => {
    write("");
    line.leave();
  };
  $("join").onclick = () => $("joining").showModal();
  $("close").onclick = () => $("joining").close();
  $("joining").onclose = () => ($("code").value = $("join-error").textContent = "");
  onSubmit($("joining").querySelector("form"), () => send({ type: "join", code: $("code").value }));
  followLink();
  line.waiting.forEach(track);
  line.connect();
  openBooks();
}
