// Ties the page's controls to the line.

import * as bubbles from "./bubbles.js";
import { Line } from "./line.js";
import { language, otherLanguage, say, setText, speak } from "./words.js";

const LARGEST_FILE = 20 * 2 ** 20;
const LONGEST_MESSAGE = 4096;
const FILE_KINDS = { image: "photo", audio: "voice" };

const $ = (id) => document.getElementById(id);
const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const sent = new Map();

const line = new Line({
  session({ joined, name, may_write }) {
    setText($("status"), !may_write ? "locked" : joined ? "joined" : "guest");
    $("status").title = name ?? "";
    $("join").hidden = joined;
    $("leave").hidden = !joined;
    if (!may_write) $("joining").showModal();
  },
  ack({ id }) {
    bubbles.findMine(id)?.classList.remove("waiting");
    if (sent.get(id)?.type === "join") $("joining").close();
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
    if (frame?.type === "join") return void ($("join-error").textContent = content);
    if (frame?.type === "press") bubbles.markPressed(frame.turn);
    bubbles.addError(content, bubbles.findMine(id), frame?.type === "message" && (() => send(frame)));
  },
  offline() {
    setText($("status"), "connecting");
    $("typing").hidden = $("draft").hidden = true;
  },
  ended(unsent) {
    bubbles.clear();
    for (const frame of unsent.filter(({ type }) => type === "message")) {
      bubbles.addError(say("not_sent"), show(frame), () => send(frame));
    }
  },
});

function showReply(frame) {
  const { asked, pressed, turn } = frame;
  if (asked && !(asked.id && bubbles.findMine(asked.id))) bubbles.addMine(asked.id, asked.content, asked.file);
  if (pressed) bubbles.markPressed(pressed.turn, pressed.index);
  if (sent.has(asked?.id) && frame.language !== language()) speak(frame.language);
  bubbles.addTheirs(frame, {
    onCommand: sendText,
    onPress(index) {
      bubbles.markPressed(turn, index);
      send({ type: "press", turn, index });
    },
  });
}

function show(frame) {
  const bubble = bubbles.addMine(frame.id, frame.content, frame.file?.name);
  bubble.classList.add("waiting");
  document.querySelector("main").scrollTop = 0;
  return bubble;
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
  if (file.size > LARGEST_FILE) return bubbles.addError(say("too_large"));
  const bubble = show({ id: newId(), content, file });
  try {
    const stored = await fetch("files", { method: "POST", body: file, headers: { Authorization: `Bearer ${line.session}` } });
    const { key } = await stored.json();
    bubble.remove();
    send({ type: "message", content, file: { key, name: file.name, kind: FILE_KINDS[file.type.split("/")[0]] } });
  } catch {
    bubbles.addError(say("not_sent"), bubble, () => sendFile(file, content));
  }
}

/** What is typed goes alone, or as the caption of a file. */
function submit(file) {
  const content = $("text").value.trim();
  if ([...content].length > LONGEST_MESSAGE) return bubbles.addError(say("too_long"));
  $("text").value = "";
  if (file) sendFile(file, content);
  else if (content) sendText(content);
}

function onSubmit(form, act) {
  form.onsubmit = (event) => {
    event.preventDefault();
    act();
  };
}

onSubmit($("composer"), () => {
  submit();
  $("text").focus();
});
$("text").onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  submit();
};
$("attach").onclick = () => $("file").click();
$("file").onchange = ({ target }) => {
  submit(target.files[0]);
  target.value = "";
};
for (const example of $("welcome").querySelectorAll("button")) example.onclick = () => sendText(example.textContent);

$("language").onclick = () => speak(otherLanguage());
$("leave").onclick = () => send({ type: "leave" });
$("join").onclick = () => $("joining").showModal();
$("close").onclick = () => $("joining").close();
$("joining").onclose = () => ($("code").value = $("join-error").textContent = "");
onSubmit($("joining").querySelector("form"), () => send({ type: "join", code: $("code").value }));

// A link only fills the code in: someone else's link must not open their books here unnoticed.
const linked = /^#code=([\w-]+)/.exec(location.hash);
if (linked) {
  $("code").value = linked[1];
  history.replaceState(null, "", location.pathname);
  $("joining").showModal();
}

line.unacknowledged.forEach(track);
line.connect();
