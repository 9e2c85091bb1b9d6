"""There and back, with the worksheets and the zips' entry names that a live Moodle 4.5 wrote."""

import json

import pytest

from bareme.course.folders import Course
from bareme.intake.collecting import collect
from bareme.reports.exporting.exports import export
from tests.support import RIGHT
from tests.test_collect import FRENCH, sheet_of, take, timestamp, work
from tests.test_export import grades, pages

MOODLE = FRENCH.parent
TEAMS = MOODLE / "team.csv"
EXTENSION = "Extension granted until: Tuesday, 5 January 2027, 11:59 PM"
RULES = ('c.Bareme.deadline = "2026-12-31 23:59"', "c.Bareme.late_penalty_per_day = 2")


def folders_of(name):
    return [line.rpartition("/")[0] for line in (MOODLE / name).read_text().splitlines()]


def entries(course, name):
    """Each notebook says whose folder it is in."""
    return {
        f"{folder}/stats.ipynb": json.dumps(
            course.notebook(question=None, moyenne=f"{RIGHT['moyenne']}  # dossier{folder.split('_')[1]}")
        )
        for folder in folders_of(name)
    }


def exported(course):
    return "\n".join(export(Course(course.root), ["stats"]))


def take_sheet(course, text):
    (path := course.root.parent / "later.csv").write_text(text)
    return "\n".join(collect(Course(course.root), "stats", None, path))


def as_the_first_release_left_it(course):
    path = course.root / "collected/stats/moodle.json"
    path.write_text(
        json.dumps({key: json.loads(path.read_text())[key] for key in ("header", "participants")})
    )
    for path in course.root.glob("submitted/*/stats/.collected"):
        receipt = json.loads(path.read_text())
        path.write_text(json.dumps({key: receipt[key] for key in ("digest", "handed_in", "saved")}))


@pytest.fixture(scope="module")
def graded_teams(released_course, tmp_path_factory):
    course = released_course.copy(tmp_path_factory.mktemp("teams") / "course")
    course.configure(*RULES)
    take(course, entries(course, "team-folders.txt"), TEAMS)
    course.run("grade")
    return course


@pytest.fixture
def teams(graded_teams, tmp_path):
    return graded_teams.copy(tmp_path / "course")


def scores(course, *students):
    standings = course.standings()
    return [standings[student].score for student in students]


def test_each_team_gets_its_own_page_under_its_own_number(teams):
    said, found = exported(teams), pages(teams)
    assert sorted(found) == [
        "Équipe A_1_assignsubmission_file_/retour.html",
        "Équipe B_2_assignsubmission_file_/retour.html",
        "Équipe C_3_assignsubmission_file_/retour-noe.html",
        "Équipe C_3_assignsubmission_file_/retour.html",
        "Équipe D_4_assignsubmission_file_/retour.html",
    ]
    assert all(f"dossier{name.split('_')[1]}" in page for name, page in found.items())
    assert "Équipe A (Zoé Martin, François Müller)" in found[min(found)]
    assert "delete the extra pages in Moodle: Équipe_C" in said


def test_a_student_in_no_team_is_graded_and_named(teams):
    assert "attach their page from feedback/ by hand: loic" in exported(teams)
    assert grades(teams, "Grade") == ["18"] * 7 + ["14", "18"]
    assert (teams.root / "feedback/loic/stats/stats.html").exists()


def test_a_team_has_no_page_while_a_member_has_no_mark(teams):
    teams.submit("francois", teams.notebook())
    teams.run("grade")
    assert "until each member has a mark: Équipe A" in exported(teams)
    assert not [name for name in pages(teams) if "Équipe A" in name]


def test_a_later_worksheet_without_its_groups_sends_no_page_astray(teams):
    take_sheet(teams, TEAMS.read_text().replace(",Group,", ",Binôme,"))
    assert "team's number is unknown" in exported(teams) and not pages(teams)


def test_export_gives_the_order_and_names_each_grade_of_0(teams):
    teams.configure("c.Bareme.late_penalty_per_day = 20")
    said = exported(teams)
    assert said.index("moodle.csv first") < said.index("Allow updating") < said.index("moodle-feedback.zip")
    assert [line.split(": ")[-1] for line in said.splitlines() if "grade of 0" in line] == ["noe"]


def test_an_extension_follows_the_worksheet_and_the_later_deadline_counts(teams):
    sheet = TEAMS.read_text()
    assert scores(teams, "anais", "noe") == [18, 14]
    assert "anais until 2027-01-01 23:59" in take_sheet(teams, sheet.replace("Tuesday, 5", "Friday, 1"))
    assert scores(teams, "anais") == [16]
    assert "no longer gives:\n    anais" in take_sheet(teams, sheet.replace(EXTENSION, ""))
    assert scores(teams, "anais") == [14]
    take_sheet(teams, sheet.replace("Tuesday, 5", "Friday, 1"))
    teams.configure('c.Bareme.extensions = {"anais": 2}')
    assert scores(teams, "anais") == [18]


def test_another_groups_worksheet_withdraws_no_extension(teams):
    take_sheet(teams, sheet_of("Full name,Email address,Status", "99,Ana,ana@x,No submission"))
    assert scores(teams, "anais") == [18]


def test_the_first_releases_records_keep_their_marks_and_send_no_page_astray(teams):
    as_the_first_release_left_it(teams)
    said = exported(teams)
    assert scores(teams, "anais") == [14] and not pages(teams)
    assert "--sheet FILE` again: anais" in said and "collect Moodle's zip again" in said
    assert "9 unchanged" in take(teams, entries(teams, "team-folders.txt"), TEAMS)
    assert "again" not in exported(teams)
    assert scores(teams, "anais") == [18] and len(pages(teams)) == 5


