// Draws a frame's figures with plotly.js, and their legend.
import { byPosition, make, setText, sync } from "./dom.js";
import { nudge, skeletonOf, unescaped } from "./nudge.js";

const CONFIG = { displayModeBar: false, doubleClick: false, showTips: false };
const GRID = "rgba(128,128,128,0.16)";

export function themeOf(root, projector) {
  const style = getComputedStyle(root);
  return { ink: style.color, font: style.fontFamily, scale: projector && innerWidth > 760 ? 1.6 : 1 };
}

function styledLayout(axes, { ink, font, scale }, width, height) {
  const small = width < 420 || height < 240;
  const size = (small ? 11 : 13) * scale;
  const layout = structuredClone(axes);
  for (const name of ["xaxis", "yaxis", "yaxis2"].filter((name) => layout[name])) {
    const axis = { fixedrange: true, zeroline: false, exponentformat: "power", gridcolor: GRID };
    const line = { showline: name === "xaxis", linecolor: "rgba(128,128,128,0.6)", showgrid: name === "yaxis" };
    layout[name] = { ...axis, ...line, ...layout[name], tickangle: 0 };
    layout[name].title = { ...layout[name].title, standoff: 2, font: { size } };
  }
  // Fixed margins spare plotly a second pass; they are sized by the longest label that an axis names itself.
  const left = Math.max(4.4, 0.55 * Math.max(0, ...(layout.yaxis.ticktext ?? []).map((text) => text.length + 2)));
  const [low, high] = layout.xaxis.range;
  const digits = Math.log10(Math.max(Math.abs(low), Math.abs(high)) / Math.abs(high - low));
  layout.xaxis.nticks = digits > 2 ? Math.max(3, Math.floor(width / (size * (digits + 6) * 0.8))) : 0;
  layout.yaxis.ticklabeloverflow = "allow"; // they fit, and plotly need not measure them
  const margin = {
    l: size * (layout.yaxis.visible === false ? 1.2 : left),
    r: size * (layout.yaxis2?.visible ? 3.8 : 1.4),
    t: size * 0.7,
    b: size * (layout.xaxis.visible === false ? 0.7 : 3.2),
  };
  const clear = "rgba(0,0,0,0)";
  const look = { font: { family: font, color: ink, size }, colorway: [ink], paper_bgcolor: clear, plot_bgcolor: clear };
  const hoverlabel = { namelength: -1 };
  return { ...layout, ...look, margin, width, height, hoverlabel, showlegend: false, dragmode: false };
}

// The figure with the theme's colours and sizes. Plotly writes into what it is given, so this is also a copy.
export function styled(figure, theme, width, height) {
  const data = structuredClone(figure.data);
  for (const [index, trace] of data.entries()) {
    // Plotly reuses the nodes of a trace with the same uid, and would leave the line of one that has become an area.
    trace.uid = [index, trace.mode, trace.fill, Boolean(trace.fillpattern)].join("-");
    if (trace.line) trace.line.width *= theme.scale;
    if (trace.marker) trace.marker.size *= theme.scale;
    trace.hoverinfo ??= "x+y+name";
  }
  return { data, layout: styledLayout(figure.layout, theme, width, height) };
}

// In a drag a y axis only grows, unless the picture would shrink to a sliver.
function steadied(layout, before) {
  const [low, high] = layout.yaxis.range;
  const [oldLow, oldHigh] = before.yaxis.range;
  const same = JSON.stringify({ ...layout.yaxis, range: 0 }) === JSON.stringify({ ...before.yaxis, range: 0 });
  const fits = oldLow <= low && high <= oldHigh && high - low > (oldHigh - oldLow) / 4;
  return same && fits && !layout.yaxis.scaleanchor ? { ...layout, yaxis: before.yaxis } : layout;
}

// Plotly hides a trace that has no points, and only a full redraw shows it again. One with a gap stays.
const GAP = { dtype: "f4", bdata: "AADAfw==" };
const drawn = (trace) => (trace.x.bdata ? [trace] : trace.showlegend ? [] : [{ ...trace, x: GAP, y: GAP }]);

