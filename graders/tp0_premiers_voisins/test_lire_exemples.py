from bareme.checks import cases, check, expect, mistake, passes

PLAIN = "x,y,classe\n6.5,8,sable\n-1,0.25,herbe\n", [([6.5, 8], "sable"), ([-1, 0.25], "herbe")]
THREE_MEASURES = "x,y,z,classe\n1,2,3,a\n4,5,6,b\n", [([1, 2, 3], "a"), ([4, 5, 6], "b")]
BLANK_LINES = "x,y,classe\n\n1,2,a\n\n3,4,b\n\n", [([1, 2], "a"), ([3, 4], "b")]


def expect_read(answer, text, examples):
    expect(answer.beside({"mesures.csv": text})("mesures.csv"), examples)


@check(1)
@cases(PLAIN, ("x,y,classe\n7,1,b\n7,1,b\n0,0,a\n", [([7, 1], "b"), ([7, 1], "b"), ([0, 0], "a")]))
def test_rows(answer, text, examples):
    """Chaque ligne après l’en-tête donne un couple (mesures, etiquette), dans l’ordre du fichier."""
    expect_read(answer, text, examples)


@check(0.5)
@cases(THREE_MEASURES, ("1,2\n1e-3,a\n", [([0.001], "a")]), ("x,classe\n", []))
def test_any_size(answer, text, examples):
    """Le fichier peut avoir plus ou moins de deux mesures, ou n’avoir que son en-tête."""
    expect_read(answer, text, examples)


@check(0.25)
@cases(("x,y,classe\n7,1,7\n3,4,Pavé gris\n", [([7, 1], "7"), ([3, 4], "Pavé gris")]))
def test_labels(answer, text, examples):
    """L’étiquette reste la chaîne écrite dans le fichier, même si c’est un chiffre."""
    expect_read(answer, text, examples)


@check(0.5)
@cases(BLANK_LINES)
def test_blank_lines(answer, text, examples):
    """Les lignes vides sont ignorées."""
    expect_read(answer, text, examples)


@check(0.25)
@cases(PLAIN)
def test_line_ends(answer, text, examples):
    """Les fins de ligne peuvent être celles de Windows, et la dernière peut manquer."""
    expect_read(answer, text.replace("\n", "\r\n"), examples)
    expect_read(answer, text.removesuffix("\n"), examples)


def rows(path, start=1):
    with open(path, encoding="utf-8") as source:
        return [line.split(",") for line in source.readlines()[start:]]


def parsed(rows):
    return [([float(field) for field in fields], label.strip()) for *fields, label in rows]


def reads(text, examples):
    return lambda answer: passes(expect_read, answer, text, examples)


def stumbles_on(case):
    return lambda answer: reads(*PLAIN)(answer) and not reads(*case)(answer)


@mistake(
    "Le retour à la ligne reste collé à l’étiquette.",
    "Affichez repr(ligne) : quel est son dernier caractère ?",
    shows=reads("x,y,classe\n1,2,a\n", [([1, 2], "a\n")]),
    keeps=0.6,
)
def keeps_the_newline(chemin):
    return [([float(field) for field in fields], label) for *fields, label in rows(chemin) if fields]


@mistake(
    "Les mesures restent des chaînes de caractères.",
    "Que donne '3' - '1' en Python ? Quel est le type de ce qu’on lit dans un fichier ?",
    shows=reads("x,y,classe\n1,2,a\n", [(["1", "2"], "a")]),
    keeps=0.5,
)
def measures_as_text(chemin):
    return [(fields, label.strip()) for *fields, label in rows(chemin) if fields]


@mistake("L’en-tête est lu.", "Est-ce un exemple ?", shows=reads("1,2,a\n", [([1, 2], "a")]), keeps=0.5)
def reads_the_header(chemin):
    return parsed(rows(chemin, start=0))


@mistake(
    "La lecture suppose qu’il y a exactement deux mesures.",
    "Les chiffres manuscrits en auront 64. Comment désigner le dernier champ, quel que soit leur nombre ?",
    shows=stumbles_on(THREE_MEASURES),
    keeps=0.55,
)
def two_measures(chemin):
    return [([float(row[0]), float(row[1])], row[2].strip()) for row in rows(chemin) if row[1:]]


@mistake(
    "Les lignes vides sont mal traitées.", "Que devient la ligne '\\n' ?", shows=stumbles_on(BLANK_LINES)
)
def reads_blank_lines(chemin):
    return parsed(rows(chemin))
