"""`bareme collect` from Moodle's zips, plain zips and folders."""

import csv
import io
import stat
import zipfile
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import openpyxl
import pytest

from bareme.course.folders import Course
from bareme.errors import Problem
from bareme.intake.collecting import collect
from bareme.intake.worksheet import read_worksheet
from bareme.records.work import attempts

FRENCH = Path(__file__).parent / "moodle/worksheet-fr.csv"
ENGLISH = FRENCH.with_name("worksheet-en.csv")
PARIS = ZoneInfo("Europe/Paris")
HEADER = "Identifier,{},Grade,Maximum grade,Last modified (submission),Last modified (grade)\n"
CLASS = {
    "Zoé Martin_123_assignsubmission_file/stats.ipynb": "zoé",
    "Awa NDiaye_124_assignsubmission_file/stats.ipynb": "awa",
    "Zoé Martin_125_assignsubmission_file/stats.ipynb": "autre zoé",
}
COLLECTED = {
    "zoe.martin": {"stats.ipynb": "zoé"},
    "awa.ndiaye": {"stats.ipynb": "awa"},
    "zoe.martin2": {"stats.ipynb": "autre zoé"},
}


def zipped(entries):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return content.getvalue()


def take(course, entries, sheet=None, assignment="stats"):
    source = course.root.parent / "rendus.zip"
    source.write_bytes(entries if isinstance(entries, bytes) else zipped(entries))
    if isinstance(sheet, str):
        (sheet_path := source.with_name("feuille.csv")).write_text(sheet)
        sheet = sheet_path
    return "\n".join(collect(Course(course.root), assignment, source, sheet))


def sheet_of(columns, *rows, when="2026-12-14 10:00"):
    return HEADER.format(columns) + "".join(f"Participant {row},,20,{when},-\n" for row in rows)


def work(course, assignment="stats"):
    return {
        folder.parent.name: {
            str(path.relative_to(folder)): path.read_text(errors="replace")
            for path in folder.rglob("*")
            if path.is_file() and path.name not in ("timestamp.txt", attempts.RECEIPT)
        }
        for folder in course.root.glob(f"submitted/*/{assignment}")
    }


def timestamp(course, student):
    return (course.root / f"submitted/{student}/stats/timestamp.txt").read_text()


def notebooks_in(folder):
    return sorted(path.read_text() for path in folder.rglob("*.ipynb"))


def add_assignment(course, name):
    (course.root / "source" / name).mkdir()
    (course.root / f"source/{name}/{name}.ipynb").write_text("{}")


@pytest.mark.parametrize("joint", ["file_/", "file/", "file_"])
@pytest.mark.parametrize("wrapper", ["", "Devoir 1/"])
def test_every_moodle_layout(course, joint, wrapper):
    take(course, {wrapper + name.replace("file/", joint): text for name, text in CLASS.items()}, FRENCH)
    assert work(course) == COLLECTED
    assert timestamp(course, "awa.ndiaye") == "2026-12-15 01:04:00.000000 UTC"


def test_moodles_zip_inside_another(course):
    take(course, {"envoi/devoir.zip": zipped(CLASS)}, FRENCH)
    assert work(course) == COLLECTED


def test_the_command_twice_changes_nothing_and_keeps_the_teachers_repairs(course, tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped(CLASS))
    words = ("collect", "stats", "--from", tmp_path / "a.zip", "--sheet", FRENCH)
    assert "stats: 3 new, 4 in the worksheet" in course.run(*words).stdout
    (course.root / "submitted/awa.ndiaye/stats/stats.ipynb").write_text("réparé")
    assert "3 unchanged" in course.run(*words).stdout
    assert work(course) == COLLECTED | {"awa.ndiaye": {"stats.ipynb": "réparé"}}
    assert not (course.root / "attempts").exists()
    add_assignment(course, "suite")
    assert "exactly one assignment" in course.run("collect", *words[2:], status=1).stderr


def test_one_identity_across_assignments_and_languages(course):
    add_assignment(course, "suite")
    take(course, CLASS, FRENCH)
    said = take(course, {"Zoé Martin_873_assignsubmission_file/a.ipynb": "suite"}, ENGLISH, "suite")
    assert work(course, "suite") == {"zoe.martin2": {"a.ipynb": "suite"}}
    assert "but not in rendus.zip:\n    zoe.martin\n    awa.ndiaye" in said


