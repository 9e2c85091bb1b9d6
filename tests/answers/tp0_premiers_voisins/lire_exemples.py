# %% right plain
def lire_exemples(chemin):
    exemples = []
    with open(chemin, encoding="utf-8") as fichier:
        fichier.readline()
        for ligne in fichier:
            ligne = ligne.strip()
            if ligne == "":
                continue
            champs = ligne.split(",")
            exemples.append(([float(c) for c in champs[:-1]], champs[-1]))
    return exemples


# %% right csv_reader
import csv


def lire_exemples(chemin):
    with open(chemin, newline="", encoding="utf-8") as f:
        return [[tuple(map(float, l[:-1])), l[-1]] for l in list(csv.reader(f))[1:] if l]


# %% right never_closed
def lire_exemples(nom):
    resultat = []
    for ligne in open(nom).read().split("\n")[1:]:
        if len(ligne) > 0:
            morceaux = ligne.split(",")
            classe = morceaux.pop()
            resultat += [([float(m) for m in morceaux], classe)]
    return resultat


# %% right dict_reader
import csv


def lire_exemples(chemin):
    with open(chemin, encoding="utf-8") as f:
        lecteur = csv.DictReader(f)
        return [([float(l[c]) for c in lecteur.fieldnames[:-1]], l[lecteur.fieldnames[-1]]) for l in lecteur]


# %% wrong header: reads the header
def lire_exemples(chemin):
    exemples = []
    with open(chemin, encoding="utf-8") as fichier:
        for ligne in fichier:
            ligne = ligne.strip()
            if ligne == "":
                continue
            champs = ligne.split(",")
            exemples.append(([float(c) for c in champs[:-1]], champs[-1]))
    return exemples


# %% wrong two_headers: skips the first example
def lire_exemples(chemin):
    exemples = []
    with open(chemin, encoding="utf-8") as fichier:
        fichier.readline(), fichier.readline()
        for ligne in fichier:
            ligne = ligne.strip()
            if ligne == "":
                continue
            champs = ligne.split(",")
            exemples.append(([float(c) for c in champs[:-1]], champs[-1]))
    return exemples


# %% wrong newline: keeps the newline
def lire_exemples(chemin):
    exemples = []
    with open(chemin, encoding="utf-8") as fichier:
        fichier.readline()
        for ligne in fichier:
            if ligne == "\n":
                continue
            champs = ligne.split(",")
            exemples.append(([float(c) for c in champs[:-1]], champs[-1]))
    return exemples


# %% wrong text: measures stay strings
def lire_exemples(chemin):
    exemples = []
    with open(chemin, encoding="utf-8") as fichier:
        fichier.readline()
        for ligne in fichier:
            ligne = ligne.strip()
            if ligne == "":
                continue
            champs = ligne.split(",")
            exemples.append(([c for c in champs[:-1]], champs[-1]))
    return exemples


# %% wrong integers: int instead of float
def lire_exemples(chemin):
    exemples = []
    with open(chemin, encoding="utf-8") as fichier:
        fichier.readline()
        for ligne in fichier:
            ligne = ligne.strip()
            if ligne == "":
                continue
            champs = ligne.split(",")
            exemples.append(([int(c) for c in champs[:-1]], champs[-1]))
    return exemples


# %% wrong chops: drops the last character
def lire_exemples(chemin):
    exemples = []
    with open(chemin, encoding="utf-8") as fichier:
        fichier.readline()
        for ligne in fichier:
            ligne = ligne[:-1]
            if ligne == "":
                continue
            champs = ligne.split(",")
            exemples.append(([float(c) for c in champs[:-1]], champs[-1]))
    return exemples


# %% wrong stops_at_blank: a blank line ends the file
def lire_exemples(chemin):
    exemples = []
    with open(chemin, encoding="utf-8") as fichier:
        fichier.readline()
        for ligne in fichier:
            ligne = ligne.strip()
            if ligne == "":
                break
            champs = ligne.split(",")
            exemples.append(([float(c) for c in champs[:-1]], champs[-1]))
    return exemples


# %% wrong blank_lines: a blank line gives an example
def lire_exemples(chemin):
    exemples = []
    with open(chemin, encoding="utf-8") as fichier:
        fichier.readline()
        for ligne in fichier:
            ligne = ligne.strip()
            if ligne == "":
                pass
            champs = ligne.split(",")
            exemples.append(([float(c) for c in champs[:-1]], champs[-1]))
    return exemples


