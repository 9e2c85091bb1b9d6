from bareme.checks import check, close, expect, fail, mistake
from graders.tp0_premiers_voisins.cases import cloud, on_a_line, tried
from reference import tp0_premiers_voisins as reference


def file(examples, end="\n", name="mesures.csv"):
    """A file's name and text, and the examples that it holds."""
    header = [f"capteur{j}" for j in range(len(examples[0][0]))]
    rows = [[*header, "terrain"], *([*map(str, measures), label] for measures, label in examples)]
    return name, "".join(",".join(row) + end for row in rows), examples


PLAIN = (
    file([([1, 2], "sable"), ([3, 4], "herbe")]),
    file([([5, 0], "herbe"), ([1, 8], "bitume"), ([7, 25], "sable")], name="essai.csv"),
)


def read(answer, name, text, examples):
    """The examples as (found, expected) pairs."""
    found = answer.beside({name: text})(name)
    if not isinstance(found, list) or len(found) != len(examples):
        fail(f"Le résultat doit être une liste de longueur {len(examples)}.", expected=examples)
    if not all(isinstance(example, list) and len(example) == 2 for example in found):
        fail("Chaque exemple doit être un couple (mesures, etiquette).", expected=examples)
    return zip(found, examples, strict=True)


def expect_measures(pairs):
    for i, ((found, _), (measures, _)) in enumerate(pairs):
        if isinstance(found, list) and any(isinstance(measure, str) for measure in found):
            fail("Les mesures doivent être des nombres, pas des chaînes de caractères.")
        if found != measures:
            expect(found, measures, f"les mesures de l'exemple {i}", rtol=1e-9, atol=0)


def expect_labels(pairs, tidy=lambda label: label):
    for i, ((_, found), (_, label)) in enumerate(pairs):
        assert isinstance(found, str) and tidy(found) == label, (
            f"L'étiquette de l'exemple {i} doit être la chaîne {label!r} ; votre code donne {found!r:.40}."
        )


@check(1)
def test_rows(answer):
    """Chaque ligne après l'en-tête donne un couple (mesures, etiquette), dans l'ordre du fichier."""
    for case in PLAIN:
        expect_labels(read(answer, *case), str.strip)


@check(0.5)
def test_measures(answer):
    """Les mesures sont converties en nombres."""
    for case in *PLAIN, file([([5.5, 0.25], "herbe"), ([-1.5, 8], "sable")]):
        expect_measures(read(answer, *case))


@check(0.5)
def test_labels(answer):
    """L'étiquette est le dernier champ, sans le retour à la ligne."""
    for case in PLAIN:
        expect_labels(read(answer, *case))


@check(0.5)
@tried(
    file([([1], "a")]),
    file([([1, 2, 3], "a"), ([-4, 0, 1e-9], "b")]),
    file([([1, 2], "7"), ([3, 4], "07")]),
    file([([1, 2], "a"), ([1, 2], "a"), ([1, 2], "b")]),
    file([([1, 2], "Terre battue"), ([3, 4], "pavé"), ([5, 6], "terrain")]),
    file([([1, 2], "a"), ([3, 4], "b")], end="\r\n"),
    ("mesures.csv", "x,y,classe\n1,2,sable", [([1, 2], "sable")]),
    ("mesures.csv", "x,y,classe\n1,2,a\n\n", [([1, 2], "a")]),
    ("mesures.csv", "x,y,classe\n\n1,2,a\n\n3,4,b\n", [([1, 2], "a"), ([3, 4], "b")]),
    ("mesures.csv", "x,y,classe\r\n1,2,a\r\n\r\n3,4,b\r\n", [([1, 2], "a"), ([3, 4], "b")]),
    ("mesures.csv", "1,2,3\n4,5,6\n", [([4, 5], "6")]),
    ("mesures.csv", "x,y,classe\n7,1,7\n0,0,0\n", [([7, 1], "7"), ([0, 0], "0")]),
    ("mesures.csv", "x,y,classe\n", []),
    (
        "mesures.csv",
        "x,y,classe\n.5,1e3,piste #2\n+3,4.,l'herbe\n",
        [([0.5, 1000], "piste #2"), ([3, 4], "l'herbe")],
    ),
    file(on_a_line(range(1100), "ab" * 550)),
    draw=lambda rng: [file(cloud(rng, 3, d=64, scale=1e6))],
)
def test_any_file(answer, cases):
    """Tout fichier est bien lu : colonnes en nombre quelconque, lignes vides, accents, chiffres."""
    for case in cases:
        pairs = list(read(answer, *case))
        expect_measures(pairs)
        expect_labels(pairs)


