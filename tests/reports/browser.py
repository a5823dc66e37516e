"""Drives battle reports in headless Chromium, at phone and desktop size.

Usage: python3 browser.py FOLDER

`cargo test --test reports` leaves its pages in target/tmp/reports. Screenshots go beside them.
"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

SIZES = {"phone": (390, 844), "desktop": (1366, 800)}
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# A heading or a summary's five lines, with room for the kicker.
MOST_LINES = 6
# The least width at which a picture's smallest words can be read on a desktop.
READABLE = 600
# Far longer than anything takes, so that a busy machine fails no test.
PATIENCE = 120_000


def board(page: Page) -> str:
    """A checksum of the board once it is drawn, which must have no hole in it."""
    expect(page.locator("#board")).to_have_attribute("aria-busy", "false")
    checksum, holes = page.evaluate("""() => {
        const board = document.getElementById("board");
        const { data } = board.getContext("2d").getImageData(0, 0, board.width, board.height);
        const pixels = new Uint32Array(data.buffer);
        return [pixels.reduce((sum, pixel) => (sum * 31 + pixel) | 0), pixels.includes(0)];
    }""")
    assert not holes
    return str(checksum)


def expect_moment(page: Page, number: int) -> None:
    expect(page.locator("#moment")).to_have_value(str(number))
    current = page.locator("#story > li").nth(number)
    expect(current).to_have_attribute("aria-current", "step")
    expect(current).to_be_visible()


def swipe(page: Page, start: float, end: float) -> None:
    """From one fraction of the board's width to another."""
    box = page.locator("#board").bounding_box()
    assert box
    touch = page.context.new_cdp_session(page)
    for kind, places in ("touchStart", [start]), ("touchMove", [end]), ("touchEnd", []):
        points = [
            {"x": box["x"] + place * box["width"], "y": box["y"] + 100}
            for place in places
        ]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def step_by_touch(page: Page) -> None:
    page.get_by_role("button", name="Next").tap()
    expect_moment(page, 1)
    expect(page.locator("#story > li").first).to_be_hidden()
    page.locator("#whole").tap()
    page.locator("#story > li").first.tap()
    expect_moment(page, 0)
    page.locator("#whole").tap()

    # Swipes come last, since a browser may take a tap just after one as ending its fling.
    page.locator("#board").scroll_into_view_if_needed()
    swipe(page, 0.8, 0.2)
    expect_moment(page, 1)
    swipe(page, 0.2, 0.8)
    expect_moment(page, 0)


def step_by_keys(page: Page, last: int) -> None:
    steps = [("ArrowLeft", 0), ("ArrowRight", 1), ("End", last), ("ArrowRight", last)]
    for key, number in [*steps, ("ArrowLeft", last - 1), ("p", last), ("Home", 0)]:
        page.keyboard.press(key)
        expect_moment(page, number)


def check_moments(page: Page) -> None:
    """No moment is a ledger, though a long one opens into its own."""
    counts = page.locator("#story > li").evaluate_all(
        "items => items.map((item) => item.querySelectorAll(':scope > p').length)"
    )
    assert max(counts) <= MOST_LINES
    long = page.locator("#story > li").evaluate_all(
        "items => items.findIndex((item) => item.querySelector('details'))"
    )
    page.locator("#moment").fill(str(long))
    lines = page.locator("[aria-current] details > p")
    expect(lines.first).to_be_hidden()
    page.locator("[aria-current] summary").click()
    expect(lines.last).to_be_visible()
    page.locator("[aria-current] summary").click()
    page.evaluate("scrollTo(0, 0)")


def board_width(page: Page) -> float:
    box = page.locator("#board").bounding_box()
    assert box
    return box["width"]


def check_zoom(page: Page, is_phone: bool) -> None:
    fitted = board_width(page)
    assert is_phone or fitted >= READABLE
    page.get_by_role("button", name="Zoom").click()
    assert board_width(page) > 1.5 * fitted
    assert page.evaluate("document.getElementById('lens').scrollLeft") > 0
    page.locator("#lens").click()
    assert board_width(page) == fitted


def expect_above_the_controls(page: Page, selector: str) -> None:
    page.evaluate("scrollTo(0, 0)")
    box = page.locator(selector).first.bounding_box()
    controls = page.locator("nav").bounding_box()
    assert box and controls
    assert 0 <= box["y"] and box["y"] + box["height"] <= controls["y"], selector