def test_emails_that_begin_alike_are_two_students_and_an_enrolled_email_keeps_its_id(course):
    with course.gradebook() as gradebook:
        gradebook.add_student("e123", email="Awa@a.org")
    rows = ("1,A,zoe@a.org", "2,B,zoe@b.org", "3,C,awa@a.org")
    entries = {f"{name}_{n}_assignsubmission_file/x.ipynb": name for n, name in enumerate("ABC", 1)}
    take(course, entries, sheet_of("Full name,Email address", *rows))
    assert {s: files["x.ipynb"] for s, files in work(course).items()} == {
        "zoe": "A",
        "zoe-2": "B",
        "e123": "C",
    }


@pytest.mark.parametrize("anonymous", [False, True])
def test_namesakes_stay_apart_and_their_marks_follow_once_they_are_known(course, anonymous):
    name = "Participant" if anonymous else "Zoé Martin"
    notebook = (course.root / "release/stats/stats.ipynb").read_text()
    entries = {f"{name}_{n}_assignsubmission_file/stats.ipynb": notebook for n in (123, 125)}
    take(course, entries, sheet_of("Status", "123,", "125,") if anonymous else None)
    _, second = sorted(work(course))
    course.run("grade")
    course.mark_by_hand(second, 1.5)
    assert f"{second} is now zoe.martin2" in course.run("collect", "stats", "--sheet", FRENCH).stdout
    marks = {student: standing.score for student, standing in course.standings().items()}
    assert marks == {"zoe.martin": 0, "zoe.martin2": 1.5, "awa.ndiaye": None, "loic.legoff": None}
    assert timestamp(course, "zoe.martin2").startswith(
        "2026-12-14 09:00" if anonymous else "2026-12-14 17:30"
    )


def test_a_teams_work_goes_to_its_members_and_not_to_the_participant_with_its_number(course):
    sheet = sheet_of("Full name,Email address,Group", "7,Ana,a@x,Bleu", "8,Bob,b@x,L'or", "9,Cléo,c@x,L'or")
    take(course, {"Lor_7_assignsubmission_file/s.ipynb": "or"})
    take(course, {"Lor_7_assignsubmission_file/s.ipynb": "or"}, sheet)
    assert work(course) == {"b": {"s.ipynb": "or"}, "c": {"s.ipynb": "or"}}


def test_what_matches_no_one_is_listed_and_kept(course):
    strays = {
        "Inconnu_999_assignsubmission_file/a.ipynb": "a",
        "Groupe B_126_assignsubmission_file/b.ipynb": "b",
    }
    said = take(course, CLASS | strays | {"perdu.ipynb": "c"}, FRENCH)
    assert work(course) == COLLECTED
    assert all(name in said for name in ("Inconnu_999", "Groupe B_126", "perdu.ipynb"))
    assert notebooks_in(course.root / "collected/stats/unmatched") == ["a", "b", "c"]


def test_another_assignments_worksheet_or_zip_is_refused_before_anything_is_written(course):
    add_assignment(course, "suite")
    with pytest.raises(Problem, match="matches no one"):
        take(course, CLASS, ENGLISH)
    with pytest.raises(Problem, match="holds the notebooks of suite"):
        take(course, {name.replace("stats", "suite"): text for name, text in CLASS.items()}, FRENCH)
    with pytest.raises(Problem, match="holds the feedback"):
        take(course, {"Zoé Martin_123_assignsubmission_file_/retour.html": ""})
    assert not work(course) and not course.standings()


@pytest.mark.parametrize("wrapper", ["", "TP du lundi/"])
@pytest.mark.parametrize("as_zip", [False, True])
def test_plain_folders_and_zips(course, tmp_path, wrapper, as_zip):
    entries = {
        "ana.ipynb": b"a",
        "bob/essais/TP (2).ipynb": b"b",
        "bob/timestamp.txt": b"2000-01-01 00:00:00 UTC",
        "bob/.ipynb_checkpoints/x.ipynb": b"vieux",
        "cleo/stats/stats.ipynb": b"c",
        "dan.zip": zipped({"stats.ipynb": "d"}),
        "__MACOSX/._ana.ipynb": b"",
        "lisez-moi.txt": b"",
    }
    entries = {wrapper + name: content for name, content in entries.items()}
    for name, content in entries.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_bytes(content)
    said = (
        take(course, entries) if as_zip else str(collect(Course(course.root), "stats", tmp_path / "in", None))
    )
    assert work(course) == {
        "ana": {"stats.ipynb": "a"},
        "bob": {"essais/TP (2).ipynb": "b"},
        "cleo": {"stats.ipynb": "c"},
        "dan": {"dan/stats.ipynb": "d"},
    }
    assert "lisez-moi.txt" in said
    assert not list(course.root.glob("submitted/*/*/timestamp.txt"))


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_one_name_twice_in_a_zip_keeps_both_files(course):
    take(course, {"ana/stats.ipynb": "a", zipfile.ZipInfo("ana/stats.ipynb"): "b"})
    assert work(course) == {"ana": {"stats.ipynb": "a", "stats (2).ipynb": "b"}}