def lines_of(path):
    with open(path, encoding="utf-8") as source:
        return source.readlines()


def parse(lines, number=float):
    rows = [line.split(",") for line in lines]
    return [([number(field) for field in row[:-1]], row[-1]) for row in rows]


def reads(answer, text, examples):
    return close(answer.beside({"mesures.csv": text})("mesures.csv"), examples)


def stumbles(answer, text, examples):
    """It reads a plain file, but not this one."""
    if not reads(answer, "x,y,classe\n1,2,a\n3,4,b\n", [([1, 2], "a"), ([3, 4], "b")]):
        return False
    try:
        return not reads(answer, text, examples)
    except (ValueError, IndexError):
        return True


@mistake(
    "L'en-tête est lu comme un exemple.",
    "Que contient la première ligne du fichier ? Peut-on la convertir en nombres ?",
    shows=lambda answer: reads(answer, "1,2,a\n3,4,b\n", [([1, 2], "a"), ([3, 4], "b")]),
)
def reads_the_header(chemin):
    return parse(line.strip() for line in lines_of(chemin) if line.strip())


@mistake(
    "Le premier exemple est sauté, en plus de l'en-tête.",
    "Combien de lignes sont déjà lues quand votre boucle commence ?",
    shows=lambda answer: reads(answer, "x,y,classe\n1,2,a\n3,4,b\n", [([3, 4], "b")]),
)
def skips_an_example(chemin):
    return reference.lire_exemples(chemin)[1:]


def opens_the_demonstration(answer):
    files = {"mesures.csv": "x,y,classe\n1,2,a\n", "terrains.csv": "x,y,classe\n3,4,b\n"}
    return close(answer.beside(files)("mesures.csv"), [([3, 4], "b")])


@mistake(
    "La fonction lit toujours terrains.csv.",
    "À quel endroit se sert-elle de son paramètre ?",
    shows=opens_the_demonstration,
)
def ignores_the_path(chemin):
    return reference.lire_exemples("terrains.csv")


@mistake(
    "Le retour à la ligne reste collé à l'étiquette.",
    "Affichez repr(ligne) : quel est son dernier caractère ?",
    shows=lambda answer: reads(answer, "x,y,classe\n1,2,a\n", [([1, 2], "a\n")]),
)
def keeps_the_newline(chemin):
    return parse(line for line in lines_of(chemin)[1:] if line.strip())


@mistake(
    "Les mesures restent des chaînes de caractères.",
    "Que donne '3' - '1' en Python ? Quel est le type de ce qu'on lit dans un fichier ?",
    shows=lambda answer: reads(answer, "x,y,classe\n1,2,a\n", [(["1", "2"], "a")]),
)
def measures_as_text(chemin):
    return parse((line.strip() for line in lines_of(chemin)[1:] if line.strip()), str)


@mistake(
    "Seules les mesures entières sont bien lues.",
    "Que donne int('2.5') ? Quel type convient à une mesure ?",
    shows=lambda answer: stumbles(answer, "x,y,classe\n1.5,2,a\n3,4,b\n", [([1.5, 2], "a"), ([3, 4], "b")]),
)
def whole_measures(chemin):
    return parse((line.strip() for line in lines_of(chemin)[1:] if line.strip()), int)


@mistake(
    "La lecture suppose qu'il y a exactement deux mesures.",
    "Les chiffres manuscrits en auront 64. Comment désigner le dernier champ, quel que soit leur nombre ?",
    shows=lambda answer: stumbles(answer, "x,y,z,classe\n1,2,3,a\n", [([1, 2, 3], "a")]),
)
def two_measures(chemin):
    return [(measures[:2], label) for measures, label in reference.lire_exemples(chemin)]


@mistake(
    "La dernière ligne est mal lue quand le fichier ne finit pas par un retour à la ligne.",
    "Ce que vous retirez à la fin est-il toujours un retour à la ligne ?",
    shows=lambda answer: stumbles(answer, "x,y,classe\n1,2,a\n3,4,bc", [([1, 2], "a"), ([3, 4], "bc")]),
)
def chops_the_last_character(chemin):
    return parse(line[:-1] for line in lines_of(chemin)[1:] if line.strip())


@mistake(
    "Les lignes vides ne sont pas ignorées.",
    "Que fait votre boucle d'une ligne qui ne contient que son retour à la ligne ?",
    shows=lambda answer: stumbles(answer, "x,y,classe\n1,2,a\n\n3,4,b\n", [([1, 2], "a"), ([3, 4], "b")]),
)
def reads_blank_lines(chemin):
    return parse(line.strip() for line in lines_of(chemin)[1:])
