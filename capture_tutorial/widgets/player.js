// Plays a board's motion and shows the point under the pointer. See cues.py.
//
// The state is painted on a canvas off the page, and copied to each view. This script
// never paints on that one, so one more copy is all it takes to end any motion with the state.

const REPLY_DELAY = 350; // ms for which a move is left to be seen, before its reply
const REFUSAL_TIME = 900; // ms for which a refused move's board is shown, when motion is reduced
const HEAD_START = 16; // ms: the first frame already shows a change
const BACKLOG = 6; // moves that may wait to be shown

const blank = (width, height) => Object.assign(document.createElement("canvas"), { width, height });

function drawShapes(context, shapes, x, y, cell) {
  for (const [kind, colour, lengths, width, text] of shapes) {
    const at = lengths.map((length) => length * cell);
    context.fillStyle = context.strokeStyle = colour;
    context.lineWidth = width * cell;
    context.beginPath();
    if (kind === "box") {
      const [left, top, right, bottom] = at.map(Math.round);
      context.rect(x + left, y + top, right - left, bottom - top);
    } else if (kind === "disc" || kind === "ring") {
      context.arc(x + at[0], y + at[1], at[2], 0, 2 * Math.PI);
    } else if (kind === "text") {
      Object.assign(context, { font: `bold ${at[2]}px sans-serif`, textAlign: "center", textBaseline: "middle" });
      context.fillText(text, x + at[0], y + at[1], cell * 0.9);
    } else {
      for (let i = 0; i < at.length; i += 2) context.lineTo(x + at[i], y + at[i + 1]);
    }
    if (kind === "ring" || kind === "line") context.stroke();
    else context.fill();
  }
}

// A picture of one cell. A piece is several shapes, and has to fade as one.
function stamp(shapes, cell) {
  const picture = blank(cell, cell);
  drawShapes(picture.getContext("2d"), shapes, cell / 2, cell / 2, cell);
  return picture;
}

// A pose is [time, x, y, size, width, opacity], as Sprite.at has it.
function poseAt(poses, time) {
  const next = poses.findIndex((pose) => time < pose[0]);
  if (next <= 0) return poses.at(next);
  const [a, b] = [poses[next - 1], poses[next]];
  return a.map((value, i) => value + ((b[i] - value) * (time - a[0])) / (b[0] - a[0]));
}

class Player {
  // Each act is a motion with a start and a length. One that a reply has overtaken keeps a picture.
  acts = [];
  seenAt = 0; // when the last change has been, or will have been, shown in full

  constructor(canvas, cell, stamps) {
    Object.assign(this, { canvas, cell, stamps });
  }

  // Called just before the frame that this cue came with is painted.
  cue({ motion, cut }) {
    const now = performance.now();
    if (cut || document.hidden) this.acts = [];
    if (!motion || document.hidden) {
      if (!this.acts.length) this.seenAt = now;
      return;
    }
    let start = now - HEAD_START;
    if (motion.waits && this.seenAt + REPLY_DELAY > now) {
      if (!this.acts.length) this.acts.push({ start, length: 0 });
      const state = this.canvas.canvas;
      const picture = (this.acts.at(-1).picture = blank(state.width, state.height));
      picture.getContext("2d").drawImage(state, 0, 0);
      start = this.seenAt + REPLY_DELAY;
    }
    const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const length = !reducedMotion ? motion.length : motion.refused ? REFUSAL_TIME : 0;
    this.acts.push({ motion, reducedMotion, start, length });
    this.seenAt = start + length;
    if (this.acts.length > BACKLOG) this.stop();
  }

  stop() {
    if (!this.acts.length) return;
    this.acts = [];
    this.seenAt = performance.now();
    this.paint();
  }

  paint() {
    const now = performance.now();
    while (this.acts[1]?.start <= now) this.acts.shift();
    if (this.acts.length === 1 && now >= this.seenAt) this.acts = [];
    const [act] = this.acts;
    this.canvas.forEachView((view) => (act ? this.draw(view.ctx, act, now - act.start) : view.updateCanvas()));
    cancelAnimationFrame(this.request);
    if (act) this.request = requestAnimationFrame(() => this.paint());
  }