def test_a_lone_folder_is_a_student(course):
    take(course, {"ana/stats.ipynb": "a", "ana/brouillon.ipynb": "b"})
    assert list(work(course)) == ["ana"]


def test_odd_names_get_safe_ids_that_last(course):
    names = ["Zoé Martin", "Zoe Martin", "=1+1", 'a\\b, [c] "<b>', "李", "王", "Ana", "ana"]
    take(course, {f"{name}.ipynb": name for name in names})
    ids = {files["stats.ipynb"]: student for student, files in work(course).items()}
    assert sorted(ids.values()) == sorted(
        ["zoe-martin", "zoe-martin-2", "1-1", "a-b-c-b", "student", "student-2", "Ana", "ana-2"]
    )
    take(course, {f"{name}.ipynb": f"{name} bis" for name in reversed(names)})
    assert work(course) == {ids[name]: {"stats.ipynb": f"{name} bis"} for name in names}
    assert course.standings()["a-b-c-b"].student.name == 'a\\b, [c] "‹b›'


def test_plain_files_find_known_students_but_never_choose_between_namesakes(course):
    entries = {"awa n'diaye.ipynb": "a", "loic.legoff@example.org.ipynb": "l", "Zoé Martin.ipynb": "z"}
    said = take(course, entries, FRENCH)
    assert work(course) == {"awa.ndiaye": {"stats.ipynb": "a"}, "loic.legoff": {"stats.ipynb": "l"}}
    assert "may be from zoe.martin or zoe.martin2" in said


def test_escaping_paths_links_and_huge_expansions_are_refused_and_the_rest_is_collected(course, tmp_path):
    link = zipfile.ZipInfo("ana/lien.ipynb")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    refused = {"../sortie.ipynb": "x", "ana/../../../sortie.txt": "x", f"{tmp_path}/sortie.py": "x"}
    refused |= {link: "../../gradebook.db", "ana/zeros.txt": bytes(40_000_000)}
    said = take(course, refused | {"ana/stats.ipynb": "a", "bob.ipynb": "b"})
    assert work(course) == {"ana": {"stats.ipynb": "a"}, "bob": {"stats.ipynb": "b"}}
    assert [said.count(cause) for cause in ("leads out", "is a link", "would expand")] == [3, 1, 1]
    assert not list(tmp_path.rglob("sortie*"))


def test_a_link_in_a_folder_is_not_followed(course, tmp_path):
    (tmp_path / "in/ana").mkdir(parents=True)
    (tmp_path / "in/ana/a.ipynb").write_text("a")
    (tmp_path / "in/ana/source").symlink_to(course.root / "source")
    assert "is a link" in str(collect(Course(course.root), "stats", tmp_path / "in", None))
    assert work(course) == {"ana": {"a.ipynb": "a"}}


def with_flags(content, change):
    """Changes the flags of every entry, in its own header and in the directory."""
    data = bytearray(content)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        places = [info.header_offset + 6 for info in archive.infolist()]
        places += [n + 8 for n in range(archive.start_dir, len(data)) if data[n : n + 4] == b"PK\1\2"]
    for place in places:
        data[place : place + 2] = change(int.from_bytes(data[place : place + 2], "little")).to_bytes(
            2, "little"
        )
    return bytes(data)


def test_names_as_macos_and_windows_write_them(course):
    take(course, with_flags(zipped({"Zoé.ipynb": "z", "Loïc.ipynb": "l"}), lambda flags: 0))
    take(course, zipped({"LXa\\a.ipynb": "a"}).replace(b"LXa", "Léa".encode("cp437")))
    assert sorted(s.student.name for s in course.standings().values()) == ["Loïc", "Léa", "Zoé"]


def from_windows(name):
    blank = "X" * len(name)
    return zipped({f"{blank}.ipynb": "un"}).replace(blank.encode(), name.encode("cp850"))


