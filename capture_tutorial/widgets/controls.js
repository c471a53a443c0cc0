// Copying, shortcut keys, the focus, menus and width. The data-* attributes come from markup.py.

function copyOnClick(panel, signal) {
  // navigator.clipboard is missing on a hub that is served without https.
  const copy = (text) => {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    window.addEventListener("copy", fill, true);
    if (!document.execCommand("copy")) navigator.clipboard?.writeText(text);
    window.removeEventListener("copy", fill, true);
  };
  panel.addEventListener("click", ({ target }) => {
    for (const { dataset } of panel.querySelectorAll("[data-copies]")) {
      if (target.closest(`.${dataset.control}`)) copy(dataset.copies);
    }
  }, { capture: true, signal });
}

// The kernel decides what a key does. The page's buttons lag behind it, so one that is still
// disabled here may have been enabled by the key before.
function sendKeys(panel, manager, signal) {
  const needsKey = (target, key) => {
    if (target.matches("input")) return !key.startsWith("Page") && (target.value !== "" || key.length === 1);
    if (target.matches("select")) return !/^(Page|ArrowLeft|ArrowRight)/.test(key);
    if (target.matches("button, a")) return key === " " || key === "Enter";
    return target.isContentEditable || target.matches("textarea, [role=slider]");
  };
  window.addEventListener("keydown", (event) => {
    if (!panel.matches(".ct-full") || !panel.getClientRects().length) return;
    if (event.ctrlKey || event.altKey || event.metaKey || needsKey(event.target, event.key)) return;
    const { keys, receiver } = panel.querySelector("[data-keys]")?.dataset ?? {};
    if (!keys || !JSON.parse(keys).includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!panel.matches("[data-stopped]")) manager.get_model(receiver).then((model) => model.send({ key: event.key }));
  }, { capture: true, signal });
}

// Jupyter takes a plain key as a command, such as X for "cut this cell". Inside a panel it must not.
function keepKeys(panel, signal) {
  const on = (type, action) => window.addEventListener(type, action, { capture: true, signal });
  let isHere = false; // it stays true if a button vanishes, and Jupyter gives the focus to its cell
  panel.tabIndex = -1; // a click on the board or the words leaves the focus in the panel
  on("pointerdown", ({ target }) => (isHere = panel.contains(target)));
  on("focusin", ({ target }) => (isHere = panel.contains(target) || (isHere && target.contains(panel))));
  on("keydown", (event) => {
    const { target, key, ctrlKey, altKey, metaKey, shiftKey } = event;
    const leaves = key === "Enter" ? shiftKey || altKey || ctrlKey : key === "Escape" && !target.matches("select");
    const isPlain = !(ctrlKey || metaKey || leaves);
    if (panel.contains(target)) target.toggleAttribute("data-lm-suppress-shortcuts", isPlain);
    const cell = key === "Escape" && leaves && isHere && panel.closest(".jp-Cell");
    if (leaves) isHere = false;
    if (cell) cell.focus({ preventScroll: true });
    if (!isHere || !isPlain || panel.contains(target)) return;
    event.stopPropagation();
    panel.focus({ preventScroll: true });
  });
}

// ipywidgets makes a row's elements anew when the row changes, and the focus falls to the page.
function keepFocus(panel, signal) {
  const usable = ":is(button, select, input, textarea, [role=slider]):not(:disabled)";
  const find = (scope) => panel.querySelector(`${scope}${usable}, ${scope} ${usable}`);
  let held, name, moving, timer, asking;
  window.addEventListener("focusin", ({ target }) => {
    if (moving || (target.contains(panel) && !held?.isConnected)) return;
    name = panel.contains(target) && target.closest("[class*=ct-control-]")?.className.match(/ct-control-\d+/)[0];
    held = name ? target : null;
  }, { capture: true, signal });
  window.addEventListener("pointerdown", ({ target }) => panel.contains(target) || (held = null), { capture: true, signal });
  const restore = () => {
    if (!held || held.isConnected) return;
    const next = find(`.${name}`) ?? find(".ct-main") ?? panel;
    moving = true;
    next.focus({ preventScroll: true });
    moving = false;
    held = next === panel ? null : next;
  };
  onRedraw(panel, signal, () => { // the rows change one by one: wait for the last
    const field = find(".ct-asks");
    if (field && field !== asking && held) field.focus({ preventScroll: true });
    asking = field;
    clearTimeout(timer);
    timer = setTimeout(restore, 60);
  });
}

// A field appears only when the kernel has answered the button. What was typed meanwhile goes into it.
function keepEarlyLetters(panel, signal) {
  const on = (type, action) => window.addEventListener(type, action, { capture: true, signal });
  let typed = null; // null, unless the last thing done was to press one of the panel's buttons
  on("click", ({ target }) => (typed = panel.contains(target) && target.closest("button") ? "" : null));
  on("keydown", (event) => {
    const { target, key, ctrlKey, metaKey } = event;
    if (typed === null || key === "Shift" || (key === " " && !typed)) return;
    if (key.length > 1 || ctrlKey || metaKey || target.matches("input, textarea")) {
      typed = null;
      return;
    }
    typed += key;
    if (key === " ") event.preventDefault(); // or it would press the button again
  });
  on("focusin", ({ target }) => {
    if (!typed || !panel.contains(target) || !target.matches(".ct-asks input")) return;
    target.value = typed;
    target.dispatchEvent(new Event("input", { bubbles: true }));
    typed = null;
  });
}

// A key on a closed menu moves the selection and sends nothing. Enter, a click or leaving it chooses; Escape goes back.
function deferMenuChoice(panel, signal) {
  let byKey = false, before = null;
  const on = (type, action) =>
    panel.addEventListener(type, (event) => event.target.matches("select") && action(event), { capture: true, signal });
  const choose = ({ target }) => {
    const changed = before !== null && before !== target.selectedIndex;
    [byKey, before] = [false, null];
    if (changed) target.dispatchEvent(new Event("change", { bubbles: true }));
  };
  on("keydown", (event) => {
    const { key, target } = event;
    if (key === "Escape" && before !== null) target.selectedIndex = before;
    if (key === "Enter" && before !== null) event.preventDefault();
    if (key === "Enter" || key === "Escape") return choose(event);
    byKey = !event.altKey && /^(Arrow.*|Page.*|Home|End|\S)$/.test(key);
    if (byKey) before ??= target.selectedIndex;
  });
  for (const type of ["keyup", "pointerdown"]) on(type, () => (byKey = false));
  on("change", (event) => (byKey ? event.stopPropagation() : (before = null)));
  on("focusout", choose);
}

// A panel is laid out by its own width, which a side bar or a second tab can make small.
function watchWidth(panel, signal) {
  const observer = new ResizeObserver(() => requestAnimationFrame(() => {
    const width = panel.clientWidth;
    if (!width) return;
    panel.toggleAttribute("data-narrow", width < 700);
    panel.toggleAttribute("data-tiny", width < 560);
  }));
  observer.observe(panel);
  signal.addEventListener("abort", () => observer.disconnect());
}
