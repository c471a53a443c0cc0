// After a click wakes a picture, the cell has the focus, and Jupyter would take X as "cut this cell".
// Plain keys are kept from it until the learner goes elsewhere. Inside a live panel, its own script does that.

export function keepKeysWith(cell) {
  const done = new AbortController();
  const on = (type, action) => addEventListener(type, action, { capture: true, signal: done.signal });
  on("pointerdown", ({ target }) => target.closest(".jp-Dialog") || done.abort());
  on("keydown", (event) => {
    const { target, key, ctrlKey, altKey, metaKey, shiftKey } = event;
    if (target.closest(".jp-Dialog")) return;
    const leaves = key === "Enter" ? shiftKey || altKey || ctrlKey : key === "Escape";
    if (leaves || !target.contains(cell.node)) return done.abort();
    if (ctrlKey || metaKey) return;
    event.stopPropagation();
    cell.node.querySelector(".ct-panel")?.focus({ preventScroll: true });
  });
}
