export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Resolves when the sheet has loaded.
export function addStyles(name) {
  const href = new URL(name, import.meta.url);
  return new Promise((onload) => document.head.append(element("link", { rel: "stylesheet", href, onload })));
}
