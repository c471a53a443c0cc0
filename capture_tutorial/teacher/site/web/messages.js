// Messages that float at the foot of the Lab. Each topic has at most one.

import { element } from "./extensions/capture-tutorial/dom.js";

const shown = new Map();
const stack = element("div", { id: "ct-messages" });
document.body.append(stack);

// Returns a function that takes the message away.
export function say(topic, ...parts) {
  const message = element("div", { role: "status" }, ...parts);
  shown.get(topic)?.remove();
  shown.set(topic, message);
  stack.append(message);
  return () => message.remove();
}

export function sayUntilClosed(topic, ...parts) {
  const hide = say(topic, ...parts, element("button", { onclick: () => hide() }, "Close"));
  return hide;
}
