// Where a message is written: by itself, as a file's caption, as an edit or as a reply.

import { $, onSubmit } from "../dom.js";
import { directionOf, say, setText } from "../words.js";
import { addError } from "./bubbles.js";

const LARGEST_FILE = 20 * 2 ** 20;
const LONGEST_MESSAGE = 4096;

let pending = {};

/** `about` goes with what is sent next: { file }, { edits } or { reply_to, quote }. */
export function begin(about, label, shown) {
  if (pending.edits) write("");
  pending = about;
  $("pending").hidden = !label;
  if (label) setText($("pending").querySelector("b"), label);
  $("pending").querySelector("bdi").textContent = shown ?? "";
  if (label) $("text").focus();
}

export function write(text) {
  $("text").value = text;
  $("text").oninput();
}

export function startComposer(send) {
  function submit() {
    const [content, about] = [$("text").value.trim(), pending];
    if ([...content].length > LONGEST_MESSAGE) return addError(say("too_long"));
    if (!content && !about.file) return;
    write("");
    begin({});
    send({ content, ...about });
  }

  onSubmit($("composer"), () => {
    submit();
    $("text").focus();
  });
  $("text").oninput = () => ($("text").dir = $("text").value ? directionOf($("text").value) : "");
  $("text").onkeydown = (event) => {
    if (event.key === "Escape") begin({});
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    submit();
  };
  $("pending").querySelector("button").onclick = () => begin({});
  $("attach").onclick = () => $("file").click();
  $("file").onchange = ({ target }) => {
    const [file] = target.files;
    if (file.size > LARGEST_FILE) addError(say("too_large"));
    else begin({ file }, "add_a_caption", file.name);
    target.value = "";
  };
}
