"""How many students one process carries, beside the stock app: `python -m benchmarks.load [capacity|heavy|memory]`.

A real visit with a real drag is recorded in Chromium. Each simulated student then fetches the same files, holds a
Streamlit connection, and every 15 s repeats the drag's requests and the release, on a scenario drawn afresh.
Everything runs on loopback, for a bounded time.
"""

import asyncio
import json
import random
import sys
import time
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlencode

import aiohttp
import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks.measure import cpu_seconds, stock_server
from benchmarks.recording import record
from tests.harness import chromium, serve

EVERY, LIMIT = 15, 0.2  # seconds between drags; the 95th-percentile response that counts as carried
HEAVIEST = "n=1e12&k=7e11&interval=hdi" + "".join(
    f"&prior=mixture([{','.join(f'truncated(beta({i + 1},{j + 2}),{j / 25},0.99)' for j in range(20))}],[{'1,' * 19}1])"
    for i in range(8)
)


@dataclass
class Tally:
    frames: list = field(default_factory=list)  # response times, in seconds
    releases: list = field(default_factory=list)
    delivered: int = 0
    errors: int = 0

    def worst(self):
        """The slower of the two kinds of response, so that many quick frames cannot hide slow releases."""
        return max(np.percentile(times, 95) for times in (self.frames, self.releases) if times)


def fresh_link():
    shapes = [f"beta({random.randint(1, 200) / 10},{random.randint(1, 200) / 10})" for _ in range(4)]
    return f"n={random.randint(100, 200)}&k=30&prior=" + "&prior=".join(shapes)


def release_message(visit, link):
    """The recorded release, with another scenario in it."""
    message = BackMsg.FromString(visit.release)
    for widget in message.rerun_script.widget_states.widgets:
        if widget.HasField("json_trigger_value"):
            events = json.loads(widget.json_trigger_value)
            events[0]["value"] |= {"link": link, "edits": [], "stamp": str(random.random())}
            widget.json_trigger_value = json.dumps(events)
        elif widget.HasField("double_array_value"):
            widget.double_array_value.data[0] = random.randint(1, 20)
    return message.SerializeToString()


async def rerun(socket, message):
    await socket.send_bytes(message)
    while not (answer := ForwardMsg.FromString(await socket.receive_bytes(timeout=30))).HasField(
        "script_finished"
    ):
        if answer.delta.new_element.HasField("exception"):
            raise ValueError(answer.delta.new_element.exception.message)


@dataclass
class Drag:
    link: str
    waiting: int = 0  # requests
    crowded: bool = False


async def frame(http, url, after, drag, tally):
    await asyncio.sleep(after)
    if drag.waiting >= (1 if drag.crowded else 3):  # the stage holds back likewise
        return
    path, _, query = url.partition("?")
    pairs = [(key, drag.link if key == "link" else value) for key, value in parse_qsl(query)]
    began = time.perf_counter()
    drag.waiting += 1
    async with http.get(f"{path}?{urlencode(pairs)}") as response:
        body = await response.read()
    drag.waiting -= 1
    drag.crowded = response.headers["Server-Timing"].startswith("crowded")
    tally.frames.append(time.perf_counter() - began)
    tally.delivered += max(1, body.count(b'"link":'))


async def student(visit, arrival, start, end, tally):
    """Arrives, waits for `start`, then drags every 15 s until `end`."""
    await asyncio.sleep(arrival - time.perf_counter())
    try:
        async with aiohttp.ClientSession(auto_decompress=False, raise_for_status=True) as http:
            for url in visit.files:
                async with http.get(url) as response:
                    await response.read()
            async with http.ws_connect(f"{visit.url}/_stcore/stream", protocols=["streamlit"]) as socket:
                await rerun(socket, visit.opening)
                moment = max(start, time.perf_counter()) + random.uniform(0, EVERY)
                while True:
                    await idle(socket, min(moment, end))
                    if moment >= end:
                        return
                    drag = Drag(fresh_link())
                    await asyncio.gather(*(frame(http, url, after, drag, tally) for after, url in visit.drag))
                    began = time.perf_counter()
                    await rerun(socket, release_message(visit, drag.link.replace("k=30", "k=60")))
                    tally.releases.append(time.perf_counter() - began)
                    moment += EVERY
    except (aiohttp.ClientError, TimeoutError, TypeError, ValueError) as error:
        tally.errors += 1
        print(f"error: {type(error).__name__} {error}"[:100], file=sys.stderr)