def test_a_name_in_a_zip_from_windows_is_the_same_student_as_in_utf8(course):
    take(course, from_windows("Ève Benoît"))
    take(course, {"Ève Benoît.ipynb": "deux"})
    assert work(course) == {"eve-benoit": {"stats.ipynb": "deux"}}


def test_a_name_that_the_first_release_misread_keeps_its_student(course):
    take(course, {"╘ve Benoît.ipynb": "un"})
    assert "1 unchanged" in take(course, from_windows("Ève Benoît"))
    assert list(work(course)) == ["ve-benoit"]


def test_broken_and_encrypted_zips(course):
    locked = with_flags(zipped({"stats.ipynb": "secret"}), lambda flags: flags | 1)
    with pytest.raises(Problem, match="cut off"):
        take(course, zipped(CLASS)[:-40])
    with pytest.raises(Problem, match="password"):
        take(course, locked)
    entries = {"ana.zip": locked, "bob.zip": b"PK", zipfile.ZipInfo("cleo.ipynb"): "intact", "dan.ipynb": "d"}
    said = take(course, zipped(entries).replace(b"intact", b"abime!"))
    assert all(cause in said for cause in ("password", "damaged zip", "Bad CRC"))
    course.run("grade")
    assert [standing.state for standing in course.standings().values()] == ["unreadable"] * 4
    assert "ana.zip" in work(course)["ana"]


def test_zips_within_zips_share_one_students_limits(course):
    inner = zipped({"stats.ipynb": "a"} | {f"{n}.txt": "" for n in range(1200)})
    entries = {"ana/un.zip": zipped({"deux.zip": inner}), "ana/data.zip": zipped({"x.csv": ""})}
    said = take(course, entries | {"bob.ipynb": "b"})
    files = work(course)["ana"]
    assert files["un/deux/stats.ipynb"] == "a" and "data.zip" in files
    assert len(files) <= 1000 and "more than 1000 files" in said and len(said.splitlines()) < 12


def test_an_older_attempt_never_replaces_a_newer_one(course):
    def hand_in(text, when):
        sheet = sheet_of("Full name,Email address", "1,Ana,ana@x", when=when)
        return take(course, {"Ana_1_assignsubmission_file/a.ipynb": text}, sheet)

    hand_in("deux", "2026-12-02 10:00")
    assert "1 updated" in hand_in("trois", "2026-12-03 10:00")
    assert "1 older" in hand_in("un", "2026-12-01 10:00")
    assert "1 older" in hand_in("deux", "2026-12-03 10:00")
    assert work(course) == {"ana": {"a.ipynb": "trois"}}
    assert notebooks_in(course.root / "attempts") == ["deux", "un"]


def test_without_times_the_zips_dates_give_the_order(course):
    for text, day in (("deux", 2), ("un", 1)):
        take(course, {zipfile.ZipInfo("ana.ipynb", (2026, 12, day, 0, 0, 0)): text})
    assert work(course) == {"ana": {"stats.ipynb": "deux"}}


@pytest.mark.parametrize("crash_at", range(3))
def test_a_crash_between_two_moves_loses_no_attempt(course, monkeypatch, crash_at):
    def store(text, day):
        moment = datetime(2026, 12, day, tzinfo=UTC)
        return attempts.place(Course(course.root), "stats", "ana", {"a.ipynb": text}, moment)

    course.submit("ana", b"un", "a.ipynb", "2026-12-01 00:00:00 UTC")
    rename, calls = attempts.shutil.os.rename, iter(range(9))

    def crashing(*paths):
        if next(calls) == crash_at:
            raise KeyboardInterrupt
        rename(*paths)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("os.rename", crashing)
        store(b"deux", 2)
    store(b"deux", 2)
    assert store(b"un", 1) == "older"
    assert work(course) == {"ana": {"a.ipynb": "deux"}}
    assert notebooks_in(course.root / "attempts") == ["un"]


def read_variant(tmp_path, sample, *replacements):
    text = sample.read_text()
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    (tmp_path / "feuille.csv").write_text(text)
    return read_worksheet(tmp_path / "feuille.csv", PARIS)


def test_a_worksheet_saved_by_a_spreadsheet_reads_the_same(tmp_path):
    changes = [(",", ";"), ("; ", ", "), ("20;00", "20,00"), ("\n", ";;\r\n;;;\r\n")]
    changes += [("Participant126", "Moyenne;;;;14\r\nParticipant126")]
    changes += [("Identifiant", "Notes du TP\r\n\r\n IDENTIFIANT ")]
    assert read_variant(tmp_path, FRENCH, *changes) == read_worksheet(FRENCH, PARIS)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize("sample", [FRENCH, FRENCH.with_name("indiv.csv")])
