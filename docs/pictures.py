"""Makes the README's screenshot and recording: `python -m docs.pictures`."""

import io

from PIL import Image

from tests.harness import ROOT, Visitor, chromium, serve

with serve() as server, chromium() as browser:
    visitor = Visitor(browser, server.url).open()
    page = visitor.page
    page.screenshot(
        path=ROOT / "docs/images/compare.png", clip={"x": 0, "y": 0, "width": 1366, "height": 690}
    )
    visitor.type("Trials n", 20).type("Successes k", 14)
    visitor.drag("Successes k", 0.7, 0.7, release=False)
    stills = []
    for k in [*range(14, 2, -1), *range(2, 18), *range(18, 14, -1)]:
        page.mouse.move(*visitor.along("Successes k", k / 20))
        page.wait_for_selector(f'.stage[data-link*="k={k}&"]')
        shot = page.screenshot(clip={"x": 0, "y": 95, "width": 1366, "height": 595})
        stills.append(Image.open(io.BytesIO(shot)).resize((910, 396), Image.LANCZOS).quantize(96))
    stills[0].save(
        ROOT / "docs/images/drag.gif", save_all=True, append_images=stills[1:], duration=90, loop=0
    )
