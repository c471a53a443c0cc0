// A panel's controls as plain HTML, with the classes that ipywidgets would give them.
/* exported makeControl, updateControl */

function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function base64Of(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.readAsDataURL(file);
  });
}

// Gives the element to show, and the one that takes the input. `use` is called with the new value, if there is one.
function makeControl({ kind, label }, use) {
  const button = (className, onclick) => {
    const made = make("button", { className: `jupyter-button ${className}`, onclick }, label);
    return [made, made];
  };
  const labelled = (input) => {
    const words = make("span", { className: "widget-label" }, label);
    input.ariaLabel = label;
    return [make("label", { className: `widget-inline-hbox ct-${kind}` }, words, input), input];
  };
  if (kind === "button") return button("", () => use());
  if (kind === "toggle" || kind === "tab") return button(`ct-${kind}`, ({ target }) => use(!target.matches(".mod-active")));
  if (kind === "menu") return labelled(make("select", { onchange: ({ target }) => use(target.value) }));
  if (kind === "area") return labelled(make("textarea", { rows: 8, oninput: ({ target }) => use(target.value) }));
  if (kind === "slider") return labelled(make("input", { type: "range", oninput: ({ target }) => use(target.valueAsNumber) }));
  if (kind === "entry") {
    const send = ({ target }) => {
      if (target.value) use(target.value);
      target.value = "";
    };
    return labelled(make("input", { type: "text", autocapitalize: "characters", onchange: send }));
  }
  const chooser = make("input", { type: "file" });
  chooser.onchange = async () => {
    const [file] = chooser.files;
    if (file) use(await base64Of(file));
    chooser.value = "";
  };
  return button("", () => chooser.click());
}

function updateControl([outer, input], { kind, enabled, weight, asks, options, value }) {
  input.disabled = !enabled;
  for (const each of ["main", "quiet"]) outer.classList.toggle(`ct-${each}`, weight === each);
  outer.classList.toggle("ct-asks", asks);
  if (kind === "toggle" || kind === "tab") outer.classList.toggle("mod-active", Boolean(value));
  if (kind === "entry") [input.placeholder] = options;
  if (kind === "slider") input.max = Math.max(1, options[0]);
  if (kind === "menu" && JSON.stringify(options) !== JSON.stringify([...input.options].map((option) => option.value))) {
    input.replaceChildren(...options.map((words) => new Option(words, words)));
  }
  const isBeingTyped = kind === "area" && input === document.activeElement; // Python's copy lags behind
  if (["menu", "slider", "area"].includes(kind) && !isBeingTyped) input.value = value;
}
