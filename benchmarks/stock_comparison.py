"""The first page beside a stock Streamlit app that does the same job, in one run: `make benchmark`."""

import random

import orjson

from bayes_ui.assets import VERSION
from benchmarks.measure import cpu_seconds, drag_rate, key_delay, stock_server, sweep
from tests.harness import Visitor, chromium, fetch, serve


def measure(browser, server, stock):
    visitor = Visitor(browser, server.url)
    page = visitor.page
    page.goto(server.url + ("" if stock else "/?n=100&k=7"))
    page.wait_for_selector(".scatterlayer path", state="attached")
    slider = page.get_by_role("slider", name="Successes k")
    if stock:
        page.get_by_role("slider", name="Trials n").press("End")
    page.wait_for_timeout(2000)
    before = cpu_seconds(server)
    delay = key_delay(page, slider)
    page.wait_for_timeout(1000)
    press_cost = (cpu_seconds(server) - before) / 15 * 1000
    thumb = slider.bounding_box()
    start = (thumb["x"] + thumb["width"] * (0.5 if stock else 0.22), thumb["y"] + thumb["height"] / 2)
    rate = drag_rate(
        page, sweep(start, (start[0] + (160 if stock else 0.7 * thumb["width"]), start[1]), legs=5)
    )
    visitor.context.close()
    return delay, rate, press_cost


def frame_cost(server):
    """Milliseconds of server CPU for one frame with its table, over scenarios that no cache has seen."""
    before, frames = cpu_seconds(server), 0
    for n in random.sample(range(20, 400), 100):
        values = "".join(f"&value={k}" for k in random.sample(range(n), 8))
        frames += len(
            orjson.loads(
                fetch(f"{server.url}/api/{VERSION}/frames?view=compare&link=n%3D{n}&control=k{values}").read()
            )
        )
    return (cpu_seconds(server) - before) / frames * 1000


def main():
    with chromium() as browser:
        with stock_server() as server:
            stock = measure(browser, server, stock=True)
        with serve() as server:
            ours = measure(browser, server, stock=False)
            cost = frame_cost(server)
    print("| | Stock | Priorlab | Ratio |\n|---|---|---|---|")
    print(f"| Key press to redraw | {stock[0]:.0f} ms | {ours[0]:.0f} ms | {stock[0] / ours[0]:.1f}× |")
    print(f"| Frames/s in a drag | {stock[1]:.0f} | {ours[1]:.0f} | |")
    print(
        f"| Server CPU for a frame with its table | {stock[2]:.0f} ms | {cost:.1f} ms | {stock[2] / cost:.0f}× |"
    )
    print(
        f"| Server CPU for a key press | {stock[2]:.0f} ms | {ours[2]:.0f} ms | {stock[2] / ours[2]:.1f}× |"
    )


if __name__ == "__main__":
    main()
