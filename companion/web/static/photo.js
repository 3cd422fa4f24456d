// The page is plain http, where only a file input reaches the camera.

import { say } from "./connection.js";
import { el } from "./dom.js";
import { button } from "./pieces.js";

const input = el("input", {
  id: "photo",
  type: "file",
  accept: "image/*",
  capture: "environment",
  hidden: true,
});
document.body.append(input);

function takePhoto(taken) {
  input.onchange = () => {
    const [file] = input.files;
    input.value = "";
    if (file) taken(file);
  };
  input.click();
}

export function photoButton(taken, { disabled = false, look = "main" } = {}) {
  return button(say("takePhoto"), () => takePhoto(taken), { sign: "camera", look, disabled });
}

export function waiting(title = say("looking"), text = "") {
  return el(
    ".note.plain.waiting",
    { role: "status" },
    el("i.spinner"),
    el("div", el("h3", title), text && el("p", text)),
  );
}
