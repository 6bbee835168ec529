"""Frames a second in the moves that are not a slider on a quick line: `python -m benchmarks.gestures`."""

from benchmarks.measure import LINKS, WATCH, drag_rate, sweep
from tests.harness import Visitor, chromium, serve


def slider(visitor, name):
    return drag_rate(visitor.page, sweep(visitor.along(name, 0.2), visitor.along(name, 0.9)), marks=LINKS)


def delayed_slider(visitor, name):
    network = visitor.context.new_cdp_session(visitor.page)
    network.send("Network.enable")
    conditions = {"offline": False, "latency": 100, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", conditions)
    return slider(visitor, name)


def corner(visitor, name):
    box = visitor.page.get_by_role("button", name=name).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def spiral(share):  # never the same point twice, so that no frame is reused
        return x + 70 * share + sweep((0,), (30,), 7)(share)[0], y - sweep((0,), (60,), 4)(share)[0]

    return drag_rate(visitor.page, spiral, marks=LINKS)


def playback(visitor, name, seconds=3):
    visitor.page.get_by_role("button", name=name, exact=True).click()
    visitor.page.evaluate(WATCH, LINKS)
    visitor.page.wait_for_timeout(1000 * seconds)
    return visitor.page.evaluate("redraws.length") / seconds


MOVES = {
    "Successes k": (slider, "/?n=200&k=40", "Successes k"),
    "The same, with 100 ms added to each round trip": (delayed_slider, "/?n=200&k=40", "Successes k"),
    "Playback of 1,000 observations": (playback, "/sequence?true=0.7&size=1000&at=0", "Play"),
    "A corner of a set of priors": (corner, "/imprecise?set=corners", "Corner 2"),
    "A corner of a logit-normal set": (corner, "/imprecise?set=logit", "Corner 3"),
}


def main():
    print("| Move | Frames/s |\n|---|---|")
    with serve() as server, chromium() as browser:
        for title, (move, path, name) in MOVES.items():
            visitor = Visitor(browser, server.url).open(path)
            print(f"| {title} | {move(visitor, name):.0f} |", flush=True)
            visitor.context.close()


if __name__ == "__main__":
    main()
