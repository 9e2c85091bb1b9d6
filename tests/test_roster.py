"""`bareme roster`, and collecting in a course that has one."""

import subprocess

import openpyxl
import pytest

from bareme.course.folders import Course
from bareme.errors import Problem
from bareme.intake.class_list import read_class_list
from bareme.intake.enrolling import enrol
from bareme.records.collected import has_roster
from bareme.records.gradebook import Gradebook
from bareme.records.rows import Student
from tests.support import REPOSITORY, SCRIPTS
from tests.test_collect import CLASS, FRENCH, take, work

LIST = """Université de Nulle-Part;;;
Liste des inscrits, L3;;;
;;;
N° étudiant;NOM;Prénom;Adresse e-mail
00123;BENOÎT;Ève;eve@example.org
;;;
00456;N'DIAYE;Awa;awa.ndiaye@example.org
00123;Benoît;Ève;
Total : 2;;;
"""
PEOPLE = [
    ("00123", "Ève", "BENOÎT", "eve@example.org"),
    ("00456", "Awa", "N'DIAYE", "awa.ndiaye@example.org"),
]
CANVAS = {"benoiteve_1234_5678_stats.ipynb": "e", "ndiayeawa_LATE_1235_5679_stats.ipynb": "a"}


def read(path, tab=None):
    return [(p.username or p.id_number, p.first, p.last, p.email) for p in read_class_list(path, tab).people]


def give(course, text):
    (path := course.root.parent / "liste.csv").write_text(text)
    return "\n".join(enrol(Course(course.root), path))


def students(course):
    with Gradebook(Course(course.root)) as gradebook:
        return gradebook.students()


@pytest.mark.parametrize(
    ("separator", "encoding"), [(";", "cp1252"), (",", "utf-8-sig"), ("\t", "utf-16"), ("|", "utf-8")]
)
def test_any_separator_and_usual_encoding(tmp_path, separator, encoding):
    (tmp_path / "l.csv").write_text(LIST.replace(";", separator), encoding, newline="\r\n")
    assert read(tmp_path / "l.csv") == PEOPLE


@pytest.mark.parametrize(
    "text",
    [
        "id,first_name,last_name,email\n007,Anne Marie,LE GOFF,a@x",
        "Student ID, Surname, Given Name, E-mail Address\n'007, LE GOFF, Anne Marie, a@x",
        'STUDENT NUMBER,NAME,EMAIL\n"=""007""","LE GOFF, Anne Marie",a@x',
        "ID,Name,Surname,Email\n007,Anne Marie,LE GOFF,a@x",
        "Matricule;Nom et prénom;Courriel;Groupe\n007;LE GOFF Anne Marie;a@x;B",
        "Numéro de l'étudiant(e);Étudiant(e);Mél\n007;Anne Marie LE GOFF;a@x",
        "INE;COD_ETU;Nom;Prénom;Mail perso;Mail institutionnel\n1A;007;LE GOFF;Anne Marie;b@y;a@x",
        "N°;Login;Nom complet;Adresse de courriel\n1;007;Anne Marie LE GOFF;a@x",
        "Code Apogée;Nom de naissance;Nom d'usage;Prénom;Email\n007;LE GOFF;;Anne Marie;a@x",
    ],
)
def test_headings_and_names_however_written(tmp_path, text):
    (tmp_path / "l.csv").write_text(text)
    assert read(tmp_path / "l.csv") == [("007", "Anne Marie", "LE GOFF", "a@x")]


def test_a_workbook_keeps_the_zeros_that_it_shows_and_asks_which_tab(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Mode d'emploi", "à lire"])
    tab = book.create_sheet("Inscrits")
    for line in LIST.splitlines():
        tab.append([cell or None for cell in line.split(";")])
    tab["A7"], tab["A7"].number_format = 456, "00000"
    book.save(path := tmp_path / "l.xlsx")
    assert read(path) == PEOPLE
    book.copy_worksheet(tab).title = "Abandons"
    book.save(path)
    with pytest.raises(ValueError, match="'Inscrits', 'Abandons'; choose one with --tab"):
        read(path)
    assert read(path, "inscrits") == PEOPLE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,Ana,a@x\n", "no header"),
        ("id,name\n", "lists no student"),
        ("id,name\n1,Ana\n1,Bob\n", "lines 2 and 3 share 1, but one has 'Ana' and the other 'Bob'"),
        ("id,name,email\n1,Ana,a@x\n2,Ana,A@x\n", "lines 2 and 3 share a@x"),
        ("Nom\nZoé Martin\nMARTIN Zoé\n", "lines 2 and 3 both name Zoé Martin"),
        ("id;nom\n2,21E+11;Ana\n", "line 2, a spreadsheet has rounded"),
        ("nom,email,courriel\nAna,a@x,b@x\n", "'email' and 'courriel' seem to hold the same"),
        ("name,email\nAna,ana.example.org\n", "line 2, 'ana.example.org' is not one email"),
        ("id,name\n1,Martin, Zoé\n", "line 2, a cell is under no header"),
    ],
)
def test_an_ambiguous_list_enrols_no_one(course, text, cause):
    with pytest.raises(Problem, match=cause):
        give(course, text)
    assert not students(course) and not has_roster(Course(course.root))


