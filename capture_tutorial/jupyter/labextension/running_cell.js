// The cell that has just been run: keep it in view, and keep its printing within bounds.

const MARGIN = 6; // pixels
const SETTLING = 2500; // milliseconds for a board to be drawn after its cell has finished
const MOST_PRINTED = 50_000; // characters
const CUT_SHORT = "\n... The rest is not shown.\n";
const TAKING_OVER = ["wheel", "pointerdown", "keydown"];

// Jupyter scrolls to the next cell while this one's output is still growing. So follow this one
// until it has settled, or the person takes over.
export function keepInView(notebook, cell, finished) {
  const view = notebook.outerNode ?? notebook.node, done = new AbortController();
  const reveal = () => {
    const output = cell.outputArea?.node.getBoundingClientRect();
    if (!output?.height) return;
    const room = view.getBoundingClientRect(), whole = cell.node.getBoundingClientRect();
    const top = room.top + MARGIN, bottom = room.bottom - MARGIN;
    // Each of these outranks the one before: the code's top, the output's end, the output's top.
    let by = Math.min(0, whole.top - top);
    by = Math.max(by, output.bottom - bottom);
    by = Math.min(by, output.top - top);
    if (Math.abs(by) >= 1) view.scrollTop += by;
  };
  const observer = new ResizeObserver(reveal), letGo = () => done.abort();
  observer.observe(cell.node);
  done.signal.addEventListener("abort", () => observer.disconnect());
  view.addEventListener("scroll", reveal, { signal: done.signal });
  for (const type of TAKING_OVER) addEventListener(type, letGo, { capture: true, signal: done.signal });
  const settle = () => setTimeout(letGo, SETTLING);
  finished.then(settle, settle);
  return letGo;
}

// An endless print would otherwise be saved with the notebook, by the megabyte.
export function limitPrinting(cell, onFlood) {
  let room = MOST_PRINTED;
  cell.outputArea.future?.registerMessageHook(({ header, content }) => {
    if (header.msg_type !== "stream") return true;
    if (room < 0) return false;
    room -= content.text.length;
    if (room >= 0) return true;
    content.text = content.text.slice(0, room) + CUT_SHORT;
    onFlood();
    return true;
  });
}
