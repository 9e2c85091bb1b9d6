"""Rich outputs: kept in the autograded notebook, inert there, and shown in the feedback and in Formgrader."""

import base64
import io
import json
import re
import subprocess
import sys

import nbformat
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from matplotlib.figure import Figure
from nbconvert import HTMLExporter
from PIL import Image
from sklearn.linear_model import Ridge

from bareme.notebook.inert.markdown import JOINER, inert_markdown
from bareme.notebook.outputs import inert_data, stored_outputs
from bareme.reports.markup import displays, prose
from bareme.sandbox.messages import Output
from tests.support import cell
from tests.test_lab import browser, enter, start_lab  # noqa: F401
from tests.test_pages import PIXEL, SCRIPT, page_of, section

FAR = "https://a.invalid/a"
ACTIVE_HTML = (
    f"{SCRIPT}<style>body {{ display: none }}</style><link rel=stylesheet href={FAR}><img src={FAR}>"
    f"<iframe src={FAR}></iframe><a href='javascript:alert(1)'>lien</a><a href='data:text/html,x'>lien</a>"
    f"<p id=question class=modal style='position: fixed; background: url({FAR})'>reste</p></div></div><b>"
)
ACTIVE_MARKDOWN = (
    f"{SCRIPT} [a](javascript:alert(1)) <javascript:alert(1)> ![b]({FAR}) ![c] ![d](attachment:d e)\n\n"
    f"[c]: {FAR}\n[d]: {FAR}\n\n```mermaid\ngraph\n```\n\n" + r"$\href{javascript:alert(1)}{x}$"
)
ACTIVE_SVG = (
    f"<svg width='20' height='20' onload='alert(1)'><script>alert(1)</script><image href='{FAR}'/>"
    f"<style>@import '{FAR}';</style><a href='javascript:alert(1)'><circle r='9'/></a></svg>"
)


def display(kind, value):
    return Output("display", data={kind: value, "text/plain": "<repr>"})


def picture(kind):
    Image.new("RGB", (900, 30), "teal").save(content := io.BytesIO(), kind)
    return display(f"image/{kind}", base64.b64encode(content.getvalue()).decode() + "\n")


def plot():
    (figure := Figure(figsize=(4, 2))).subplots().plot([1, 3, 2])
    figure.savefig(text := io.StringIO(), format="svg")
    return text.getvalue()


def usual():
    table = pd.DataFrame({f"colonne_{n}": [n, n + 0.5] for n in range(12)})
    return [
        Output("stdout", "\x1b[31mrouge\x1b[0m\n"),
        Output("stderr", "\r 10%"),
        Output("warning", "\r100%\n"),
        *map(picture, ("png", "jpeg", "gif")),
        display("image/svg+xml", plot()),
        display("text/markdown", "La pente vaut **2** si `a<b`,<br>soit $x^2$."),
        display(
            "text/latex", r"$\displaystyle \left[\begin{matrix}1 & \frac{x}{2}\\3 & 4\end{matrix}\right]$"
        ),
        display("text/html", f'<img src="data:image/png;base64,{PIXEL}">'),
        display("text/html", table.iloc[:, :2].style.highlight_max(color="yellow").to_html()),
        Output("result", data={"text/html": table._repr_html_(), "text/plain": repr(table)}),
    ]


def active():
    return [
        display("text/html", ACTIVE_HTML),
        display("text/html", f"""<p style='color: u{JOINER}rl(a"b);position:fixed;x:")'>coupé</p>"""),
        display("text/markdown", ACTIVE_MARKDOWN),
        display("text/latex", ACTIVE_MARKDOWN),
        display("image/svg+xml", ACTIVE_SVG),
        display("image/png", f'">{SCRIPT}'),
        display("application/javascript", "alert(1)"),
        display("application/vnd.jupyter.widget-view+json", '{"model_id": "1"}'),
        Output("stdout", f"\x1b[38;5m\x1b[{SCRIPT}"),
    ]


def test_each_output_keeps_its_type():
    stored = stored_outputs(usual())
    assert [(each["name"], each["text"]) for each in stored[:2]] == [
        ("stdout", "\x1b[31mrouge\x1b[0m\n"),
        ("stderr", "100%\n"),
    ]
    assert [set(each["data"]) for each in stored[2:]] == [set(each.data) for each in usual()[3:]]
    assert stored[-1]["output_type"] == "execute_result"


@pytest.mark.parametrize("template", ["lab", "classic"])
def test_stock_nbconvert_finds_nothing_active(template):
    def page(outputs, answer):
        cells = [
            nbformat.v4.new_code_cell(outputs=nbformat.from_dict(outputs)),
            nbformat.v4.new_markdown_cell(answer),
        ]
        nbformat.validate(notebook := nbformat.v4.new_notebook(cells=cells))
        return BeautifulSoup(
            HTMLExporter(template_name=template).from_notebook_node(notebook)[0], "html.parser"
        ).body

    body = page(stored_outputs(usual() + active()), inert_markdown(ACTIVE_MARKDOWN))
    banned = "script, style, link, iframe, [onerror], [onload], #question, .modal, .mermaid, [style*=fixed]"
    assert len(body.select(banned)) == len(page([], "").select(banned))
    assert all(image["src"].startswith(("data:", "attachment:")) for image in body.select("img"))
    assert {link["href"][:8] for link in body.select("a[href]")} <= {"https://"}
    assert "reste" in body.text and r"\href" not in body.text