function drawOne(node, figure, theme, hold) {
  const { canvas, size, shown } = node;
  const held = shown && hold && (hold === "all" ? node.axes : steadied(figure.layout, node.axes));
  const axes = held || figure.layout;
  const now = { layout: styledLayout(axes, theme, ...size), data: figure.data.flatMap(drawn) };
  const skeleton = skeletonOf(now);
  // A nudge leaves an axis title where it was, so axes that have changed are drawn afresh on release.
  const quick = skeleton === node.skeleton && (hold || JSON.stringify(now.layout) === node.laidOut);
  Object.assign(node, { shown: now, axes, skeleton });
  if (quick) return nudge(canvas, shown, now);
  node.laidOut = JSON.stringify(now.layout);
  return Plotly.react(canvas, { ...styled({ layout: axes, data: now.data }, theme, ...size), config: CONFIG });
}

export class Plots {
  constructor(main, below, redraw) {
    Object.assign(this, { main, below, nodes: [] });
    this.sightings = new IntersectionObserver((entries) => {
      for (const { target, intersectionRatio } of entries)
        target.offScreen = intersectionRatio <= (below.contains(target) ? 0.4 : 0);
    }, { threshold: [0, 0.01, 0.4] });
    this.sizes = new ResizeObserver((entries) => {
      for (const { target, contentRect } of entries) target.parentNode && (target.parentNode.size = sizeOf(contentRect));
      redraw();
    });
  }

  create() {
    const canvas = make("div", { "aria-hidden": "true" });
    const area = make("div", { className: "area", role: "img" }, canvas);
    const handles = make("div", { className: "handles" });
    const node = make("figure", {}, make("figcaption"), area, handles);
    this.sizes.observe(area);
    this.sightings.observe(area);
    const dispose = () => (this.sizes.unobserve(area), this.sightings.unobserve(area), Plotly.purge(canvas));
    return Object.assign(node, { canvas, area, handles, dispose });
  }

  async draw(figures, theme, hold) {
    const nodes = [];
    for (const parent of [this.main, this.below]) {
      const own = figures.filter((figure) => figure.below === (parent === this.below));
      if (parent.dataset.count !== `${own.length}`) parent.dataset.count = own.length;
      sync(parent, own, byPosition, () => this.create(), (node, figure) => {
        setText(node.firstChild, figure.title);
        node.area.setAttribute("aria-label", figure.alt);
        nodes[figures.indexOf(figure)] = node;
      });
    }
    this.nodes = nodes;
    for (const node of nodes) node.size ??= sizeOf(node.area.getBoundingClientRect());
    // A plot that is out of sight, or only peeps in below the tables, catches up on release.
    const wanted = (node) => node.size[0] > 40 && !(hold && node.area.offScreen);
    await Promise.all(nodes.map((node, index) => wanted(node) && drawOne(node, figures[index], theme, hold)));
  }
}

const sizeOf = ({ width, height }) => [Math.floor(width), Math.floor(height)];

export function legendOf(figures) {
  const named = figures.flatMap((figure) => figure.data.filter((trace) => trace.showlegend));
  const distinct = [...new Map(named.map((trace) => [trace.name, trace])).values()];
  return distinct.sort((a, b) => Boolean(a.fill) - Boolean(b.fill)); // areas are drawn first, but listed last
}

export function drawLegend(parent, figures) {
  sync(parent, legendOf(figures), byPosition, () => make("li", {}, make("i"), make("span")), (node, trace) => {
    const dash = { solid: "solid", dot: "dotted" }[trace.line?.dash] ?? "dashed";
    const kind = trace.fillpattern ? "hatched" : trace.fill ? "fill" : trace.marker ? `marker ${trace.marker.symbol}` : dash;
    const colour = trace.fillpattern?.fgcolor ?? (trace.line ?? trace.marker)?.color ?? trace.fillcolor ?? "currentColor";
    if (node.look !== kind + colour) Object.assign(node.firstChild, { className: kind, style: `--colour:${colour}` });
    node.look = kind + colour;
    setText(node.lastChild, unescaped(trace.name));
  });
}
