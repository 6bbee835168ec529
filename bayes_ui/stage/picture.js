// The plots on screen as one image file, with their titles and the legend.
import { make } from "./dom.js";
import { legendOf, styled } from "./plots.js";

const THEME = { ink: "#222", font: "Arial, Helvetica, sans-serif", scale: 1 };
const WIDTH = 1000;
const escaped = (text) => new XMLSerializer().serializeToString(new Text(text));

async function panel(figure, width, height, x, y) {
  const { data, layout } = figure;
  const url = await Plotly.toImage({ data, layout }, { format: "svg", width, height });
  return `<g transform="translate(${x},${y})">${decodeURIComponent(url.slice(url.indexOf(",") + 1))}</g>`;
}

async function compose(figures, note) {
  const columns = figures.length > 1 ? 2 : 1;
  const [width, height] = [WIDTH / columns, figures.length > 2 ? 330 : 480];
  const parts = [];
  for (const [index, figure] of figures.entries()) {
    const drawn = styled(figure, THEME, width, height);
    drawn.layout.margin.t = 36;
    drawn.layout.title = { text: escaped(figure.title), font: { size: 14 } };
    parts.push(await panel(drawn, width, height, width * (index % columns), height * Math.floor(index / columns)));
  }
  // The legend is a figure of its own, whose marks each hold one point that is not drawn.
  const top = height * Math.ceil(figures.length / columns);
  const data = legendOf(figures).map(({ yaxis, ...trace }) => ({ ...structuredClone(trace), x: [null], y: [null] }));
  const longest = Math.max(0, ...data.map((trace) => trace.name.length));
  const legendHeight = 30 + 22 * Math.ceil(data.length / Math.max(1, Math.floor(WIDTH / (70 + 8 * longest))));
  const layout = {
    ...{ xaxis: { visible: false }, yaxis: { visible: false }, margin: { l: 20, r: 20, t: 0, b: 0 }, showlegend: true },
    ...{ font: { family: THEME.font, color: THEME.ink, size: 13 }, colorway: [THEME.ink] },
    legend: { orientation: "h", x: 0.5, xanchor: "center", y: 1, yanchor: "top", maxheight: 1, traceorder: "normal" },
  };
  parts.push(await panel({ data, layout }, WIDTH, legendHeight, 0, top));
  const size = `width="${WIDTH}" height="${top + legendHeight + 14}"`;
  const style = `font: 13px ${THEME.font}; fill: ${THEME.ink}`;
  parts.push(`<text x="12" y="${top + legendHeight + 4}" style="${style}">${escaped(note)}</text>`);
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size}><rect ${size} fill="#fff"/>${parts.join("")}</svg>`;
}

export async function savePicture(figures, note, name, kind) {
  let href = `data:image/svg+xml,${encodeURIComponent(await compose(figures, note))}`;
  if (kind === "png") {
    const image = make("img", { src: href });
    await image.decode();
    const canvas = make("canvas", { width: 2 * image.width, height: 2 * image.height });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    href = canvas.toDataURL();
  }
  make("a", { href, download: `${name}.${kind}` }).click();
}