def test_a_drawing_loses_only_what_is_active():
    drawing = inert_data({"image/svg+xml": ACTIVE_SVG})["image/svg+xml"]
    assert "<circle" in drawing and not re.search("alert|invalid", drawing)
    kept = inert_data({"image/svg+xml": (drawn := plot())})["image/svg+xml"]
    for part in ("<path", 'href="#', "url(#"):
        assert kept.count(part) == drawn.count(part) > 0


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        ("text/html", "<div><script>draw()</script></div>"),
        ("text/html", f"<img src={FAR}>"),
        ("text/html", Ridge()._repr_html_()),
        ("text/html", "<div>" * 300_000 + "x"),
        ("text/html", "<p>" + "".join(f"<b id={n}>" for n in range(5000)) + "<p>x" * 5000),
        ("image/svg+xml", '<!DOCTYPE svg [<!ENTITY a "b">]><svg>&a;</svg>'),
        ("image/svg+xml", "<svg>" + "<g>" * 5000 + "</g>" * 5000 + "</svg>"),
        ("image/svg+xml", "<svg"),
        ("image/png", "é"),
        ("image/png", "AAAA"),
        ("image/png", 3),
        ("garbage", "x"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_shown_gives_way_to_its_text(kind, value):
    assert inert_data({kind: value, "text/plain": "repr"}) == {"text/plain": "repr"}
    assert inert_data({kind: value}) == {"text/plain": "[affichage non reproduit]"}


def test_half_a_character_does_not_stop_the_cleaner():
    assert inert_data({"text/html": "a\ud800"}) == {"text/html": "a?"}


@pytest.mark.parametrize("text", [r"\[a_1\]", r"si \(a<b\) *", r"\begin{align}a&=b\\[2pt]c&=d\end{align}"])
def test_latex_has_its_own_delimiters(text):
    assert prose.latex(text).count("<math") == 1


@pytest.mark.parametrize(
    ("printed", "read"),
    [
        ("\x1b[1;32m<b>\nb\x1b[0m c\n", "<b>\nb c"),
        ("\x1b[38;5ma\x1b[48;2;999mb\x1b[38;5;999mc", "abc"),
        (f"\x1b]8;;{FAR}\x1b\\lien\x1b]8;;\x1b\\", "lien"),
        ("1/2\b\b\b\r\x1b[2K2/2\r\nfin\r", "2/2\nfin"),
        ("\x1b[0m\n", ""),
    ],
)
def test_text_reads_as_on_a_terminal(printed, read):
    assert BeautifulSoup(displays.plain(printed).html, "html.parser").text == read


def test_plain_outputs_import_no_parser():
    script = (
        "import sys; from bareme.notebook.writing import stored_outputs as store; "
        "from bareme.sandbox.messages import Output; "
        f"store([Output('stdout', 'a'), Output('result', data={{'image/png': '{PIXEL}'}})]); "
        "assert not {'nh3', 'mistune', 'xml.etree.ElementTree'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.fixture
def graded(course):
    course.submit("ada")
    course.run("grade")
    notebook = json.loads((path := course.root / "autograded/ada/stats/stats.ipynb").read_text())
    cell(notebook, "moyenne")["outputs"] = stored_outputs(usual())
    cell(notebook, "centrer")["outputs"] = stored_outputs(active())
    # As stock nbgrader would have left it.
    cell(notebook, "etendue")["outputs"] = [
        {"output_type": "display_data", "data": output.data, "metadata": {}} for output in active()[:-1]
    ]
    path.write_text(json.dumps(notebook))
    return course


def assert_shown(outputs):
    order = outputs.locator("img, math, table").evaluate_all("all => all.map(each => each.localName)")
    assert order == ["img"] * 4 + ["math", "math", "img", "table", "table"]
    assert outputs.locator("img").evaluate_all("all => all.every(image => image.naturalWidth)")
    assert outputs.locator("math mtr").count() == 2
    assert outputs.locator("td[style*=yellow]").count() == 2
    assert outputs.locator("td").last.evaluate("td => parseFloat(getComputedStyle(td).paddingLeft)") > 4
    text = "\n".join(outputs.all_inner_texts())
    assert "rouge" in text and "100%" in text and "si a<b,\nsoit" in text
    assert not re.search(r"\[31m| 10%|<repr>", text)
    red = outputs.get_by_text("rouge", exact=True).evaluate("span => getComputedStyle(span).color")
    assert red == "rgb(231, 92, 88)"


def assert_inert(outputs):
    assert outputs.locator("script, style, link, iframe, [onerror], [href^=javascript], [id]").count() == 0
    positions = outputs.locator("*").evaluate_all("all => all.map(each => getComputedStyle(each).position)")
    assert set(positions) == {"static"}


def test_the_feedback_shows_them_in_order(graded, browser):  # noqa: F811
    graded.run("feedback", "--no-return")
    tab, requests = browser.tab("file://"), []
    tab.set_viewport_size({"width": 360, "height": 740})
    tab.on("request", lambda request: requests.append(request.url))
    tab.goto(address := page_of(graded, "ada").as_uri())
    assert_shown(section(tab, "moyenne").locator(".output"))
    assert_inert(tab.locator(".output"))
    assert requests == [address]
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_formgrader_shows_them_offline(graded, browser, start_lab):  # noqa: F811
    tab = enter(browser, start_lab())
    tab.goto("/formgrader/gradebook/stats/stats")
    tab.get_by_text("Submission #1").click()
    tab.wait_for_url(re.compile("/submissions/"))
    assert_shown(tab.locator(".code_cell", has_text="def moyenne").locator(".output_subarea"))
    assert_inert(tab.locator(".output_subarea"))
    assert browser.faults == []
