"""Records what Chromium asks of a server in a first visit and in one drag of k."""

import statistics
from dataclasses import dataclass

from streamlit.proto.BackMsg_pb2 import BackMsg

from benchmarks.measure import drag_rate, sweep
from tests.harness import Visitor


@dataclass
class Visit:
    url: str
    files: list
    size: int  # bytes on the wire
    first_plot: float  # seconds
    opening: bytes  # Streamlit's messages
    release: bytes
    drag: list  # (seconds after the first, address)


def first_plot(browser, url):
    visitor = Visitor(browser, url)
    visitor.page.goto(url, wait_until="commit")
    drawn = "document.querySelector('.scatterlayer path') && performance.now() / 1000"
    seconds = visitor.page.wait_for_function(drawn).json_value()
    visitor.context.close()
    return seconds


def record(browser, url):
    seconds = statistics.median(first_plot(browser, url) for _ in range(5))
    visitor = Visitor(browser, url)
    page, requests, sent, received = visitor.page, [], [], []
    page.on("requestfinished", lambda request: requests.append(request))
    page.on(
        "websocket",
        lambda ws: (
            ws.on("framesent", lambda m: sent.append(m)),
            ws.on("framereceived", lambda m: received.append(m)),
        ),
    )
    page.goto(url)
    page.wait_for_selector(".scatterlayer path", state="attached")
    page.wait_for_timeout(2000)
    files = [each for each in requests if each.url.startswith("http")]
    size = sum(each.sizes()["responseBodySize"] + each.sizes()["responseHeadersSize"] for each in files)
    size += sum(map(len, received))
    page.get_by_role("slider", name="Trials n").press("End")
    page.wait_for_timeout(1500)
    requests.clear()
    box = page.get_by_role("slider", name="Successes k").bounding_box()
    stock = box["width"] < 50  # Streamlit's slider is only its thumb
    x, y = box["x"] + box["width"] * (0.5 if stock else 0.13), box["y"] + box["height"] / 2
    drag_rate(page, sweep((x, y), (x + (80 if stock else 0.3 * box["width"]), y), legs=1), seconds=1)
    page.wait_for_timeout(1500)
    drag = sorted((each.timing["startTime"] / 1000, each.url) for each in requests if "/frames?" in each.url)
    reruns = [message for message in sent if BackMsg.FromString(message).HasField("rerun_script")]
    addresses = [each.url for each in files if each.response().ok]
    visitor.context.close()
    return Visit(
        url, addresses, size, seconds, reruns[0], reruns[-1], [(at - drag[0][0], url) for at, url in drag]
    )