def test_make_roster_says_what_it_did_and_a_second_run_changes_nothing(course, tmp_path):
    (path := tmp_path / "l'a liste.csv").write_text(LIST)
    makefile = REPOSITORY / "src/bareme/scaffold/files/Makefile.in"
    words = ["make", "-f", makefile, "roster", f"FILE={path}", f"BAREME={SCRIPTS / 'bareme'}"]
    said = subprocess.run(words, cwd=course.root, capture_output=True, text=True, check=True).stdout
    assert "2 enrolled" in said and "line 8 repeats line 5" in said and "line 9: Total" in said
    assert "0 enrolled, 0 updated, 2 unchanged" in give(course, LIST)
    assert "2 unchanged" in give(course, LIST.replace("\n00", "\n"))
    assert list(students(course).values()) == [Student(*person) for person in PEOPLE]
    assert has_roster(Course(course.root))


def test_a_later_list_corrects_and_adds_but_loses_no_one(course):
    give(course, LIST)
    course.submit("00456")
    said = give(course, "Matricule,Nom,Email\n00123,Ève BENOIST,eve@univ.org\n9,Ève BENOIST,\n")
    assert "1 enrolled, 1 updated" in said and "00456 (has work)" in said
    assert students(course)["00123"] == Student("00123", "Ève", "BENOIST", "eve@univ.org")
    assert list(students(course)) == ["00123", "00456", "9"]
    with pytest.raises(Problem, match="Bob Roy has the id of Awa"):
        give(course, "id,name\n00456,Bob Roy\n")


def test_an_email_that_an_extension_names_is_kept(course):
    give(course, LIST)
    course.configure('c.Bareme.extensions = {"eve@example.org": 2}')
    assert "an extension names it" in give(course, LIST.replace("eve@", "benoit@"))
    assert students(course)["00123"].email == "eve@example.org"


def test_students_who_have_work_keep_their_ids(course):
    take(course, CLASS, FRENCH)
    course.submit("eve")
    said = give(course, LIST + "00789;LE GOFF;Loïc;\n")
    assert all(
        f"{pair}\n" in said for pair in ("00123 is eve", "00456 is awa.ndiaye", "00789 is loic.legoff")
    )
    take(course, {"00789.ipynb": "l"})
    assert work(course)["loic.legoff"] == {"stats.ipynb": "l"}
    with pytest.raises(Problem, match=r"may or may not be zoe\.martin or zoe\.martin2"):
        give(course, "Matricule;Nom\n1;MARTIN Zoé\n")


def test_with_a_roster_no_file_makes_up_a_student(course):
    give(course, LIST)
    said = take(course, CANVAS | {"Benoît Ève.ipynb": "è", "00456/stats.ipynb": "w"})
    assert work(course) == {"00123": {"stats.ipynb": "è"}, "00456": {"stats.ipynb": "w"}}
    assert said.count("no enrolled student has this") == 2 and len(students(course)) == 2


def test_nor_does_it_in_a_class_that_nbgrader_enrolled(course):
    with course.gradebook() as gradebook:
        gradebook.add_student("eve")
        gradebook.add_student("awa")
    assert take(course, CANVAS).count("no enrolled student has this") == 2
    assert not work(course) and len(students(course)) == 2


def test_moodles_participants_find_their_place_on_a_roster_with_no_emails(course):
    give(course, "Matricule;Nom\n1;N'DIAYE Awa\n2;LE GOFF Loïc\n")
    assert take(course, CLASS).count("give the worksheet") == 2
    assert list(work(course)) == ["1"]
    assert "not on the roster:\n    zoe.martin\n    zoe.martin2\n" in take(course, CLASS, FRENCH) + "\n"
    assert list(students(course)) == ["1", "2", "zoe.martin", "zoe.martin2"]
