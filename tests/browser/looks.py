"""How a screen looks: to axe-core, and in screenshots for a person to judge."""

import os
from pathlib import Path

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"
SIZES = {1440: 900, 390: 844}
SETTLED = """async () => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const finite = document.getAnimations().filter((one) => one.effect.getTiming().iterations !== Infinity);
    await Promise.allSettled(finite.map((one) => one.finished));
}"""
FINDINGS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))"""


async def check_screen(page, name):
    """Fails on a serious axe-core finding.

    With SCREENSHOTS set to a folder, it does so at both widths and in both themes, fails on sideways
    scrolling too, and saves a picture of each.
    """
    await _check_accessibility(page)
    if not (folder := os.environ.get("SCREENSHOTS")):
        return
    size = page.viewport_size
    for width, height in SIZES.items():
        await page.set_viewport_size({"width": width, "height": height})
        for scheme in ("dark", "light"):
            await page.emulate_media(color_scheme=scheme)
            await page.wait_for_timeout(250)
            await page.screenshot(path=Path(folder, f"{name}-{width}-{scheme}.png"), full_page=True)
            await _check_accessibility(page)
        assert await page.evaluate("document.documentElement.scrollWidth") <= width
    await page.set_viewport_size(size)


async def _check_accessibility(page):
    await page.evaluate(SETTLED)
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text())
    findings = await page.evaluate(FINDINGS)
    assert not findings, "\n".join(findings)
