// The exported page: one slider over frames that were computed beforehand.
import { patched } from "./feed.js";
import { Screen } from "./screen.js";

export function start({ slider, changes }) {
  let frame, index = slider.track.stops.indexOf(Number(slider.value)), moving = false;
  const frames = changes.map((change) => (frame = patched(frame, change)));
  const show = () => {
    const controls = [{ ...slider, value: String(slider.track.stops[index]) }];
    screen.show({ ...frames[index], controls }, moving && "y");
  };
  const screen = new Screen(document.querySelector("main"), {
    move: (_, to) => ((index = to), (moving = true), show()),
    release: () => ((moving = false), show()),
    moving: () => moving,
    prepare() {},
    keeps() {},
  });
  screen.root.querySelector(".help").hidden = true;
  show();
  screen.root.querySelector(".exact").readOnly = true;
}
