// On a small screen, a hint or the stepper's code opens below the window. Bring it into view.
/* global onRedraw */
/* exported revealWhatWasAskedFor */

function revealWhatWasAskedFor(panel, signal) {
  const shown = (selector) => [...panel.querySelectorAll(selector)].find((each) => each.offsetHeight);
  let before; // what was on show when a button was pressed, until the person moves on
  let timer;
  const on = (type, action) => window.addEventListener(type, action, { capture: true, signal });
  on("click", ({ target }) => {
    const isAButton = panel.contains(target) && target.closest("button");
    before = isAButton && { hint: shown(".ct-hint")?.textContent, hasCode: Boolean(shown(".ct-code")) };
  });
  for (const type of ["wheel", "touchmove"]) on(type, () => (before = null));

  function whatIsNew() {
    const code = shown(".ct-code");
    if (code && !before.hasCode) return code;
    const hint = shown(".ct-hint");
    return hint?.textContent === before.hint ? null : hint;
  }

  function reveal() {
    const part = before && whatIsNew();
    if (!part) return;
    part.scrollIntoView({ block: "nearest" });
    before = null;
  }

  onRedraw(panel, signal, () => { // the parts change one by one: wait for the last
    clearTimeout(timer);
    timer = setTimeout(reveal, 150);
  });
}
