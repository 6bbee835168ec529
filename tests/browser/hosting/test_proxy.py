"""deploy/Caddyfile in a real Caddy, before two replicas. `make test-proxy` runs these; they need `caddy` on PATH."""

import io
import json
import os
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.harness import ROOT, fetch, free_port, serve, wait_until_open

SECRET = "only-for-these-tests"
COURSE = "https://course.test"
START = "/?n=100&k=50&prior=beta(1,1)"
FILE = {"name": "data.csv", "mimeType": "text/csv", "buffer": b"x\n1\n0\n1\n1\n"}


@contextmanager
def caddy(folder, scheme, replicas):
    """The Caddyfile as it is, but on loopback, and with a certificate made here in place of automatic HTTPS."""
    port, key, certificate = free_port(), folder / "key.pem", folder / "certificate.pem"
    env = os.environ | {
        "PRIORLAB_DOMAIN": f"{scheme}://localhost:{port}",
        "PRIORLAB_FIND": "listed",
        "PRIORLAB_HOSTS": " ".join(urlsplit(each.url).netloc for each in replicas),
        "PRIORLAB_SECRET": SECRET,
        "PRIORLAB_EMBEDDERS": f"https://another.test {COURSE}",
        "XDG_DATA_HOME": str(folder),
        "XDG_CONFIG_HOME": str(folder),
    }
    config = json.loads(
        subprocess.check_output(["caddy", "adapt", "--config", ROOT / "deploy/Caddyfile"], env=env)
    )
    assert config["admin"]["disabled"]
    (server,) = config["apps"]["http"]["servers"].values()
    server.update(listen=[f"127.0.0.1:{port}"], automatic_https={"disable": True})
    if scheme == "https":
        request = (
            "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=DNS:localhost"
        )
        subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True)
        server["tls_connection_policies"] = [{}]
        files = [{"certificate": str(certificate), "key": str(key)}]
        config["apps"]["tls"] = {"certificates": {"load_files": files}}
    (folder / "caddy.json").write_text(json.dumps(config))
    with subprocess.Popen(["caddy", "run", "--config", folder / "caddy.json"], env=env) as process:
        try:
            wait_until_open(lambda: socket.create_connection(("127.0.0.1", port)), process)
            yield env["PRIORLAB_DOMAIN"]
        finally:
            process.kill()


@pytest.fixture(scope="module", params=[("http", ""), ("https", "stats/priorlab")], ids=["root", "sub-path"])
def site(request, tmp_path_factory):
    scheme, base = request.param
    with ExitStack() as stack:
        env = {"STREAMLIT_SERVER_COOKIE_SECRET": SECRET}
        replicas = [stack.enter_context(serve(base=base, env=env)) for _ in range(2)]
        origin = stack.enter_context(caddy(tmp_path_factory.mktemp("caddy"), scheme, replicas))
        yield SimpleNamespace(origin=origin, url=f"{origin}/{base}".rstrip("/"), replicas=replicas)


@pytest.fixture
def url(site):
    return site.url


@pytest.fixture
def student(visitor):
    student, refusals = visitor(ignore_https_errors=True), []
    student.context.expose_function("refused", lambda what: refusals.append(what))
    student.context.add_init_script(
        "addEventListener('securitypolicyviolation', e => refused(`${e.violatedDirective} ${e.blockedURI}`))"
    )
    yield student
    assert refusals == []


@pytest.mark.parametrize("path", ["", "/", "/evidence"])
def test_a_deep_link_drags_and_shares_its_own_address(student, path):
    student.open(f"{path}?n=100&k=50&prior=beta(1,1)").drag("Successes k", 0.5, 0, release=False)
    student.page.locator(".stage[data-link*='k=0&']").wait_for()
    student.release().page.get_by_role("button", name="Share").click()
    shared = f"{student.url}{path or '/'}?n=100&k=0&prior=beta(1,1)"
    expect(student.page.locator("code").first).to_have_text(shared)
    code = student.page.get_by_alt_text("QR code").screenshot(animations="disabled")
    assert zxingcpp.read_barcode(Image.open(io.BytesIO(code))).text == shared


