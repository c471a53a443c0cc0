// What anywidget runs for each panel. page.py puts the other scripts ahead of this one.

export default {
  render({ model, el }) {
    const done = new AbortController();
    const attach = () => { // a view is made before it is put in its panel
      const panel = el.closest(".ct-panel");
      if (!panel) return;
      clearInterval(waiting);
      for (const install of [keepLabels, copyOnClick, keepKeys, keepFocus, keepEarlyLetters, deferMenuChoice, watchWidth, revealWhatWasAskedFor]) install(panel, done.signal);
      for (const install of [sendKeys, watchKernel]) install(panel, model.widget_manager, done.signal);
    };
    const waiting = setInterval(attach, 20);
    return () => {
      clearInterval(waiting);
      done.abort();
    };
  },
};