def check_ending(page: Page, last: int, picture: Path) -> None:
    page.locator("#moment").fill(str(last))
    board(page)
    expect(page.locator("[aria-current] .ending h2")).to_contain_text("Victory for")
    expect_above_the_controls(page, ".ending h2")
    page.screenshot(path=picture)
    page.locator(".ending .link").click()
    expect(page.locator("#moment")).not_to_have_value(str(last))


def check_sums(page: Page) -> None:
    """The first term of a sum is to the left of its total, after a Hebrew name too."""
    orders = page.evaluate("""() => {
        document.getElementById("story").classList.add("whole");
        const lines = [...document.querySelectorAll("#story > li > p")];
        const orders = lines.flatMap(({ firstChild: text }) => {
            const sum = /[א-ת][^a-z]*?\\((\\d+ [+−] [^)]*)\\d\\)/d.exec(text?.data ?? "");
            if (!sum) return [];
            const [first, total] = sum.indices[1].map((place) => {
                const range = new Range();
                range.setStart(text, place);
                range.setEnd(text, place + 1);
                return range.getBoundingClientRect();
            });
            return first.top === total.top ? [first.left < total.left] : [];
        });
        document.getElementById("story").classList.remove("whole");
        return orders;
    }""")
    assert orders and all(orders)


def drive(browser: Browser, report: Path, size: str) -> None:
    (width, height), is_phone = SIZES[size], size == "phone"
    page = browser.new_page(
        viewport={"width": width, "height": height},
        has_touch=is_phone,
        is_mobile=is_phone,
        offline=True,
    )
    page.set_default_timeout(PATIENCE)
    requests: list[str] = []
    faults: list[str] = []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on(
        "console",
        lambda line: faults.append(line.text) if line.type == "error" else None,
    )
    page.goto(report.as_uri())

    opening, last = board(page), page.locator("#story > li").count() - 1
    if is_phone:
        step_by_touch(page)
    else:
        step_by_keys(page, last)
    assert board(page) == opening

    fights = page.locator("#story > li").evaluate_all(
        "items => items.flatMap((item, at) => item.querySelector('.card, .die') ? [at] : [])"
    )
    fight = fights[len(fights) // 4]
    page.locator("#moment").fill(str(fight))
    expect(page.locator("[aria-current] .strip").first).to_be_visible()
    assert board(page) != opening
    expect_above_the_controls(page, "[aria-current] > p:not(.kicker)")
    page.screenshot(path=report.with_suffix(f".{size}.png"))
    check_zoom(page, is_phone)

    # In each of these games one side still has a secret on the board at this point.
    beliefs = set()
    for button in page.locator("#accounts button").all():
        button.click()
        expect(button).to_have_attribute("aria-pressed", "true")
        expect_moment(page, fight)
        beliefs.add(board(page))
    assert (len(beliefs) == 1) == (report.stem == "running-player")
    page.screenshot(path=report.with_suffix(f".{size}.belief.png"))

    page.locator("#accounts button").first.click()
    check_moments(page)
    if report.stem == "ford":
        check_sums(page)
    is_running = report.stem.startswith("running")
    if is_running:
        expect(page.locator(".ending")).to_have_count(0)
    else:
        check_ending(page, last, report.with_suffix(f".{size}.end.png"))

    page.get_by_role("link", name="Result and luck").click()
    expect(page.locator("#result")).to_be_in_viewport()
    expect(page.locator("#result h2")).to_contain_text(
        "The game goes on" if is_running else "Victory for"
    )
    assert page.locator(".fortune").count() >= 2
    expect(page.locator("#sides")).to_contain_text("</script><img src=")
    expect(page.locator("img")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert [url for url in requests if not url.startswith("data:")] == [report.as_uri()]
    assert not faults, faults
    page.close()


def main(folder: Path) -> None:
    reports, chromium = sorted(folder.glob("*.html")), shutil.which("chromium")
    if not reports or not chromium:
        sys.exit(f"This needs chromium on the PATH, and reports in {folder}.")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        for report in reports:
            for size in SIZES:
                drive(browser, report, size)
                print(f"{report.name} works on a {size}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
