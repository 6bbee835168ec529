// Fetches the frames of one control, ahead of the hand that moves it, and keeps them.
// Frames are stored by value and picked by where the control is now, so a late answer cannot replace a newer one.

const BATCH = 16;
const TICK = 1000 / 60;
const CROWDED_GAP = 120; // milliseconds between requests
// Milliseconds for a request, for its way there and back, and for each frame in it.
const network = { delay: 20, line: 10, cost: 2, failedAt: -Infinity };

export function patched(old, change) {
  if (Array.isArray(change)) return change[0];
  const next = Array.isArray(old) ? [...old] : { ...old };
  for (const key in change) next[key] = patched(old[key], change[key]);
  return next;
}

export class Feed {
  // `source` says where frames come from and which scenario they start from.
  constructor(source, id, stops, arrived) {
    Object.assign(this, { source, id, stops, arrived });
    Object.assign(this, { frames: new Map(), asked: new Set(), requests: 0, speed: 0, movedAt: 0, order: 0 });
  }

  static get broken() {
    return performance.now() - network.failedAt < 2000;
  }

  get value() {
    return this.stops ? this.stops[this.index] : this.point;
  }

  get exact() {
    return this.frames.get(this.value);
  }

  // The frame for the present value or, until it comes, any that is nearer to it than the one on screen.
  best() {
    if (this.exact || !this.stops) return this.exact ?? this.newest;
    const way = Math.sign(this.index - this.shownAt);
    for (let gap = 1; gap < Math.abs(this.index - this.shownAt); gap++)
      for (const index of [this.index - gap * way, this.index + gap * way])
        if (this.frames.has(this.stops[index])) return ((this.shownAt = index), this.frames.get(this.stops[index]));
  }

  slideTo(index) {
    const now = performance.now();
    const elapsed = now - this.movedAt;
    if (this.exact || this.index === undefined) this.shownAt = this.index ?? index;
    const speed = (index - (this.index ?? index)) / Math.max(elapsed, TICK);
    this.speed = elapsed > 150 ? Math.sign(speed) / 150 : (this.speed + speed) / 2;
    Object.assign(this, { index, movedAt: now });
    this.pump();
    clearTimeout(this.rest);
    this.rest = setTimeout(() => ((this.speed = Math.sign(this.speed) / 150), this.pump()), 60);
  }

  pointTo(value) {
    this.point = value;
    this.pump();
  }

  // The stops that the thumb will be on at the coming display frames; a quick drag skips some.
  wanted() {
    const pace = Math.max(TICK, 2.5 * network.cost);
    const stride = Math.max(1, Math.round(Math.abs(this.speed) * pace));
    const count = Math.min(BATCH + 8, Math.ceil((network.delay + 150) / pace));
    const way = Math.sign(this.speed);
    const ahead = Array.from({ length: count }, (_, i) => i * stride * way);
    const offsets = way ? [...ahead, ...(stride > 1 ? [] : [-way])] : [0, 1, -1, 2, -2];
    const covered = (index) => {
      for (let gap = 0; gap < stride; gap++) if (this.asked.has(this.stops[index - gap * way])) return true;
    };
    const last = this.stops.length - 1;
    const indices = [...new Set(offsets.map((offset) => Math.max(0, Math.min(last, this.index + offset))))];
    const missing = indices.filter((index) => !covered(index));
    // Waiting until a few are missing makes fewer, fuller requests.
    const soon = indices.indexOf(missing[0]) <= network.delay / pace + 2;
    return soon || missing.length >= 5 ? missing.slice(0, BATCH).map((index) => this.stops[index]) : [];
  }

  pump() {
    // A point has one frame to a request, and more requests than fill the line would only queue at the server.
    const limit = Math.min(this.stops ? 3 : 6, Math.ceil(this.stops ? network.delay / 40 : network.line / (2 * TICK)) + 1);
    if (this.closed || this.requests >= (network.crowded ? 1 : limit) || Feed.broken) return;
    const wait = network.crowded ? network.askedAt + CROWDED_GAP - performance.now() : 0;
    clearTimeout(this.later);
    if (wait > 0) return void (this.later = setTimeout(() => this.pump(), wait));
    const values = this.stops ? this.wanted() : this.asked.has(this.point) ? [] : [this.point];
    if (values.length) this.fetch(values);
  }

  async fetch(values) {
    const { url, view, link, edits, held } = this.source;
    const pairs = [["view", view], ["link", link], ["control", this.id]];
    pairs.push(...edits.map((edit) => ["edit", edit.join("=")]), ...values.map((value) => ["value", value]));
    const [order, began] = [++this.order, performance.now()];
    network.askedAt = began;
    values.forEach((value) => this.asked.add(value));
    this.requests++;
    try {
      const options = { headers: held ? { "X-Held": held } : {}, signal: AbortSignal.timeout(5000) };
      const response = await fetch(`${url}?${new URLSearchParams(pairs)}`, options);
      const changes = await response.json();
      let frame;
      changes.forEach((change, i) => this.frames.set(values[i], (frame = patched(frame, change))));
      const [state, work] = response.headers.get("Server-Timing").split(";dur=");
      // A crowded server answers with one frame at a time, so asking more often would only lengthen its queue.
      network.crowded = state === "crowded" && network.crowdedBefore;
      network.crowdedBefore = state === "crowded";
      network.cost += (work / changes.length - network.cost) / 3;
      const delay = Math.min(500, performance.now() - began);
      network.delay += (delay - network.delay) / 3;
      network.line += (Math.max(1, delay - work) - network.line) / 3;
      if (order > (this.newestOrder ?? 0)) Object.assign(this, { newest: frame, newestOrder: order });
    } catch {
      network.failedAt = performance.now(); // the page still follows on release, through Streamlit
    }
    // The server may answer with fewer frames than were asked for.
    values.forEach((value) => this.frames.has(value) || this.asked.delete(value));
    this.requests--;
    if (!this.closed) (this.arrived(), this.pump());
  }

  close() {
    this.closed = true;
    clearTimeout(this.rest);
  }
}
