import random
from base64 import b64decode, b64encode
from io import BytesIO

import pytest
import resvg_py
import zxingcpp
from PIL import Image

from tests.links.calls import mutate
from tests.support.site import refusal
from waypost.core.errors import Refusal
from waypost.core.pictures import redraw
from waypost.core.qr import draw_qr
from waypost.core.qr_design import QrDesign, QrFormat

QR = (
    'query($input: QrCodeInput) { qrCode(slug: "menü", input: $input) { dataUrl userErrors { field code } } }'
)


def picture(size=(300, 300), kind="PNG"):
    """Black and white noise, which is the worst thing to lay over a code."""
    file = BytesIO()
    noise = Image.frombytes("1", (16, 16), random.Random(1).randbytes(32))
    noise.resize(size).convert("RGB").save(file, kind)
    return file.getvalue()


def scan(image):
    png = bytes(resvg_py.svg_to_bytes(svg_string=image.decode())) if image.startswith(b"<svg") else image
    with Image.open(BytesIO(png)) as opened:
        return [code.text for code in zxingcpp.read_barcodes(opened.convert("L"))], opened.size


def smallest(text, logo):
    with pytest.raises(Refusal) as refused:
        draw_qr(text, QrDesign(size=1), logo)
    return int(refused.value.message.split(" from ")[1].split()[0])


@pytest.mark.parametrize("kind", QrFormat)
@pytest.mark.parametrize("logo", [None, (300, 300), (900, 100)])
def test_every_design_that_is_accepted_scans(kind, logo):
    logo = logo and redraw(picture(logo))
    for length in (1, 7, 30, 70, 200):
        text = f"https://s.example/{'x' * length}?qr"
        sizes = (smallest(text, logo), smallest(text, logo) + 17, 600)
        colours = (("#767676", "fff"), ("#000", "#777777"), ("#0f766e", "#fffbe6"))
        for size, (dark, light) in zip(sizes, colours, strict=True):
            assert scan(draw_qr(text, QrDesign(kind, size, dark, light), logo)) == ([text], (size, size))


def test_a_design_or_logo_that_would_not_work_is_refused():
    designs = {
        "too alike": {"foreground": "#999"},
        "Swap the colours": {"foreground": "#fff", "background": "#000"},
        "hexadecimal": {"background": '"/><script>'},
        "needs a size": {"size": 5000},
    }
    for reason, choices in designs.items():
        with pytest.raises(Refusal, match=reason):
            draw_qr("https://s.example/a", QrDesign(**choices))
    with pytest.raises(Refusal, match="too long"):
        draw_qr("x" * 2000, QrDesign(), redraw(picture()))
    huge = BytesIO()
    Image.new("1", (5000, 5000)).save(huge, "PNG")
    for upload in (b"<svg onload='x'/>", picture()[:100], bytes(3 * 2**20), huge.getvalue()):
        with pytest.raises(Refusal, match="picture"):
            redraw(upload)


async def test_a_code_with_a_logo_scans_as_shown_and_as_downloaded(site, owner):
    link = await owner.create("https://example.com/?a=1", slug="menü", forwardQuery=True)
    upload = ("String!", f"data:image/jpeg;base64,{b64encode(picture(kind='JPEG')).decode()}")
    logo = (await mutate(owner, "qrLogoCreate", "logo { id }", image=upload))["logo"]["id"]
    marked, key = f"{link['shortUrl']}?qr", {"Authorization": f"Bearer {owner.token}"}

    for kind in ("png", "svg"):
        shown = await owner.graphql(QR, input={"format": kind.upper(), "size": 400, "logoId": logo})
        downloaded = await site.http.get(f"/-/qr/menü?format={kind}&size=400&logo={logo}", headers=key)
        assert b64decode(shown["dataUrl"].partition(",")[2]) == downloaded.content
        assert scan(downloaded.content)[0] == [marked]

    assert (await site.visit(marked)).headers["location"] == "https://example.com/?a=1"
    stranger = await site.add_user("other@example.com")
    assert refusal(await stranger.graphql(QR, input={"logoId": logo})) == ("logoId", "NOT_FOUND")
    assert refusal(await mutate(stranger, "qrLogoDelete", id=("ID!", logo))) == ("id", "NOT_FOUND")
    await mutate(owner, "qrLogoDelete", id=("ID!", logo))
    assert await owner.graphql("{ qrLogos { id } }") == []
