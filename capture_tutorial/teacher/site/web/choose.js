// Asks which of two copies of a notebook to go on with, when nothing records which is newer.

import { element } from "./extensions/capture-tutorial/dom.js";

// It is given the learner's own cells in each copy. Resolves to true for the one from the zip.
export function askWhichCopy(path, here, loaded) {
  const side = (value, label, cells, others) => element("div", {},
    element("button", { value }, label),
    element("pre", { tabIndex: 0 }, cells.filter((cell) => !others.includes(cell)).join("\n\n")));
  const dialog = element("dialog", { ariaLabel: "Which copy?" },
    element("p", {}, element("b", {}, `Which copy of ${path} do you want to go on with?`)),
    element("p", {}, "It is not recorded which one you edited later. Below are the cells in which they differ. The other copy will be kept too."),
    element("form", { method: "dialog" },
      side("here", "The copy on this computer", here, loaded),
      side("zip", "The copy from the zip", loaded, here)));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "zip");
    };
  });
}
