"""The catalogues are whole, and keep up with the code."""

import ast
import shutil
import subprocess
import sys
from datetime import datetime
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po
from jinja2 import DictLoader

from bareme import language
from bareme.reports import causes, pages
from tests.support import REPOSITORY

SOURCE = REPOSITORY / "src/bareme"
CATALOGUES = sorted(language.CATALOGUES.glob("*.po"))
each_catalogue = pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)


def messages(path):
    with open(path, "rb") as catalogue:
        return [message for message in read_po(catalogue) if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def places(sentence):
    return {(name, spec, conversion) for _, name, spec, conversion in Formatter().parse(sentence) if name}


@pytest.fixture(scope="module")
def extracted():
    methods = [("**.py", "python"), ("**.html", "jinja2")]
    found = extract_from_dir(SOURCE, methods, {"**.html": {"silent": "false"}})
    return {(context, *forms(sentence)) for _, _, sentence, _, context in found}


@pytest.fixture(scope="module")
def modules():
    return {path.relative_to(SOURCE): ast.parse(path.read_bytes()) for path in SOURCE.rglob("*.py")}


@each_catalogue
def test_a_catalogue_has_the_sentences_of_the_code(path, extracted):
    assert {(m.context, *forms(m.id)) for m in messages(path)} == extracted, "run `make catalogues`"


@each_catalogue
def test_every_sentence_is_translated(path):
    assert [m.id for m in messages(path) if m.fuzzy or not all(forms(m.string))] == []


@each_catalogue
def test_a_translation_has_the_places_of_its_sentence(path):
    for message in messages(path):
        wanted = places(forms(message.id)[-1])
        # "One line" may stand for "{count} line".
        optional = {("count", "", None)} if message.pluralizable else set()
        for form in filter(None, forms(message.string)):
            assert wanted - optional <= places(form) <= wanted | optional, message.id


def translating(node):
    calls = (each for each in ast.walk(node) if isinstance(each, ast.Call))
    return [call for call in calls if getattr(call.func, "id", "") in ("_", "ngettext", "pgettext")]


def test_no_sentence_is_translated_at_import_or_hidden_from_the_catalogues(modules):
    misplaced = []
    for path, module in modules.items():
        calls = translating(module)
        nodes = list(ast.walk(module)) if calls else []
        functions = (node for node in nodes if isinstance(node, ast.FunctionDef | ast.Lambda))
        later = {call for function in functions for call in translating(function)}
        # Before Python 3.12, Babel does not look into an f-string.
        hidden = {call for node in nodes if isinstance(node, ast.JoinedStr) for call in translating(node)}
        misplaced += [
            f"{path}:{call.lineno}"
            for call in calls
            if call not in later or call in hidden or isinstance(call.args[0], ast.JoinedStr)
        ]
    assert misplaced == []


def test_the_causes_that_the_report_knows_are_still_worded_so(modules):
    nodes = (
        node for path, module in modules.items() if path.name != "causes.py" for node in ast.walk(module)
    )
    written = "\n".join(str(node.value) for node in nodes if isinstance(node, ast.Constant))
    for wording in causes.WORDINGS:
        # These are put together from several pieces.
        if not wording.startswith(("the earlier attempt", "{name} was marked", "unreadable", "open")):
            assert all(words.strip() in written for words, *_ in Formatter().parse(wording)), wording


@pytest.mark.parametrize(
    ("cause", "french"),
    [
        ("moyenne: ran out of time", "moyenne : a épuisé son temps de calcul"),
        ("2 day(s) late, penalty 1.5", "2 jour(s) de retard, pénalité de 1,5"),
        (
            "unreadable: a.ipynb is empty; {b}.ipynb is a PDF, not a notebook",
            "copie illisible : Le fichier a.ipynb est vide ; "
            "Le fichier {b}.ipynb est un PDF, et non un notebook",
        ),
        ("something unheard of", "something unheard of"),
        ("a: " * 2000, "a: " * 2000),
    ],
    ids=lambda text: text[:20],
)
def test_a_stored_cause_is_retold(cause, french):
    assert causes.retold(cause) == french
    language.use("en")
    assert causes.retold(cause) == cause


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("fr", "0 point, 1 point, 1,5 point, 2 points, 1234,57 points; 0,5; 31/01/2027 à 09 h 05"),
        ("en", "0 points, 1 point, 1.5 points, 2 points, 1234.57 points; 0.5; 31 January 2027 at 09:05"),
    ],
)
def test_a_template_counts_and_dates_in_the_language_in_use(code, expected):
    source = """{% for n in counts %}{{ ngettext("{count} point", "{count} points", n) }}
        {{- ", " if not loop.last }}{% endfor %}; {{ 0.5|number }}; {{ when|moment }}"""
    template = pages.new_environment(DictLoader({"page": source})).get_template("page")
    language.use(code)
    assert template.render(counts=[0, 1.0, 1.5, 2, 1234.567], when=datetime(2027, 1, 31, 9, 5)) == expected


def test_a_template_escapes_a_sentence_and_its_values():
    source = """{{ _("<i> {text} {tag}", text=text, tag="<br>"|safe) }}"""
    template = pages.new_environment(DictLoader({"page": source})).get_template("page")
    assert template.render(text="<b>{tag}") == "&lt;i&gt; &lt;b&gt;{tag} <br>"


def test_a_third_language_is_one_file_and_is_compiled_once(tmp_path):
    shutil.copy(language.__file__, tmp_path)
    (tmp_path / "catalogues").mkdir()
    program = """import sys, language
language.use("de")
print(language.available(), language._("Mark"), "babel" in sys.modules, language.number(1.5))"""

    def said(translation):
        (tmp_path / "catalogues/de.po").write_text(f'msgid "Mark"\nmsgstr "{translation}"\n')
        return subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True).strip()

    assert said("Note") == "['de', 'en'] Note True 1,5"
    assert said("Note") == "['de', 'en'] Note False 1,5"
    assert said("Zensur") == "['de', 'en'] Zensur True 1,5"
