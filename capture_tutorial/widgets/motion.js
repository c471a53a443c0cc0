// Connects player.js to an ipycanvas. motion.py puts that script ahead of this one.

async function attach(model, signal) {
  const layout = model.get("board");
  const canvas = await model.widget_manager.get_model(layout.id);
  const [player, pointer] = animate(canvas, layout, signal);

  // A cue comes in the same message as its drawing, so the final position cannot show first.
  const manager = canvas.get("_canvas_manager");
  const paintState = manager.onCommand.bind(manager);
  manager.onCommand = async (content, buffers) => {
    if (content.cue) player.cue(content.cue);
    await paintState(content, buffers);
    if (content.cue) pointer.cue(content.cue);
  };
  canvas.syncViews = () => player.paint();
  model.send("ready");
}

export default {
  initialize({ model }) {
    const life = new AbortController();
    attach(model, life.signal);
    return () => life.abort();
  },
};
