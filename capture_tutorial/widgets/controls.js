// Copying, shortcut keys, the focus and menus. The data-* attributes come from markup.py.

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

// ipywidgets makes a row's elements anew when the row changes, and the focus falls to the page.
function keepFocus(panel, signal) {
  const usable = ":is(button, select, input, textarea, [role=slider]):not(:disabled)";
  const find = (scope) => panel.querySelector(`${scope}${usable}, ${scope} ${usable}`);
  let held, name, moving, timer;
  window.addEventListener("focusin", ({ target }) => {
    if (moving || (target !== panel && target.contains(panel) && !held?.isConnected)) return;
    name = panel.contains(target) && target.closest("[class*=ct-control-]")?.className.match(/ct-control-\d+/)[0];
    held = name ? target : null;
  }, { capture: true, signal });
  window.addEventListener("pointerdown", ({ target }) => panel.contains(target) || (held = null), { capture: true, signal });
  const restore = () => {
    if (!held || held.isConnected) return;
    const next = find(`.${name}`) ?? find(".ct-main") ?? find(".ct-row");
    moving = true;
    next?.focus({ preventScroll: true });
    moving = false;
    held = next ?? held;
  };
  onRedraw(panel, signal, () => { // the rows change one by one: wait for the last
    clearTimeout(timer);
    timer = setTimeout(restore, 60);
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