def test_pages_and_the_working_load(student):
    student.open("/evidence?n=100&k=50&prior=beta(1,1)")
    student.page.get_by_test_id("stTopNavSection").first.click()
    student.page.get_by_role("menuitem", name="Compare priors").click()
    student.page.get_by_role("heading", name="How much does the prior matter?").wait_for()
    student.settle()
    student.page.get_by_text("Show the working").click()
    expect(student.page.locator(".katex").first).to_be_visible()
    assert student.drag("Successes k", 0.5, 0).rows()[0][1] == "Beta(1, 101)"
    student.page.reload()
    assert student.settle().rows()[0][1] == "Beta(1, 101)"


def test_uploads_and_downloads_reach_the_visitors_own_replica(student):
    student.open("/?source=file&prior=beta(1,1)")
    for heads in range(1, 5):  # without affinity, each would have an even chance of failing
        content = b"x\n0\n" + b"1\n" * heads
        student.page.locator("input[type=file]").set_input_files(FILE | {"buffer": content})
        student.page.wait_for_url(f"**data=0{'1' * heads}&**")
    student.settle().page.get_by_role("button", name="Share").click()
    student.page.get_by_role("tab", name="Download").click()
    for label, part in {"Table as CSV": b"Beta(5, 2)", "as PNG": b"PNG", "as SVG": b"MLE 0.8"}.items():
        with student.page.expect_download() as download:
            student.page.get_by_role("button", name=label).click()
        assert part in download.value.path().read_bytes()


def test_visitors_are_spread_and_the_metrics_are_private(student, site):
    get, cookies = student.context.request.get, set()
    for _ in range(30):
        student.context.clear_cookies()
        headers = get(f"{site.url}/").headers
        cookies |= {each["value"] for each in student.context.cookies() if each["name"] == "priorlab_replica"}
    assert len(cookies) == 2
    assert headers["content-encoding"] == "gzip" and headers["x-content-type-options"] == "nosniff"
    assert "server" not in headers
    assert ("strict-transport-security" in headers) == site.url.startswith("https")
    assert get(f"{site.replicas[0].url}/_stcore/metrics").ok
    for path in "metrics", "metrics/", "%6Detrics", "metrics?families=active_sessions":
        assert get(f"{site.url}/_stcore/{path}").status == 404
    # A plain request, which Streamlit would answer with the page.
    assert get(f"{site.url}/_stcore/stream", headers={"Origin": COURSE}).status == 403


def embed(student, host, source):
    student.context.grant_permissions(["local-network-access"])
    page = f'<iframe src="{source}&embed=true" width="100%" height="740"></iframe>'
    student.page.route(f"{host}/", lambda route: route.fulfill(body=page, content_type="text/html"))
    student.page.goto(f"{host}/")
    return student.page.frame_locator("iframe")


def test_a_chosen_site_embeds_the_app_and_over_https_takes_uploads(student, site):
    frame = embed(student, COURSE, f"{site.url}/?n=2&k=1&prior=beta(1,1)")
    frame.get_by_role("slider", name="Successes k").press("ArrowRight")
    expect(frame.locator(".stage tbody tr")).to_contain_text("Beta(3, 1)")
    if site.url.startswith("https"):
        frame.get_by_role("combobox", name="Source").select_option(label="File")
        frame.locator("input[type=file]").set_input_files(FILE)
        frame.locator(".stage tbody tr", has_text="Beta(4, 2)").wait_for()
        assert {each.get("partitionKey") for each in student.context.cookies()} == {COURSE}


def test_another_site_cannot_embed_it(student, site):
    with student.page.expect_event("requestfailed") as failed:
        embed(student, "https://stranger.test", site.url + START)
    assert failed.value.failure == "net::ERR_BLOCKED_BY_RESPONSE"


def test_a_replica_dies_in_mid_drag(student, site):
    """Last, since it leaves one replica."""
    student.open(START).type("Prior A Shape α", 3)
    before = student.drag("Successes k", 0.5, 0.4, release=False).session
    (serving,) = [each for each in site.replicas if holds_a_visitor(each)]
    serving.kill()
    student.page.mouse.move(*student.along("Successes k", 0), steps=5)
    student.page.mouse.up()
    assert student.rejoin(before).query == "n=100&k=0&prior=beta(3,1)"
    student.drag("Successes k", 0, 1, release=False)
    expect(student.page.locator(".stage tbody tr")).to_contain_text("Beta(103, 1)")


def holds_a_visitor(replica):
    return b"\nactive_sessions 1" in fetch(f"{replica.url}/_stcore/metrics?families=active_sessions").read()
