// A board on a canvas of the page's own. view.py describes it, and player.js paints it and moves its pieces.
/* global animate, blank, drawShapes */
/* exported PageBoard */

class PageBoard {
  life = new AbortController();

  constructor({ size, layout }, onClick) {
    this.ground = JSON.stringify([size, layout]);
    this.canvas = blank(...size); // the state, which a motion is drawn over
    this.el = Object.assign(blank(...size), { className: "ct-canvas" });
    this.el.style.width = `${size[0] / 2}px`;
    this.ctx = this.el.getContext("2d");
    [this.player, this.pointer] = animate(this, layout, this.life.signal);
    this.el.onclick = ({ clientX, clientY }) => {
      const box = this.el.getBoundingClientRect(), scale = size[0] / box.width;
      onClick([(clientX - box.left) * scale, (clientY - box.top) * scale]);
    };
  }

  fits({ size, layout }) {
    return this.ground === JSON.stringify([size, layout]);
  }

  forEachView(action) {
    action(this);
  }

  updateCanvas() {
    this.ctx.drawImage(this.canvas, 0, 0);
  }

  show({ size, colours: [frame, ink], coordinates, tiles, layout, cue }) {
    this.player.cue(cue);
    const context = this.canvas.getContext("2d");
    context.fillStyle = frame;
    context.fillRect(0, 0, ...size);
    for (const [text, x, y, height] of coordinates) {
      Object.assign(context, { fillStyle: ink, font: `${height}px sans-serif`, textAlign: "center", textBaseline: "middle" });
      context.fillText(text, x, y);
    }
    for (const [shapes, centres] of tiles) {
      for (const [x, y] of centres) drawShapes(context, shapes, x, y, layout.cell);
    }
    this.player.paint();
    this.pointer.cue(cue);
  }
}