async def idle(socket, until):
    """Waits while reading, which answers the server's pings."""
    while (left := until - time.perf_counter()) > 0:
        try:
            await asyncio.wait_for(socket.receive_bytes(), left)
        except TimeoutError:
            return


async def hall(visit, students, arriving=30, seconds=45, intruder=None):
    tally, now = Tally(), time.perf_counter()
    start, end = now + arriving, now + arriving + seconds
    crowd = [student(visit, now + random.uniform(0, arriving), start, end, tally) for _ in range(students)]
    await asyncio.gather(*crowd, *([intruder(visit, start, end)] if intruder else []))
    return tally


async def heavy_visitor(visit, start, end):
    """Asks for the heaviest scenario without a pause, three requests at a time, as a drag does."""

    async def ask(http):
        while time.perf_counter() < end:
            pairs = [
                ("view", "compare"),
                ("link", HEAVIEST),
                ("control", "k"),
                ("value", random.randrange(10**12)),
            ]
            async with http.get(f"{visit.drag[0][1].partition('?')[0]}?{urlencode(pairs)}") as response:
                await response.read()

    await asyncio.sleep(start - time.perf_counter())
    async with aiohttp.ClientSession(raise_for_status=True) as http:
        await asyncio.gather(*(ask(http) for _ in range(3)))


def megabytes(server):
    return psutil.Process(server.pid).memory_info().rss / 1e6


def trial(name, server, visit, students, **more):
    before = cpu_seconds(server)
    tally = asyncio.run(hall(visit, students, **more))
    drags = max(1, len(tally.releases))
    cells = [name, students, f"{1000 * tally.worst():.0f} ms", tally.errors, f"{tally.delivered / drags:.0f}"]
    cells += [f"{1000 * (cpu_seconds(server) - before) / drags:.0f} ms", f"{megabytes(server):.0f} MB"]
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
    return tally.worst() < LIMIT and not tally.errors


async def turnover(visit, server, minutes=10, students=300, stay=60):
    """Students keep arriving and leaving, so that about `students` are present at any time."""
    tally, now = Tally(), time.perf_counter()
    arrivals = now + np.arange(0, 60 * minutes, stay / students)
    crowd = asyncio.gather(
        *(student(visit, at, at, min(at + stay, now + 60 * minutes), tally) for at in arrivals)
    )
    for minute in range(1, minutes + 1):
        await asyncio.sleep(now + 60 * minute - 1 - time.perf_counter())
        print(f"| {minute} | {megabytes(server):.0f} MB | {tally.errors} |", flush=True)
    await crowd


def main(task="capacity", *sizes):
    apps = {
        "Stock": (stock_server, (10, 20, 40, 60)),
        "Priorlab": (serve, (300, 400, 500, 600)),
    }
    for name, (start, ladder) in apps.items():
        if name == "Stock" and task != "capacity":
            continue
        with start() as server:
            with chromium() as browser:
                visit = record(browser, server.url)
            print(
                f"\n{name}: a first visit takes {visit.size / 1e6:.2f} MB, and draws after {visit.first_plot:.2f} s."
            )
            print(f"A drag makes {len(visit.drag)} requests.\n")
            if task == "memory":
                print("| Minute | Memory | Errors so far |\n|---|---|---|")
                return asyncio.run(turnover(visit, server))
            print(
                "| App | Students | 95th percentile | Errors | Frames a drag | CPU a drag | Memory |\n"
                + "|---" * 7
                + "|"
            )
            for students in map(int, sizes or (ladder if task == "capacity" else [100])):
                if not trial(
                    name, server, visit, students, intruder=heavy_visitor if task == "heavy" else None
                ):
                    break
    return None


if __name__ == "__main__":
    main(*sys.argv[1:])
