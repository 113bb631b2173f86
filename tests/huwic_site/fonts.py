"""The same fonts on every machine: the DejaVu family, which is wide and comes with matplotlib."""

from pathlib import Path

import matplotlib

FOLDER = Path(matplotlib.get_data_path(), "fonts", "ttf")
FONT_OF_CSS_VARIABLE = {
    "--sans": "DejaVuSans",
    "--serif": "DejaVuSerif",
    "--mono": "DejaVuSansMono",
}
USE_FONTS = """async (fonts) => {
  for (const [variable, font] of Object.entries(fonts)) {
    for (const [weight, suffix] of [["normal", ""], ["bold", "-Bold"]]) {
      const face = new FontFace(`Test${font}`, `url(/test-fonts/${font}${suffix}.ttf)`, { weight });
      document.fonts.add(await face.load());
    }
    document.documentElement.style.setProperty(variable, `Test${font}`);
  }
}"""


def use_wide_fonts(page):
    """Set the open page in them. They seem to come from the site, as its security policy asks."""

    def serve(route):
        route.fulfill(path=FOLDER / route.request.url.rpartition("/")[2])

    page.route("**/test-fonts/*", serve)
    page.evaluate(USE_FONTS, FONT_OF_CSS_VARIABLE)
    page.unroute("**/test-fonts/*")