  draw(context, { motion, picture, reducedMotion, length }, time) {
    context.drawImage(picture ?? this.canvas.canvas, 0, 0);
    if (!motion || time >= length) return;
    context.save();
    for (const [shapes, centres] of motion.covers) {
      for (const [x, y] of centres) drawShapes(context, shapes, x, y, this.cell);
    }
    for (const [piece, poses] of motion.sprites) {
      const [, x, y, size, width, opacity] = poseAt(poses, reducedMotion ? motion.length / 2 : time);
      const [across, down] = [this.cell * size * width, this.cell * size];
      context.globalAlpha = opacity;
      context.drawImage(this.stamps[piece], x - across / 2, y - down / 2, across, down);
    }
    context.restore();
  }
}

// An element that lies over the canvas, whose own pixels stay the state.
class Pointer {
  element = Object.assign(document.createElement("div"), { className: "ct-pointer" });
  ghost = null;
  closed = new Set();

  constructor(centres, cell, hex, ring, pieces) {
    Object.assign(this, { centres, cell, hex, ring, pieces, images: {} });
    this.element.style.cssText = "position: absolute; pointer-events: none; background-size: 100% 100%";
  }

  cue({ ghost, closed }) {
    Object.assign(this, { ghost, closed: new Set(closed) });
    this.show();
  }

  moveTo(canvas, event) {
    const box = canvas.getBoundingClientRect();
    const x = ((event.clientX - box.left) * canvas.width) / box.width;
    const y = ((event.clientY - box.top) * canvas.height) / box.height;
    const distances = this.centres.map(([a, b]) => Math.hypot(a - x, b - y));
    const index = distances.indexOf(Math.min(...distances));
    const [a, b] = this.centres[index];
    const [across, down] = [Math.abs(a - x), Math.abs(b - y)];
    const slanted = across / 2 + (down * Math.sqrt(3)) / 2; // towards a hexagon's other four sides
    const inside = Math.max(across, this.hex ? slanted : down) <= this.cell / 2;
    if (!inside || getComputedStyle(canvas).cursor !== "pointer") return this.hide();
    Object.assign(this, { canvas, index });
    this.show();
  }

  hide() {
    this.canvas = null;
    this.element.remove();
  }

  show() {
    const { canvas, element, cell } = this;
    if (!canvas?.isConnected) return;
    if (element.parentNode !== canvas.parentNode) canvas.parentNode.append(element);
    const [box, outer] = [canvas, element.offsetParent ?? document.body].map((e) => e.getBoundingClientRect());
    const [x, y] = this.centres[this.index];
    const scale = box.width / canvas.width;
    const piece = (!this.closed.has(this.index) && this.ghost) || "";
    this.images[piece] ??= stamp(this.pieces[piece] ?? this.ring, cell).toDataURL();
    element.dataset.ghost = piece;
    Object.assign(element.style, {
      left: `${box.left - outer.left + (x - cell / 2) * scale}px`,
      top: `${box.top - outer.top + (y - cell / 2) * scale}px`,
      width: `${cell * scale}px`,
      height: `${cell * scale}px`,
      backgroundImage: `url(${this.images[piece]})`,
      opacity: 0.55,
    });
  }
}

// `canvas` is as ipycanvas has it: the state's own `canvas`, and `forEachView`.
function animate(canvas, { cell, centres, hex, ring, pieces }, signal) {
  const stamps = Object.fromEntries(Object.entries(pieces).map(([name, shapes]) => [name, stamp(shapes, cell)]));
  const [player, pointer] = [new Player(canvas, cell, stamps), new Pointer(centres, cell, hex, ring, pieces)];
  const listen = (type, action) => window.addEventListener(type, action, { capture: true, passive: true, signal });
  const onBoard = (action) => (event) => {
    if (!(event.target instanceof HTMLCanvasElement)) return;
    canvas.forEachView((view) => view.el === event.target && action(event));
  };
  listen("pointermove", onBoard((event) => event.pointerType !== "touch" && pointer.moveTo(event.target, event)));
  listen("mousedown", onBoard((event) => event.button === 0 && player.stop()));
  for (const type of ["pointerout", "resize"]) listen(type, () => pointer.hide());
  listen("visibilitychange", () => player.stop());
  signal.addEventListener("abort", () => pointer.hide());
  return [player, pointer];
}