@pytest.mark.parametrize("is_old", [False, True])
def test_moodles_dates_follow_a_corrected_time_zone(teams, is_old):
    if is_old:
        as_the_first_release_left_it(teams)
    (teams.root / "submitted/elodie/stats/timestamp.txt").write_text("2027-01-01 12:00:00 UTC")
    teams.configure('c.Bareme.timezone = "Indian/Reunion"')
    assert scores(teams, "francois", "elodie") == [18, 16]
    take_sheet(teams, TEAMS.read_text())
    assert timestamp(teams, "francois") == "2026-12-31 19:30:00.000000 UTC"
    teams.configure('c.Bareme.timezone = "America/Toronto"')
    assert "9 unchanged" in take(teams, entries(teams, "team-folders.txt"), TEAMS)
    assert scores(teams, "francois", "anais") == [18, 18]


def test_a_date_that_the_first_release_could_not_correct_is_mended_by_collecting(teams):
    as_the_first_release_left_it(teams)
    record = teams.root / "collected/stats/moodle.json"
    record.write_text(record.read_text().replace("T22:30", "T19:30"))
    teams.configure('c.Bareme.timezone = "Indian/Reunion"')
    assert scores(teams, "francois") == [16]
    take(teams, entries(teams, "team-folders.txt"), TEAMS)
    assert scores(teams, "francois") == [18]


def test_a_resubmission_with_no_notebook_leaves_the_mark_and_its_date_and_both_are_told(teams):
    later = TEAMS.read_text().replace("Thursday, 31 December 2026", "Sunday, 3 January 2027")
    for _ in range(2):
        said = take(teams, {"Équipe A_1_assignsubmission_file/tp.pdf": "%PDF"}, later)
        assert "2 set aside" in said and "francois: the earlier attempt stands" in said
    assert len(list(teams.root.glob("attempts/francois/stats/*/tp.pdf"))) == 1
    francois = teams.standings()["francois"]
    assert (francois.state, francois.score, francois.days_late) == ("final", 18, 0)
    assert "no notebook was handed in (tp.pdf)" in francois.attention()[0]
    exported(teams)
    page = pages(teams)["Équipe A_1_assignsubmission_file_/retour.html"]
    assert "Votre dernier envoi, du 03/01/2027 à 23 h 30, n’a pas pu être corrigé." in page

    mended = {"Équipe A_1_assignsubmission_file/stats.ipynb": json.dumps(teams.notebook())}
    assert "2 updated" in take(teams, mended, later.replace("Sunday, 3", "Monday, 4"))
    assert not list(teams.root.glob("submitted/*/stats/.set-aside"))


def test_undated_work_does_not_take_the_date_of_an_attempt_that_was_set_aside(course):
    take(course, {"Awa NDiaye_124_assignsubmission_file/a.ipynb": json.dumps(course.notebook())})
    for _ in range(2):
        assert "1 set aside" in take(course, {"Awa NDiaye_124_assignsubmission_file/a.pdf": "%PDF"})
    take_sheet(course, FRENCH.read_text())
    assert sorted(path.name for path in course.root.glob("submitted/awa.ndiaye/stats/[!.]*")) == ["a.ipynb"]


def test_up_to_moodle_4_0_each_member_of_a_team_has_a_folder(course):
    sheet = sheet_of("Full name,Email address,Group", "7,Ana,a@x,Bleu", "8,Bob,b@x,Bleu")
    take(course, {f"Bleu-{who}_assignsubmission_file_/s.ipynb": "" for who in ("Ana_7", "Bob_8")}, sheet)
    course.run("grade")
    exported(course)
    assert [name.split("_")[1] for name in pages(course)] == ["7", "8"]


def test_the_default_group_in_french(course):
    sheet = sheet_of("Full name,Email address,Group", "7,Ana,a@x,Groupe par défaut", "8,Bob,b@x,Bleu")
    take(course, {"Groupe par défaut_assignsubmission_file_s.ipynb": "a"}, sheet)
    assert work(course) == {"a": {"s.ipynb": "a"}}


def test_a_teams_name_keeps_the_signs_that_moodle_keeps(course):
    rows = ["7,Ana,a@x,Groupe 1.11", "8,Bob,b@x,Groupe 11.1", "9,Eve,e@x,L'équipe B & co"]
    folders = {"Groupe 1.11_1": "un", "Léquipe B amp; co_2": "deux"}
    files = {f"{folder}_assignsubmission_file/s.ipynb": text for folder, text in folders.items()}
    take(course, files, sheet_of("Full name,Email address,Group", *rows))
    assert work(course) == {"a": {"s.ipynb": "un"}, "e": {"s.ipynb": "deux"}}


def test_a_renamed_student_keeps_her_place_in_moodle(teams):
    exported(teams)
    before, old = (grades(teams, "Grade"), len(teams.standings())), min(teams.standings())
    (teams.root / "submitted" / old).rename(teams.root / "submitted/renamed")
    teams.run("grade")
    take(teams, entries(teams, "team-folders.txt"), TEAMS)
    exported(teams)
    assert (grades(teams, "Grade"), len(teams.standings())) == before
    assert old not in teams.standings()


def test_a_lost_record_of_moodles_stops_the_export(teams):
    exported(teams)
    (teams.root / "collected/stats/moodle.json").unlink()
    assert "Restore collected/" in teams.run("export", status=1).stderr