# %% wrong two_columns: assumes two measures
def lire_exemples(chemin):
    exemples = []
    with open(chemin, encoding="utf-8") as fichier:
        fichier.readline()
        for ligne in fichier:
            ligne = ligne.strip()
            if ligne == "":
                continue
            champs = ligne.split(",")
            exemples.append(([float(c) for c in champs[:2]], champs[2]))
    return exemples


# %% wrong digit_labels: converts labels
def lire_exemples(chemin):
    exemples = []
    with open(chemin, encoding="utf-8") as fichier:
        fichier.readline()
        for ligne in fichier:
            ligne = ligne.strip()
            if ligne == "":
                continue
            champs = ligne.split(",")
            exemples.append(([float(c) for c in champs[:-1]], int(champs[-1]) if champs[-1].isdigit() else champs[-1]))
    return exemples


# %% wrong latin1: another encoding
def lire_exemples(chemin):
    exemples = []
    with open(chemin, encoding="latin-1") as fichier:
        fichier.readline()
        for ligne in fichier:
            ligne = ligne.strip()
            if ligne == "":
                continue
            champs = ligne.split(",")
            exemples.append(([float(c) for c in champs[:-1]], champs[-1]))
    return exemples


# %% wrong no_spaces: removes inner spaces
def lire_exemples(chemin):
    exemples = []
    with open(chemin, encoding="utf-8") as fichier:
        fichier.readline()
        for ligne in fichier:
            ligne = "".join(ligne.split())
            if ligne == "":
                continue
            champs = ligne.split(",")
            exemples.append(([float(c) for c in champs[:-1]], champs[-1]))
    return exemples


# %% wrong lower_case: changes the labels
def lire_exemples(chemin):
    exemples = []
    with open(chemin, encoding="utf-8") as fichier:
        fichier.readline()
        for ligne in fichier:
            ligne = ligne.strip().lower()
            if ligne == "":
                continue
            champs = ligne.split(",")
            exemples.append(([float(c) for c in champs[:-1]], champs[-1]))
    return exemples


# %% wrong fixed_file: ignores its argument
def lire_exemples(chemin):
    exemples = []
    with open("terrains.csv", encoding="utf-8") as fichier:
        fichier.readline()
        for ligne in fichier:
            ligne = ligne.strip()
            if ligne == "":
                continue
            champs = ligne.split(",")
            exemples.append(([float(c) for c in champs[:-1]], champs[-1]))
    return exemples


# %% wrong no_duplicates: drops repeated lines
def lire_exemples(chemin):
    exemples = []
    with open(chemin, encoding="utf-8") as fichier:
        fichier.readline()
        for ligne in dict.fromkeys(fichier):
            ligne = ligne.strip()
            if ligne == "":
                continue
            champs = ligne.split(",")
            exemples.append(([float(c) for c in champs[:-1]], champs[-1]))
    return exemples


# %% wrong shared_list: examples pile up
def lire_exemples(chemin, exemples=[]):
    with open(chemin, encoding="utf-8") as fichier:
        fichier.readline()
        for ligne in fichier:
            ligne = ligne.strip()
            if ligne == "":
                continue
            champs = ligne.split(",")
            exemples.append(([float(c) for c in champs[:-1]], champs[-1]))
    return exemples


# %% wrong skips_hash: takes any line with a # for a comment
def lire_exemples(chemin):
    with open(chemin, encoding='utf-8') as f:
        r = [([float(x) for x in c[:-1]], c[-1]) for l in f.read().split('\n')[1:] if l and '#' not in l for c in [l.split(',')]]
    return r


# %% wrong digit_first: drops lines that open with a point or a plus
def lire_exemples(chemin):
    with open(chemin, encoding='utf-8') as f:
        r = [([float(x) for x in c[:-1]], c[-1]) for l in f.read().split('\n')[1:] if l and l[0] in '0123456789-' for c in [l.split(',')]]
    return r

# %% wrong filter_by_value: a measure equal to the label is dropped
def lire_exemples(chemin):
    with open(chemin, encoding="utf-8") as f:
        lignes = f.read().split("\n")[1:]
    res = []
    for ligne in lignes:
        if ligne:
            champs = ligne.split(",")
            res.append(([float(x) for x in champs if x != champs[-1]], champs[-1]))
    return res
