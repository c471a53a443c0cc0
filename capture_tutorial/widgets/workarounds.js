// Workarounds for how ipycanvas and ipywidgets handle events and labels. page.py loads it once for each kernel.

if (!window.captureTutorialReady) {
  window.captureTutorialReady = true;
  const isBoard = (event) => event.target.matches?.("canvas.ct-canvas");

  // ipycanvas cancels these or reports each to the kernel. Kept from it, the page
  // scrolls over a board, and the browser turns a tap into a mouse click.
  const unwanted = "mousemove mouseup mouseout wheel touchstart touchmove touchend touchcancel";
  for (const type of unwanted.split(" ")) {
    const stop = (event) => isBoard(event) && event.stopPropagation();
    // A drag that began elsewhere must still hear its moves and its release.
    const mouse = (event) => !window.captureTutorialDragging && stop(event);
    window.addEventListener(type, type.startsWith("mouse") ? mouse : stop, { capture: true, passive: true });
  }
  window.addEventListener("mouseup", () => (window.captureTutorialDragging = false), true);

  // A move box sends its text on "change". Only Enter may cause one, not leaving the box.
  const isEntry = (event) => event.target.matches?.(".ct-entry input");
  window.addEventListener("change", (event) => isEntry(event) && event.isTrusted && event.stopPropagation(), true);
  window.addEventListener("keydown", (event) => {
    if (isEntry(event) && event.key === "Enter") event.target.dispatchEvent(new Event("change", { bubbles: true }));
  }, true);

  // A focused canvas swallows every key, so it must never take the focus.
  window.addEventListener("mousedown", (event) => {
    window.captureTutorialDragging = !isBoard(event);
    if (!isBoard(event)) return;
    event.target.removeAttribute("tabindex");
    if (event.button !== 0) event.stopPropagation();
  }, true);
}

// Widgets have no way to set ARIA attributes, and they redraw at will.
const setLabels = (panel) => {
  const set = (element, name, value) => {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  };
  const each = (selector, action) => panel.querySelectorAll(selector).forEach(action);
  const alts = panel.querySelectorAll("[data-alt]");
  each("canvas", (canvas, index) => {
    canvas.removeAttribute("tabindex");
    set(canvas, "role", "img");
    set(canvas, "aria-label", alts[index]?.dataset.alt ?? "A board");
  });
  each(".ct-more", (hints) => set(hints, "aria-live", "polite"));
  each(".ct-notes", (notes) => set(notes, "role", "status"));
  each(".noUi-handle", (handle) => set(handle, "aria-label", "Step"));
  each(".widget-upload", (button) => { // ipywidgets adds a count of files, which is always 0
    for (const node of button.childNodes) if (node.data) node.data = node.data.replace(/ \(\d+\)$/, "");
  });
  each(".ct-toggle", (toggle) => set(toggle, "aria-pressed", String(toggle.matches(".mod-active"))));
};

function onRedraw(panel, signal, action) {
  const observer = new MutationObserver(action);
  observer.observe(panel, { childList: true, subtree: true });
  signal.addEventListener("abort", () => observer.disconnect());
}

function keepLabels(panel, signal) {
  setLabels(panel);
  onRedraw(panel, signal, () => setLabels(panel));
}
