// Points that the user drags inside a plot, or moves with the arrow keys.
import { make, sync } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 6; // pixels

// Plotly has no public way from pixels to data, so this reads its computed axes.
const axesOf = (figure) => [figure.canvas._fullLayout.xaxis, figure.canvas._fullLayout.yaxis];

function create(figure, actions) {
  const node = make("button", { type: "button", className: "handle" });
  node.place = (pixels) => {
    const [left, top] = axesOf(figure).map((axis, i) => axis._offset + pixels[i]);
    Object.assign(node, { pixels }).style.translate = `${left}px ${top - figure.size[1]}px`;
  };
  const go = (pixels) => {
    const axes = axesOf(figure);
    node.place(pixels.map((pixel, i) => Math.max(0, Math.min(axes[i]._length, pixel))));
    // A value needs no more digits than a pixel can tell apart.
    const values = axes.map((axis, i) => {
      const [value, next] = [axis.p2d(node.pixels[i]), axis.p2d(node.pixels[i] + 1)];
      const grain = 10 ** Math.floor(Math.log10(Math.abs(next - value)));
      return Number((Math.round(value / grain) * grain).toPrecision(15));
    });
    actions.point(node, values.join(","));
  };
  node.onpointerdown = (event) => node.setPointerCapture(event.pointerId);
  node.onpointermove = (event) => {
    if (!node.hasPointerCapture(event.pointerId)) return;
    const box = figure.canvas.getBoundingClientRect();
    go(axesOf(figure).map((axis, i) => [event.clientX - box.left, event.clientY - box.top][i] - axis._offset));
  };
  node.onlostpointercapture = node.onblur = () => actions.release();
  node.onkeydown = (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    go(node.pixels.map((pixel, i) => pixel + KEY_STEP * ARROWS[event.key][i]));
    actions.release(true);
  };
  return node;
}

export function drawHandles(figures, specs, actions) {
  figures.forEach((figure, index) => {
    const own = figure.canvas._fullLayout ? specs.filter((spec) => spec.plot === index) : [];
    sync(figure.handles, own, (spec) => spec.id, () => create(figure, actions), (node, spec) => {
      node.spec = spec;
      node.setAttribute("aria-label", `${spec.label}; the arrow keys move it`);
      if (actions.moving(node)) return;
      const axes = axesOf(figure);
      const pixels = axes.map((axis, i) => axis.d2p([spec.x, spec.y][i]));
      node.hidden = !pixels.every((pixel, i) => pixel >= -1 && pixel <= axes[i]._length + 1);
      node.place(pixels);
    });
  });
}
