"""Projector mode, sharing and downloads."""

import html
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.harness import ROOT

LINK = "/?n=20&k=5&prior=%3C%2Fscript%3E%3Cb%3E:beta(2,2)&prior=%3D1%2B1:jeffreys"


def share(student, tab):
    student.page.get_by_role("button", name="Share").click()
    student.page.get_by_role("tab", name=tab).click()
    return student.settle()


def download(student, label, folder):
    with student.page.expect_download() as event:
        student.page.get_by_role("button", name=label).click()
    event.value.save_as(path := Path(folder, event.value.suggested_filename))
    return path


def test_the_qr_code_reads_as_the_address(visitor, tmp_path):
    student = share(visitor().open(LINK).type("Successes k", 9), "Link")
    student.page.get_by_alt_text("QR code").screenshot(path=tmp_path / "qr.png", animations="disabled")
    assert zxingcpp.read_barcode(Image.open(tmp_path / "qr.png")).text == student.page.url
    assert "k=9" in student.page.url
    expect(student.page.locator("code").first).to_have_text(student.page.url)


def test_the_snippet_works_inside_a_real_iframe(visitor, tmp_path):
    snippet = share(visitor().open(LINK), "Embed").page.locator("code", has_text="iframe").text_content()
    address = html.unescape(re.search(r'src="(.*?)"', snippet)[1])
    course = visitor()
    course.context.grant_permissions(["local-network-access"])
    course.page.route(
        "http://localhost/course", lambda route: route.fulfill(body=snippet, content_type="text/html")
    )
    course.page.goto("http://localhost/course")
    frame = course.page.frame_locator("iframe")
    frame.get_by_role("slider", name="Successes k").press("ArrowRight")
    expect(frame.locator(".stage tbody tr").first).to_contain_text("Beta(8, 16)")
    expect(frame.locator(".stage")).to_have_attribute("data-settled", "true")
    assert course.page.frames[1].evaluate("location.href") == address.replace("k=5", "k=6")


def test_downloads_hold_what_is_on_screen(visitor, tmp_path):
    student = share(visitor().open(LINK).type("Successes k", 6), "Download")
    assert '\'=1+1,"Beta(6.5, 14.5)",0.3095' in download(student, "Table as CSV", tmp_path).read_text("utf-8")
    assert r"\mathrm{Var}[K] = 4.2" in download(student, "Working as LaTeX", tmp_path).read_text("utf-8")
    program = download(student, "Python script", tmp_path).read_text("utf-8")
    printed = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert float(re.search(r"mean (\S+)", printed.stdout)[1]) == pytest.approx(1 / 3)
    picture = ElementTree.parse(download(student, "Figure as SVG", tmp_path)).getroot()
    assert {"MLE 0.3", "B: =1+1", "A: </script><b>"} <= set(picture.itertext())
    colours = {
        colour[:3] for _, colour in Image.open(download(student, "Figure as PNG", tmp_path)).getcolors(10**6)
    }
    assert {(0x1F, 0x83, 0xC4), (0xE6, 0x9F, 0x00)} <= colours


def test_the_offline_page_keeps_one_slider_working(visitor, tmp_path):
    student = share(visitor().open(LINK), "Download")
    student.page.get_by_role("combobox", name="offline").click()
    student.page.get_by_role("option", name="Successes k").click()
    saved = download(student.settle(), "Offline page", tmp_path)
    reader = visitor(offline=True)
    reader.page.goto(saved.as_uri())
    expect(reader.page.locator("tbody tr").first).to_contain_text("</script><b>Beta(7, 17)")
    reader.slider("Successes k").press("End")
    expect(reader.page.locator("tbody tr").first).to_contain_text("Beta(22, 2)")
    expect(reader.page.locator(".area")).to_contain_text("MLE 1")


def test_projector_mode_is_large_and_kept_in_the_link(visitor):
    teacher = visitor(viewport={"width": 1024, "height": 768}).open()
    teacher.page.get_by_role("button", name="Projector").click()
    teacher.page.wait_for_url("**projector=1")
    teacher.page.reload()
    teacher.settle()
    expect(teacher.page.locator(".stage table")).to_be_hidden()
    expect(teacher.page.locator(".stage .picture")).to_be_in_viewport(ratio=1)
    assert teacher.page.locator(".xtick text").first.evaluate("t => parseFloat(t.style.fontSize)") > 20
