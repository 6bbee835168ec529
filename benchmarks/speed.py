"""Times every page × model × kind of prior through Python, the frame route and the browser.

    python -m benchmarks.speed [--no-browser] [--seed N] [PAGE ...]

Each combination gets a small scenario (n near 10, 1 to 3 priors) and a large one (n up to 10¹², 4 to 8 priors), drawn
afresh, with one of the page's tabs and one of its sliders picked at random. Every row is printed, then a summary.
"""

import argparse
import random
import statistics
import time
from collections import defaultdict
from urllib.parse import urlencode

import orjson

import bayes_core as bc
from bayes_ui import link, render
from bayes_ui.assets import VERSION
from bayes_ui.controls import walk
from bayes_ui.export import stops_of
from bayes_ui.grammar import write_belief
from bayes_ui.numerals import exact
from bayes_ui.statements import rounded
from bayes_ui.views import VIEWS
from benchmarks.measure import LINKS, drag_rate, sweep
from tests.harness import Visitor, chromium, fetch, serve

SCALAR = ("conjugate", "point", "truncated", "mixture")


def kinds(model):
    return (*SCALAR, *["logit"] * (model is bc.Binomial)) if model.shape == "scalar" else SCALAR[:1]


def totals(key, n):
    share = random.uniform(0.2, 0.8)
    return {
        "binomial": f"n={n}&k={int(share * n)}",
        "poisson": f"total={int(share * n)}&exposure={n / 5}",
        "exponential": f"events={n // 4}&time={share * n:.1f}",
        "normalmean": f"n={n}&mean={4 * share:.3f}&sigma=2",
        "normalsample": f"n={n}&mean={4 * share:.3f}&sd=2",
        "multinomial": f"counts={int(share * n / 2)},{n // 4},{n // 5}",
    }[key]


def prior(example, kind):
    def conjugate():
        base = random.choice(example.priors)
        return rounded(
            example.data.with_strength(base, example.data.strength(base) * random.randint(5, 30) / 10)
        )

    def value():
        return float(f"{conjugate().ppf(random.uniform(0.2, 0.8)):.3g}")

    makers = {
        "conjugate": conjugate,
        "point": lambda: bc.PointMass(value()),
        "truncated": lambda: bc.Truncated(conjugate(), value(), max(example.data.theta[0].usual)),
        "mixture": lambda: bc.Mixture([conjugate(), conjugate(), bc.PointMass(value())], [2, 2, 1]),
        "logit": lambda: bc.LogitNormal(random.randint(-20, 20) / 10, random.randint(3, 30) / 10),
    }
    return write_belief(makers[kind]())


def draw_case(view, key, kind, large):
    """A scenario, and one of the first four sliders that have many stops."""
    n, count = (
        (int(10 ** random.uniform(4, 12)), random.randint(4, 8))
        if large
        else (random.randint(8, 20), random.randint(1, 3))
    )
    priors = "".join(f"&prior={prior(bc.MODELS[key].example(), kind)}" for _ in range(count))
    scenario, messages = link.read(f"model={key}&{totals(key, n)}{priors}")
    assert not messages, messages
    for tabs in [
        c for c in walk(view.controls(scenario)) if c.spec["id"] == view.key and "choices" in c.spec
    ]:
        scenario = tabs.change(random.choice(tabs.spec["choices"])[0])
    sliders = [c.spec for c in walk(view.controls(scenario)) if c.spec["kind"] == "slider"]
    fine = [
        spec for spec in sliders if len(stops_of(spec)) > 50 and not spec["name"].endswith(("From", "To"))
    ]
    return scenario, random.choice((fine or sliders)[:4])


def through_python(view, scenario, slider):
    controls, began = view.controls(scenario), time.process_time()
    for value in random.choices(stops_of(slider), k=6):
        render.payload(view, *render.change(scenario, controls, slider["id"], exact(value)))
    return (time.process_time() - began) / 6 * 1000


def through_route(url, view, scenario, slider):
    asked = [("view", view.key), ("link", link.write(scenario)), ("control", slider["id"])]
    frames, began = 0, time.perf_counter()
    for _ in range(3):
        values = [("value", exact(value)) for value in random.choices(stops_of(slider), k=4)]
        frames += len(orjson.loads(fetch(f"{url}/api/{VERSION}/frames?{urlencode(asked + values)}").read()))
    return (time.perf_counter() - began) / frames * 1000


def through_browser(visitor, scenario, slider):
    load = """link => {
      const { stage } = document.querySelector(".stage");
      stage.drop(), (stage.state = { link, edits: [] }), stage.send();
    }"""
    visitor.page.evaluate(load, link.write(scenario))
    visitor.settle().page.evaluate(
        "document.querySelectorAll('.panel details').forEach((fold) => (fold.open = true))"
    )
    rate = drag_rate(
        visitor.page,
        sweep(visitor.along(slider["name"], 0.2), visitor.along(slider["name"], 0.9), 2),
        1.2,
        LINKS,
    )
    visitor.settle()
    return rate


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", default=list(VIEWS))
    parser.add_argument("--no-browser", action="store_true")
    parser.add_argument("--seed", type=int)
    asked = parser.parse_args()
    random.seed(asked.seed)
    results = defaultdict(list)
    with serve() as server, chromium() as browser:
        visitor = Visitor(browser, server.url)
        for view in (VIEWS[page] for page in asked.pages):
            visitor.open("/" + view.key.replace("compare", ""))
            for key, kind, size in [
                (k, kind, s) for k, m in bc.MODELS.items() for kind in kinds(m) for s in ("small", "large")
            ]:
                scenario, slider = draw_case(view, key, kind, size == "large")
                row = [
                    through_python(view, scenario, slider),
                    through_route(server.url, view, scenario, slider),
                ]
                row.append(0 if asked.no_browser else through_browser(visitor, scenario, slider))
                results[view.key, size].append(row)
                tab = scenario.options.get(view.key, "")
                case = f"{view.key} {tab} {key} {len(scenario.priors)}×{kind} n={scenario.data.amount:.2g}"
                case += f" [{slider['name']}]"
                print(f"{row[0]:7.1f} ms {row[1]:7.1f} ms {row[2]:4.0f}/s  {case}", flush=True)
    print(
        "\n| Page | Input | Python, ms | Route, ms | Frames/s | Rows at 30/s or more |\n" + "|---" * 6 + "|"
    )
    for (page, size), rows in results.items():
        python, route, rates = zip(*rows, strict=True)
        cells = [f"{statistics.median(times):.1f} ({max(times):.0f})" for times in (python, route)]
        cells += [
            f"{statistics.median(rates):.0f} ({min(rates):.0f})",
            f"{sum(r >= 30 for r in rates)} of {len(rates)}",
        ]
        print(f"| {page} | {size} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