def test_a_worksheet_in_excels_encodings_reads_the_same(tmp_path, sample, encoding):
    (tmp_path / "f.csv").write_text(sample.read_text("utf-8-sig"), encoding)
    assert read_worksheet(tmp_path / "f.csv", PARIS) == read_worksheet(sample, PARIS)


@pytest.mark.parametrize("in_one_column", [False, True])
def test_a_worksheet_saved_as_a_workbook(tmp_path, in_one_column):
    book, lines = openpyxl.Workbook(), FRENCH.read_text("utf-8-sig").splitlines()
    for cells in ([line] for line in lines) if in_one_column else csv.reader(lines):
        book.active.append(cells)
    if not in_one_column:
        book.active["F2"], book.active["H2"] = 20, datetime(2026, 12, 14, 21, 7)
    book.save(tmp_path / "f.xlsx")
    ours, moodles = (read_worksheet(path, PARIS).rows for path in (tmp_path / "f.xlsx", FRENCH))
    assert [(r["name"], r.maximum, r.handed_in) for r in ours] == [
        (r["name"], r.maximum, r.handed_in) for r in moodles
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old Excel workbook"),
        (zipped({"mimetype": "", "content.xml": ""}), "OpenDocument"),
        (zipped({"xl/workbook.xml": "<"}), "damaged workbook"),
        (zipped(CLASS), "not a workbook"),
        (zipped(CLASS)[:-40], "cut off"),
    ],
    ids=["xls", "ods", "damaged", "zip", "cut"],
)
def test_another_kind_of_file_is_refused_as_what_it_is(tmp_path, content, cause):
    (tmp_path / "f.csv").write_bytes(content)
    with pytest.raises(Problem, match=cause):
        read_worksheet(tmp_path / "f.csv", PARIS)


@pytest.mark.parametrize("maximum", ["20.000", '"20,000"', "20.00000", "20"])
def test_a_maximum_with_any_number_of_decimals(tmp_path, maximum):
    assert read_variant(tmp_path, FRENCH, ('"20,00"', maximum)).rows[0].maximum == 20


@pytest.mark.parametrize(
    "status",
    [
        "Prolongation accordée jusqu'au&nbsp;: mardi 5 janvier 2027, 23:59 -  - ",
        "Prolongation accordée jusqu’au\xa0: mardi 5 janvier 2027, 23:59",
        "Extension granted until: Tuesday, January 5, 2027, 11:59 PM\nGraded",
    ],
)
def test_an_extension_in_either_language(tmp_path, status):
    late = "Remis pour évaluation - En retard de 2 heures 5 min"
    rows = read_variant(tmp_path, FRENCH, (late, f'"Remis pour évaluation - {status}"')).rows
    assert [row.extension for row in rows] == [None, datetime(2027, 1, 5, 23, 59), None, None]


@pytest.mark.parametrize(
    "date",
    [
        "Monday, December 14, 2026, 9:07 PM",
        "14/12/2026 21:07",
        "2026-12-14T20:07Z",
        "14 de\u0301c. 2026 à 21h07",
    ],
)
def test_dates_however_spelled(tmp_path, date):
    sheet = read_variant(tmp_path, FRENCH, ("lundi 14 décembre 2026, 21:07", date))
    assert sheet.rows[0].handed_in == datetime(2026, 12, 14, 20, 7, tzinfo=UTC)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            "lundi 14 décembre 2026, 21:07",
            "01/02/2027 10:00",
            "line 2, the date '01/02/2027 10:00' is ambiguous",
        ),
        ("2026, 02:04", "2026", "line 3, the date .* incomplete"),
        ("Participant125", "Participant123", "line 4, Participant123 has two different rows"),
        ('"20,00"', "vingt", "maximum grade 'vingt'"),
        ("En retard de 2 heures 5 min", "Prolongation accordée jusqu'au : demain", "line 3, 'demain' is not"),
        (",Note,", ",Points,", "one column named 'Grade' or 'Note'"),
        ("Identifiant", "Matricule", "not Moodle's grading worksheet"),
    ],
)
def test_a_worksheet_that_would_be_misread_is_refused(tmp_path, old, new, cause):
    with pytest.raises(Problem, match=cause):
        read_variant(tmp_path, FRENCH, (old, new))
