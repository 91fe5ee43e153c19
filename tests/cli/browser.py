"""Opens report.html in headless Chromium, at a phone's width. CI runs this; scripts/test does not."""

import json
import os
import re
import unittest

from folders import write_folder
from harness import Case

# The page goes in a frame, since a headless window cannot be as narrow as a phone.
PROBE = """<iframe src="r/report.html" style="width:375px;height:700px"></iframe><script>
onload = () => {
  const page = frames[0].document, table = page.querySelector(".sortable table");
  const sorted = () => { table.querySelectorAll("button")[3].click(); return table.rows[1].cells[3].textContent; };
  document.body.textContent = JSON.stringify({
    drawn: Array.from(page.images, (image) => image.naturalWidth > 0),
    overflow: page.documentElement.scrollWidth > page.documentElement.clientWidth,
    outside: page.querySelectorAll("[src]:not([src^='data:']), link:not([href^='data:'])").length,
    firsts: [sorted(), sorted()],
    injected: page.querySelectorAll("marquee").length,
  });
};
</script>"""
FLAGS = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync"


class Browser(Case):
    def test_the_page(self):
        write_folder(self.folder / "r", rival="<marquee>µ & 'x'")
        self.walkbench("report r")
        (self.folder / "probe.html").write_text(PROBE)
        flags = f"{FLAGS} --disable-component-update --allow-file-access-from-files --user-data-dir=profile"
        flags += " --no-sandbox" if os.geteuid() == 0 else ""
        dom = self.walkbench(flags, "--dump-dom", [(self.folder / "probe.html").as_uri()], program="chromium").stdout
        seen = json.loads(re.search(r"<body>(\{.*\})", dom)[1])
        self.assertEqual(
            seen, {"drawn": [True] * 4, "overflow": False, "outside": 0, "firsts": ["1 µs", "1 s"], "injected": 0}
        )


if __name__ == "__main__":
    unittest.main()
